# Descriptors that are written after the dispatch was recorded. Mesa 22's lavapipe lacks the feature.
. "$ROOT/tests/common/analyzer/layer/common.sh"

"$scenarios" disjoint update_after_bind # exits with 77 to skip the test
assert_clean update_after_bind
assert_race update_after_bind
