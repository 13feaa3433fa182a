. "$ROOT/tests/support/assert.sh"
inject_fault "$1" bounce.comp 'if (gl_GlobalInvocationID.x == 1) balls[1].velocity.z += 1;'

assert_exit_status 1 09-reflection
assert_stdout_matches 'The CPU DISAGREES'
