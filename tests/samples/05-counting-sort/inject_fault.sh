. "$ROOT/tests/support/assert.sh"
inject_fault "$1" global_atomics.comp 'if (invocation_index() == 0) sorted_values.words[0] = 12345;'

echo 1,2 >pairs
assert_exit_status 1 05-counting-sort --input pairs --pairs --variant global-atomics --output -
assert_stderr_matches 'wrong result: the output is not a permutation of the input$'
assert_stdout_equals ''
