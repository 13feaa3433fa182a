# 04-prefix-sum on number files.
. "$ROOT/tests/support/assert.sh"

assert_success sh -c 'seq 100000 | 04-prefix-sum --input - --output -'
assert_equal "$(tail -n 1 "$out")" 705082704
seq 100000 | awk '{ sum = (sum + $1) % 4294967296; printf "%.0f\n", sum }' >expected
assert_files_equal "$out" expected

# assert_scan_results VALUES RESULTS OPTION...
assert_scan_results() {
    echo "$1" | tr ' ' '\n' >values
    expected_results=$2
    shift 2
    assert_success 04-prefix-sum --input values --output - "$@"
    assert_stdout_equals "$expected_results"
}
assert_scan_results '3 1 4' '0 3 4' --mode exclusive
assert_scan_results '3 1 4' '8' --mode reduce
assert_scan_results '3 2 4' '3 6 24' --op mul
assert_scan_results '3 -1 4' '3 -1 -1' --op min --type i32
assert_scan_results '3 1 4294967295' '3 3 4294967295' --op max
assert_scan_results '7 6 3' '7 6 2' --op and
assert_scan_results '1 3 4' '1 3 7' --op or
assert_scan_results '1 3 4' '1 2 6' --op xor
assert_scan_results '1.5 -2 0.25' '1.5 -0.5 -0.25' --type f32
assert_scan_results '' ''
assert_scan_results '' '1' --mode reduce --op mul
assert_success 04-prefix-sum --size 0 --json
assert_report_matches '.size == 0 and (.check == "full" or .variant == "look-back")'

# assert_results_or_range_error KIND RESULTS OPTION... scans the f32 file `values`. Whether a partial
# result leaves the range of floats depends on how the variant groups the values.
assert_results_or_range_error() {
    error_kind=$1
    expected_results=$2
    shift 2
    last_command="04-prefix-sum --type f32 $*"
    if 04-prefix-sum --input values --output - --type f32 "$@" >"$out" 2>"$err"; then
        assert_stdout_equals "$expected_results"
    else
        assert_equal $? 1
        assert_stderr_matches "f32 $error_kind: result [0-9]+ is "
        assert_stdout_equals ''
    fi
}
for variant in $(04-prefix-sum --list-variants); do
    seq 0 55 >values
    assert_results_or_range_error overflow "$(sed 's/.*/0/' values | paste -s -d ' ' -)" \
        --op mul --variant "$variant"
    printf '%s\n' -3e38 0 0 0 3e38 3e38 >values
    assert_results_or_range_error overflow '-3e+38 -3e+38 -3e+38 -3e+38 0 3e+38' --variant "$variant"
done
assert_results_or_range_error overflow 3e+38 --mode reduce --variant doubling
printf '%s\n' 1e30 1e-30 1e-30 1e30 >values
assert_exit_status 1 04-prefix-sum --input values --type f32 --op mul --variant doubling
assert_stderr_matches 'f32 underflow: result 2 is 0, not 1e-30'

# Where a sequential loop overflows too, infinity is the result, and the check is not full.
printf '%s\n' 3e38 3e38 >values
assert_success 04-prefix-sum --input values --type f32 --output sums --json
assert_report_matches '.check == "sampled"'
assert_equal "$(tail -n 1 sums)" inf

# Raw words, and a file that is both the input and the output.
printf '\001\000\000\000\377\001\000\000\000\000\000\200' >"mots é.bin"
printf '\001\000\000\000\000\002\000\000\000\002\000\200' >expected
assert_success 04-prefix-sum --input "mots é.bin" --output "mots é.bin"
assert_files_equal "mots é.bin" expected
printf 'abcde' >truncated.bin
assert_usage_error 'has 5 bytes, not a whole number' 04-prefix-sum --input truncated.bin

assert_success 04-prefix-sum --size 100000 --withhold 2 --variant fallback --json
assert_report_matches '.check == "full"'
assert_success 04-prefix-sum --size 5000 --sweep
for shape in 'native +1 items, striped' 'shared +16 items, consecutive'; do
    assert_stdout_matches " full +$shape"
done
assert_usage_error 'give it or --variant' 04-prefix-sum --sweep --variant doubling
assert_usage_error 'use --type u32 or i32' 04-prefix-sum --type f32 --op xor

# A run that fails leaves the output directory unchanged.
mkdir existing
echo original >existing/sums
printf '1\n2\nthree\n' >values
assert_usage_error 'values, line 3: ' 04-prefix-sum --input values --output existing/sums
assert_exit_status 1 04-prefix-sum --variant look-back --withhold 2 --output existing/sums
assert_stderr_matches 'look-back gave up waiting'
assert_equal "$(list_directory existing)" sums
assert_equal "$(cat existing/sums)" original

# Lavapipe binds 128 MiB at most. Other devices may bind a buffer of any size.
assert_exit_status 77 04-prefix-sum --device llvmpipe --size 2^29
assert_stderr_matches 'needs a buffer of 2147483648 bytes, and the device binds at most [0-9]+'
