# Number files and output files, through the samples' command lines.
. "$ROOT/tests/support/assert.sh"
unset GPU_VALIDATE

printf 'Sales 2024\nid,amount\n1,7\n2,5\n' >table.csv
assert_success 04-prefix-sum --input table.csv --column amount --output sums.npy
assert_stdout_matches '^table.csv: skipped lines 1 to 2 '
mv sums.npy sums.bin
assert_success 04-prefix-sum --input sums.bin --output -
assert_stdout_equals '7 19'
assert_success 06-radix-sort --input table.csv --pairs --column amount,id --output pairs.tsv --json
assert_report_matches '.skipped_lines == "lines 1 to 2"'
assert_equal "$(cat pairs.tsv)" "$(printf '5\t2\n7\t1')"
assert_success 02-shared-memory --input table.csv --output counts.npy
assert_success 04-prefix-sum --input counts.npy --mode reduce --output -
assert_stdout_equals 29

for sample in 04-prefix-sum 05-counting-sort 06-radix-sort 07-work-graph; do
    assert_usage_error "The columns are 1 'id', 2 'amount'" $sample --input table.csv
    assert_usage_error "no column is 'price'" $sample --input table.csv --column price
done
assert_usage_error '--column needs --input' 04-prefix-sum --column 1
assert_usage_error '--column takes KEY,VALUE' 06-radix-sort --input table.csv --pairs --column 1
assert_usage_error 'have no --column' sh -c ': >raw.bin; 04-prefix-sum --input raw.bin --column 1'
assert_usage_error 'no line from 1 to [0-9]+ is a row' sh -c 'yes | 04-prefix-sum --input -'

for sample in 02-shared-memory 04-prefix-sum 05-counting-sort 06-radix-sort 07-work-graph; do
    for name in result.png result.txt.gz; do
        assert_usage_error "cannot write $name: numbers are written as" $sample --output $name
        assert_stdout_equals ''
        [ ! -e $name ] || fail_test "$name was written"
    done
done

# Output to an inherited descriptor is appended, and holds no report.
echo 5 >five.txt
echo 0 >log
ln -s /dev/stdout link
for redirection in '/dev/stdout >>log' 'link >>log' 'log >>log' '/dev/stderr 2>>log' \
    'log 2>>log' '/dev/fd/3 3>>log' '/dev/fd/3 >>log 3>&1' '- >>log 2>&-'; do
    assert_success sh -c "04-prefix-sum --input five.txt --output $redirection"
done
assert_equal "$(paste -s -d ' ' log)" '0 5 5 5 5 5 5 5 5'

# No file receives the descriptor of a closed standard stream.
assert_success sh -c '04-prefix-sum --input five.txt --output closed.txt >&-'
assert_files_equal closed.txt five.txt
assert_usage_error 'cannot write standard output' sh -c '04-prefix-sum --size 1 --output - >&-'
assert_usage_error 'cannot read standard input' sh -c '04-prefix-sum --input - --output x.txt <&-'

# The small device binds 128 MiB and has 1 GiB. The limit in the message shows that the reader stopped
# there. The file is sparse.
truncate -s 1G large.bin
for sample in 04-prefix-sum 05-counting-sort 06-radix-sort; do
    assert_exit_status 77 strictly small $sample --input large.bin
    assert_stderr_matches 'large.bin has more than the limit of [0-9]+ numbers on this device'
done
assert_usage_error 'limit of 8388608 numbers' 07-work-graph --input large.bin
assert_exit_status 77 sh -c 'yes 1 | strictly small 04-prefix-sum --input -'
assert_stderr_matches 'standard input has more than the limit of 33554432 numbers on this device'
rm large.bin
