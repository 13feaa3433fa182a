. "$ROOT/tests/support/assert.sh"
inject_fault "$1" twice.comp 'if (gl_GlobalInvocationID.x == 999) values[999] = 7;'

assert_exit_status 1 01-hello-compute
assert_stdout_matches 'index 999: expected 1998, got 7'
