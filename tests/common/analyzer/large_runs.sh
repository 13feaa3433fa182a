# large_runs.sh TEST_SCAN TEST_WORK_GRAPH: overflowing graphs and folded dispatches stay in bounds.
# This is slow, so it runs only if SANITIZE_LARGE_RUNS is set, as in the preset `newest`.
[ -n "${SANITIZE_LARGE_RUNS-}" ] || exit 77
. "$ROOT/tests/common/analyzer/setup.sh"
test_scan=$1 test_work_graph=$2

# These dispatches fill the log, so only their bounds are checked in full. A finding gives status 66.
assert_success vkladder-sanitize "$test_work_graph" 'test_overflow_*'
assert_success vkladder-sanitize 03-game-of-life --size 3x70001 --generations 0 --variant packed
assert_success vkladder-sanitize "$test_scan" test_scans_more_than_65535_tiles
