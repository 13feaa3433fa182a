# interruptions.sh SAMPLE: a full disk, a closed pipe and SIGINT leave no partial output file.
. "$ROOT/tests/strict/common.sh"
unset GPU_VALIDATE
make_runs_deterministic
set -- "$1" --size 20 --output output/existing.$extension
create_existing_output
assert_success strictly discrete "$@"
calls=$(get_counter calls)
mv output/existing.$extension complete
create_existing_output

for call in 1 $((calls / 2)) "$calls"; do
    assert_exit_status 130 env --default-signal=INT STRICT_INTERRUPT="$call" strictly discrete "$@"
    assert_output_unchanged
done

# The file size limit also applies to standard error, so messages go through a pipe.
assert_success env STRICT_FULL_DISK=$((calls - 1)) \
    sh -c '(strictly discrete "$@" 2>&1; echo "status $?") | cat' sh "$@"
assert_stdout_matches "output/existing.$extension: "
assert_stdout_matches '^status 1$'
assert_output_unchanged

# Descriptor 4 is a pipe with no reader: first for the report, and then for the output.
mkfifo pipe
exec 3<>pipe 4>pipe 3<&-
assert_exit_status 141 env --default-signal=PIPE sh -c 'exec "$@" >&4' sh "$@"
assert_equal "$(list_directory output)" existing.$extension
cmp -s output/existing.$extension complete || assert_output_unchanged # the report may follow the rename
assert_exit_status 1 env --ignore-signal=PIPE sh -c 'exec "$@" --output - >&4' sh "$@"
assert_stderr_matches 'standard output|Broken pipe'
