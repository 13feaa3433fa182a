# options.sh SAMPLE: the command line of a sample that has variants.
. "$ROOT/tests/support/assert.sh"
sample=$1

assert_success "$sample" --list-variants
variants=$(cat "$out")
first=$(head -n 1 "$out")
last=$(tail -n 1 "$out")

assert_success "$sample" --help
assert_stdout_matches "^usage: $sample "
for word in --input --output --size --seed --variant --bench --profile --json --device --validate $variants; do
    assert_stdout_matches "^  $word "
done

assert_success "$sample" --size 100
for variant in $variants; do
    assert_stdout_matches "^$variant .* (full|skipped) "
done
assert_stdout_matches '^CPU reference +[0-9.]+ [num]s .* plain C'
if grep -q "^$sample on llvmpipe" "$out"; then
    assert_stdout_matches '^variant +CPU time '
    assert_stdout_matches ' --profile '
fi

assert_success "$sample" --size 100 --json
assert_equal "$(jq -r .variant "$out")" "$variants"
assert_report_matches ".sample == \"$sample\" and (.device | length > 0) and .size >= 100"
assert_report_matches 'has("seconds") and has("items_per_second") and .reference_seconds > 0'
assert_report_matches '(.check == "full" and .seconds > 0 and .items_per_second > 0) or
         (.check == "skipped" and .seconds == null and (.reason | startswith("needs ")))'

assert_success "$sample" --size 100 --json --variant "$last,$first"
assert_equal "$(jq -r .variant "$out" | paste -s -d ' ' -)" "$first $last"

assert_success "$sample" --size 100 --bench --variant "$last"
assert_stdout_matches 'of copy'
assert_stdout_matches '^copy .* 100\.0% '
assert_stdout_matches "^$last .*[0-9]% +full "

# The same seed gives the same output, and another seed another. The report goes to standard error.
assert_success "$sample" --size 100 --seed 7 --output -
assert_stderr_matches "^$sample on "
cp "$out" seed-7
assert_success "$sample" --size 100 --seed 7 --output - --variant "$first"
assert_files_equal "$out" seed-7
assert_success "$sample" --size 100 --seed 8 --output -
! cmp -s "$out" seed-7 || fail_test "the seed changed nothing"

assert_usage_error '--help lists the options' "$sample" --no-such-option
assert_usage_error '--help lists the options' "$sample" --size
assert_usage_error '"data.txt" is not an option' "$sample" data.txt
assert_usage_error 'give it or --bench' "$sample" --profile --bench
assert_usage_error 'no variant "fastest"' "$sample" --variant fastest
for size in -1 1e6 12,000 2^64 4294967297 1073741825 ''; do
    assert_usage_error '--size takes .* to [0-9]+, not ' "$sample" --size "$size"
done
assert_usage_error 'missing.txt: [Nn]o such file' "$sample" --input missing.txt
assert_usage_error 'Is a directory' "$sample" --input .
assert_usage_error 'its directory does not exist' "$sample" --output missing/result
