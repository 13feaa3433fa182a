. "$ROOT/tests/support/assert.sh"
sed 's/\]\], 1)/]], index == 1 ? 2 : 1)/' "$ROOT/shaders/02-shared-memory/minimal.comp" \
    >"$1/shaders/minimal.comp" # counts the first letter a twice
inject_fault "$1" global_atomics.comp 'if (invocation_index() == 0) atomicAdd(counts[97], 1);'

printf banana >word
echo original >counts
assert_exit_status 1 02-shared-memory --input word --variant all --output counts --json
assert_stderr_matches 'wrong result at index 97: expected 3, got 4$'
assert_report_matches '(.check == "failed") == (.variant == "global-atomics")'
assert_equal "$(cat counts)" original

assert_exit_status 1 02-shared-memory-minimal
assert_stdout_matches 'wrong result at index 97: expected 5, got 6$'
