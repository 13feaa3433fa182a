# sizes.sh SAMPLE: the sample has the size limit that docs/limits.md states, and rejects a size above
# that limit or the device's before any large allocation.
. "$ROOT/tests/strict/common.sh"
unset GPU_VALIDATE
sample=$1

assert_usage_error '--size takes' "$sample" --size 2^40
limit=$(sed -n 's/.* to \([0-9]*\), not .*/\1/p' "$err")
items=$(grep -q WxH "$err" && echo $((limit * limit)) || echo "$limit")
grep "^| $sample |" "$ROOT/docs/limits.md" | tr -d , | grep -qw "$limit" ||
    fail_test "docs/limits.md does not give $limit as the limit of $sample"
assert_usage_error "to $limit, not" "$sample" --size $((limit + 1))

# The small device binds 128 MiB, and has a heap of 1 GiB.
if [ "$items" -ge $((1 << 28)) ]; then
    assert_success strictly small "$sample" --size 20 --output small.$extension
    baseline=$(get_counter resident)
    assert_exit_status 77 strictly small "$sample" --size "$limit" --output large.$extension
    assert_stderr_matches '[0-9]{9} bytes.* [0-9]{9}'
    [ "$(get_counter resident)" -lt $((baseline + 65536)) ] ||
        fail_test "memory was allocated before the size was rejected"
fi
