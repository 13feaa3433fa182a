# 02-shared-memory on files, against counts made by od and awk.
. "$ROOT/tests/support/assert.sh"

count_bytes() {
    od -An -v -tu1 "$1" |
        awk '{ for (i = 1; i <= NF; i++) counts[$i]++ }
             END { for (bin = 0; bin < 256; bin++) print counts[bin] + 0 }'
}

cp "$ROOT/LICENSE" "un texte é"
cp "$BIN/01-hello-compute" binary
: >empty
seq 3000000 | head -c 16777216 >one-chunk
cat one-chunk binary >two-chunks
for file in "un texte é" binary empty one-chunk two-chunks; do
    count_bytes "$file" >expected
    assert_success 02-shared-memory --input "$file" --output -
    assert_files_equal "$out" expected
done
! grep -q counting "$err" || fail_test "progress was shown with no terminal"
run_on_terminal '02-shared-memory --input two-chunks'
assert_stdout_matches 'counting [0-9]+%'

assert_success sh -c 'cat two-chunks | 02-shared-memory --input - --output counts --json'
assert_report_matches ".size == $(wc -c <two-chunks) and .check == \"full\""
assert_files_equal counts expected

assert_success 02-shared-memory --size 0 --json
assert_report_matches '.size == 0 and .check == "full"'
for size in 1001 16777219; do
    assert_success 02-shared-memory --size $size --data equal --output -
    assert_equal "$(grep -v '^0$' "$out")" $size
done
assert_usage_error '--data takes random\|text\|equal, not "zipf"' 02-shared-memory --data zipf
assert_usage_error '--size is for generated input' 02-shared-memory --input binary --size 10
