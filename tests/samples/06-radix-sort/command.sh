# 06-radix-sort on number files.
. "$ROOT/tests/support/assert.sh"

seq 2000 | awk '{ print $1 * 7919 % 601 * 100003 - 30000000 "," $1 }' >pairs.csv
sort -s -t , -k 1,1nr pairs.csv >expected
assert_success 06-radix-sort --pairs --type i32 --descending --input pairs.csv --output pairs.csv
assert_files_equal pairs.csv expected

# assert_sorts KEYS SORTED OPTION... checks every variant, and compares the output with SORTED.
assert_sorts() {
    echo "$1" | tr ' ' '\n' >keys
    sorted=$2
    shift 2
    assert_success 06-radix-sort --input keys --output - --variant all "$@"
    assert_stdout_equals "$sorted"
}
assert_sorts '4294967295 3 0' '0 3 4294967295'
assert_sorts '3 -1 0 -2147483648' '-2147483648 -1 0 3' --type i32
assert_sorts '1.5 nan 0 -2 inf -0 -0.5 -inf' '-inf -2 -0.5 -0 0 1.5 inf nan' --type f32
assert_sorts '3 2 5 4 1' '5 4 1 3 2' --first-bit 1 --bits 1
assert_sorts '' ''

printf '\002\001\000\000\001\000\000\000' >keys.bin
printf '\001\000\000\000\002\001\000\000' >expected
assert_success 06-radix-sort --input keys.bin --output sorted.bin
assert_files_equal sorted.bin expected

assert_success 06-radix-sort --size 2000 --pairs --data few --withhold 2 --variant onesweep --json
assert_report_matches '.check == "full"'
assert_usage_error '--first-bit \(8\) and --bits \(25\) must add up to 32 at most' \
    06-radix-sort --first-bit 8 --bits 25
assert_exit_status 77 strictly bare 06-radix-sort --variant digits
assert_stdout_matches '^digits .* skipped +needs subgroup'
echo 1 >keys
assert_usage_error 'keys, line 1: ' 06-radix-sort --pairs --input keys
