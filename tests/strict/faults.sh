# faults.sh SAMPLE: injects a failure into each fallible Vulkan call in turn. The layer itself detects
# a leak, or the use of a failed call's output handle.
. "$ROOT/tests/strict/common.sh"
unset GPU_VALIDATE
make_runs_deterministic
set -- "$1"
create_existing_output
if has_standard_options "$1"; then
    set -- "$1" --size 20 --output output/existing.$extension
elif [ "$1" = 10-puzzles ]; then # an unsolved puzzle fails without any injected fault
    set -- "$1" map "$ROOT/shaders/10-puzzles/solutions/01-map.comp" --seed 1
fi
assert_success strictly discrete "$@"
calls=$(get_counter calls)
create_existing_output

# These three use all of the helper. The others get about $STRICT_FAULTS faults, for speed.
case $1 in
01-* | 03-* | 04-*) step=1 ;;
*) step=$((calls / ${STRICT_FAULTS:-25} + 1)) ;;
esac
for call in $(seq 1 "$step" "$calls"); do
    assert_exit_status 1 env STRICT_FAIL="$call" strictly discrete "$@"
    failure=$(sed -n 's/^strict: failing \(.*\) with \(.*\)/\1 .*failed with \2/p' "$err")
    assert_stderr_matches "${failure:?}"
    assert_equal "$(grep -c 'failed with' "$err")" 1
    ! grep -Eqi 'wrong|failed' "$out" || fail_test "a failure was reported as a result"
    assert_output_unchanged
done
