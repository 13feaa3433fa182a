. "$ROOT/tests/support/assert.sh"
sed 's/results\[i\] = /&i == 777 ? 12345 : /' "$ROOT/shaders/04-prefix-sum/minimal.comp" \
    >"$1/shaders/minimal.comp"
# The variant subgroups loses tile 4000.
sed 's/uint sum = /&tile == 4000 ? 0 : /' "$ROOT/shaders/04-prefix-sum/subgroups.comp" \
    >"$1/shaders/subgroups.comp"
inject_fault "$1" doubling.comp 'if (invocation_index() == 777) results[777] = 12345;'

seq 1000 >values
assert_exit_status 1 04-prefix-sum --input values --variant doubling --output -
assert_stderr_matches 'wrong result at index 777: expected 303031, got 12345$'
assert_stdout_equals ''

# Float sums have a check of their own.
assert_exit_status 1 04-prefix-sum --input values --variant doubling --type f32
assert_stderr_matches 'wrong result at index 777: expected 303031, got 1\.7[0-9]*e-41$'

assert_exit_status 1 04-prefix-sum --variant subgroups --type f32
assert_stderr_matches 'wrong result at index 512000: '

assert_exit_status 1 04-prefix-sum-minimal
assert_stdout_matches 'wrong result at index 777: expected 303031, got 12345$'
