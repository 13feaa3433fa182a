# Shared by the scripts in this directory.
. "$ROOT/tests/support/assert.sh"
export STRICT_REPORT=1

# The extension of an output file that the sample accepts.
case ${1-} in
03-* | 08-*) extension=png ;;
*) extension=txt ;;
esac

# Prints a counter from the layer's report on the last command: calls, objects, allocated, resident or
# uncached.
get_counter() {
    sed -n "s/^strict: .*\b$1 \([0-9]*\).*/\1/p" "$err" | grep . ||
        fail_test "the layer reported no counter $1" >&2
}

# For a test that counts the calls of one run and injects faults by index in the next. With several
# threads, a job queue's dispatch count depends on their timing.
make_runs_deterministic() {
    export LP_NUM_THREADS=1
}

# Whether a sample has the harness's --size and --output.
has_standard_options() {
    "$1" --help 2>&1 | grep -q -e '^  --output FILE'
}

# The directory "output" holds one file for a run to replace. A failed run must leave it unchanged.
create_existing_output() {
    mkdir -p output
    echo original >output/existing.$extension
}

assert_output_unchanged() {
    assert_equal "$(list_directory output)" existing.$extension
    assert_equal "$(cat output/existing.$extension)" original
}
