# 05-counting-sort on number files.
. "$ROOT/tests/support/assert.sh"

seq 2000 | awk '{ print $1 * 7919 % 1000 "," $1 }' >pairs.csv
sort -s -t , -k 1,1n pairs.csv >expected
assert_success 05-counting-sort --pairs --buckets 1000 --input pairs.csv --output sorted.csv
assert_files_equal sorted.csv expected

assert_success sh -c 'printf "2\n0\n1\n0\n" | 05-counting-sort --buckets 3 --input - --output -'
assert_stdout_equals '0 0 1 2'
: >empty
assert_success 05-counting-sort --input empty --output -
assert_stdout_equals ''

assert_success 05-counting-sort --size 100 --variant stable,masked
assert_stdout_matches '^masked .* full +unstable'
assert_stdout_matches '^stable .* full +stable'
assert_success 05-counting-sort --size 100 --variant values-only --buckets 256
assert_stdout_matches '^values-only .* full +stable: the keys are written'
assert_success 05-counting-sort --size 100 --variant values-only --buckets 1025
assert_stdout_matches '^values-only .* full +stable: too many buckets'

# A key outside the buckets is an error in every variant, and leaves the output file unchanged.
printf '3\n1024\n5\n' >keys
message='the key 1024 is outside the buckets, 0 to 1023. Raise --buckets'
assert_usage_error "$message" 05-counting-sort --input keys --output sorted.csv
for variant in $(05-counting-sort --list-variants); do
    assert_usage_error "$message" 05-counting-sort --input keys --variant "$variant"
done
assert_files_equal sorted.csv expected
echo 4294967295 >keys
assert_usage_error 'the key 4294967295 .* Use 06-radix-sort' \
    05-counting-sort --input keys --variant global-atomics
for buckets in 0 65537; do
    assert_usage_error '--buckets takes .* 1 to 65536' 05-counting-sort --buckets "$buckets"
done
