# long_runs.sh VIOLATE: a run ten times as long uses no more memory.
. "$ROOT/tests/strict/common.sh"
unset GPU_VALIDATE
export ASAN_OPTIONS=quarantine_size_mb=0 # otherwise AddressSanitizer retains freed memory

# assert_constant_memory COUNT COMMAND... appends COUNT to the command, and then 10 * COUNT.
assert_constant_memory() {
    count=$1
    shift
    assert_success strictly discrete "$@" "$count"
    objects=$(get_counter objects) allocated=$(get_counter allocated)
    resident=$(get_counter resident)
    assert_success strictly discrete "$@" $((10 * count))
    assert_equal "$(get_counter objects) $(get_counter allocated)" "$objects $allocated"
    [ "$(get_counter resident)" -lt $((resident + 8192)) ] ||
        fail_test "resident memory grew from $resident KiB"
}

assert_constant_memory 10000 "$1" dispatches
assert_constant_memory 10000 03-game-of-life --size 16 --variant packed --generations
