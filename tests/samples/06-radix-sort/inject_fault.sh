. "$ROOT/tests/support/assert.sh"
inject_fault "$1" digits.comp 'barrier(); sorted_values.words[1] = 12345;'

printf '5,1\n5,2\n' >pairs
assert_exit_status 1 06-radix-sort --input pairs --pairs --variant digits --output -
assert_stderr_matches 'wrong result at index 1: expected 2, got 12345$'
assert_stdout_equals ''

# This is above MAX_FULL_CHECK_COUNT. Without --pairs, the injected store hits the sorted keys.
head -c $((4 * 4194305)) /dev/zero >keys.bin
assert_exit_status 1 06-radix-sort --input keys.bin --variant digits --output sorted.bin
assert_stderr_matches 'wrong result at index 2: expected a key that sorts after the previous one, got 0$'
[ ! -e sorted.bin ]
