# For the scripts whose first argument is the program built from scenarios.c.
. "$ROOT/tests/support/assert.sh"
scenarios=$1

# The program needs a software device, whatever else is installed.
export VK_DRIVER_FILES="$BIN/tests/strict/lavapipe-1.json"

# assert_clean SCENARIO... also validates the program: the layer prints to standard output.
assert_clean() {
    assert_success env VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation \
        vkladder-sanitize "$scenarios" disjoint "$@"
    assert_stdout_equals ''
    assert_stderr_matches '^vkladder-sanitize: 0 findings$'
}

assert_race() {
    assert_exit_status 66 vkladder-sanitize "$scenarios" overlapping "$@"
    assert_stderr_matches '^shader-[0-9a-f]{8}:0: data race: .*destination\['
}
