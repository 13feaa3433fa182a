# The layer follows each way to bind descriptors and to submit a dispatch.
. "$ROOT/tests/common/analyzer/layer/common.sh"

names='writes two_buffers consecutive_bindings copies template push push_template dynamic_offsets
       retained_set replay secondary calls_while_pending two_devices'
assert_clean $names
for name in $names exit; do
    assert_race "$name"
done
assert_success vkladder-profile --json profile.json "$scenarios" disjoint $names
! grep -q 'not profiled' "$err" || fail_test "an empty dispatch was reported as not profiled"
assert_exit_status 3 vkladder-profile --json exit.json "$scenarios" disjoint exit
assert_success jq -se 'map(.global_requests) | add == 12' exit.json # 4 warps, 3 accesses

# A finding is reported once per process, and two shaders without file names are distinct.
assert_race writes writes
assert_equal "$(grep 'data race' "$err" | sort | uniq -d)" ''
assert_race writes retained_set
assert_equal "$(grep 'data race' "$err" | cut -d : -f 1 | sort -u | wc -l)" 2

# A pipeline that cannot be instrumented runs correctly, and is never reported as clean.
assert_success vkladder-sanitize "$scenarios" disjoint full_layout
assert_stderr_matches 'not checked: .*no descriptor set'
assert_stderr_matches '^vkladder-sanitize: 0 findings, and parts that were not checked$'
