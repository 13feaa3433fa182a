# The tools together with the validation layer and the strict device.
. "$ROOT/tests/support/assert.sh"
test_debugging=$1

for tool in vkladder-sanitize vkladder-profile; do
    assert_success $tool 00-raw-vulkan
    assert_stdout_matches 'doubled 1000 values'
    ! grep -q 'not checked' "$err" || fail_test "a dispatch was not analyzed"

    # The strict device, which is not thread-safe, sees only the program's calls.
    assert_success strictly small $tool 01-hello-compute
    ! grep -q 'not checked' "$err" || fail_test "a dispatch was not analyzed"
done

# The analyzer's own barriers do not hide a missing one from the validation layer.
assert_success vkladder-sanitize "$test_debugging" test_validation_names_dispatch_and_buffer
