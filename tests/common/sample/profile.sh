# --profile, and the harness under the two tools.
. "$ROOT/tests/support/assert.sh"

# assert_rows_match CONDITION: a jq condition on an object that maps variants to their rows.
assert_rows_match() {
    jq -es "INDEX(.variant) | $1" "$out" >/dev/null || fail_test "the rows do not satisfy: $1"
}

# Counts that follow from the source: one atomic per byte, and one request per warp for each load
# and atomic. The warm-up, the upload and the check are not included.
assert_success 02-shared-memory --profile --json --size 6400 --variant global-atomics
assert_report_matches '.check == "full" and .size == 6400 and .dispatches == 1 and .submissions == 0'
assert_report_matches '.global_atomics == 6400 and .global_requests == 400 and .shared_requests == 0'
assert_report_matches '.model_size == 268435456 and .bottleneck == "atomics"'
[ ! -s "$err" ] || fail_test "the launcher printed its summary"
small_seconds=$(jq .model_seconds "$out")

# The model orders the ladder as a GPU does, and hardly depends on the size that was counted.
assert_success 02-shared-memory --profile --json
assert_rows_match '.["global-atomics"].model_seconds > 20 * .["shared-bins"].model_seconds'
assert_rows_match '.["shared-bins"].model_seconds > 2 * .["wide-loads"].model_seconds'
assert_rows_match '.["wide-loads"].bank_conflicts > 0 and .["wide-loads"].barriers > 0'
assert_rows_match "(.[\"global-atomics\"].model_seconds / $small_seconds - 1 | fabs) < 0.05"
# No histogram reads 2^28 bytes faster than DRAM delivers them.
assert_report_matches '.model_seconds > 268435456 / 3.02e12'

assert_success 02-shared-memory --profile --size 6400 --variant global-atomics
assert_stdout_matches '^Counted on 6400 bytes\. .* for 268435456 '
assert_stdout_matches '^global-atomics +[0-9.]+ +0 +6400 +0 +1 +[0-9.]+ ms +atomics +full$'
assert_stdout_matches '^CPU reference '
assert_stdout_matches '^A small --size '

# Samples that time themselves: the checker's and the warm-up's dispatches are not counted.
assert_success 03-game-of-life --profile --json --size 32 --generations 3 --variant ping-pong
assert_report_matches '.check == "full" and .dispatches == 3 and .global_requests == 3 * 32 * 10'
assert_usage_error 'give it or --profile' 03-game-of-life --profile --window
assert_success 07-work-graph --profile --json --workload tree --size 200 --depth 10 \
    --variant readback,indirect
assert_rows_match '.readback.submissions >= 5 and .readback.bottleneck == "submissions"'
assert_rows_match '.indirect.submissions == 0 and .indirect.model_seconds < .readback.model_seconds'
assert_equal "$(grep -o '"dispatches":' "$out" | wc -l)" 2

# Standard input and the output file pass through the launcher.
printf aab >text
assert_success sh -c '02-shared-memory --profile --variant global-atomics --input - --output counts <text'
assert_equal "$(sed -n '98p;99p' counts | paste -s -d ' ' -)" "2 1"

# Under a tool the size is small unless it is given, and there is no warm-up.
assert_success vkladder-profile --json lines.json 02-shared-memory --json --variant global-atomics
assert_report_matches '.size < 100000 and .size % 2 == 1 and (has("model_seconds") | not)'
assert_equal "$(jq -s 'map(.atomics) | add' lines.json)" "$(jq .size "$out")"
assert_usage_error 'cannot run under vkladder-sanitize' vkladder-sanitize 02-shared-memory --profile

# A copy of the program finds the launcher on the PATH, or says what is missing.
cp "$BIN/02-shared-memory" .
assert_success ./02-shared-memory --profile --size 100 --variant global-atomics
assert_exit_status 1 env PATH="$WORK" ./02-shared-memory --profile
assert_stderr_matches 'needs vkladder-profile beside this program or on the PATH'
