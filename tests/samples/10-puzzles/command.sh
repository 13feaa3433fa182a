# The command line, as a learner uses it.
. "$ROOT/tests/samples/10-puzzles/setup.sh"

answer_directory="my answers é"
mkdir "$answer_directory"
cp "$starter_directory"/*.comp "$answer_directory"
assert_success 10-puzzles --folder "$answer_directory" --seed 1
assert_stdout_matches '^\[\.{20}\] 0 of 20 solved$'
assert_stdout_matches '^Next: 01-map$'
assert_stdout_matches '^  Square every number'
assert_stdout_matches '^  index \| +values +\| +expected +\| +actual $'
! grep -q Hint "$out" || fail_test "printed a hint without --hint"
cp "$out" first
assert_success 10-puzzles --folder "$answer_directory" --seed 1
assert_files_equal "$out" first
assert_success 10-puzzles --folder "$answer_directory" --seed 2
[ "$(grep '|' "$out")" != "$(grep '|' first)" ] || fail_test "the seed changed nothing"

cp "$solution_directory/01-map.comp" "$answer_directory"
assert_success 10-puzzles --folder "$answer_directory" --seed 1
assert_stdout_matches '^\[#\.{19}\] 1 of 20 solved$'
assert_stdout_matches '^Next: 02-guard$'

# --watch continues after a mistake, and advances after a correct answer.
wait_for_output() {
    for _ in $(seq 600); do
        ! grep -Eq "$1" "$out" || return 0
        sleep 0.1
    done
    fail_test "timeout waiting for: $1"
}
save_answer() {
    cat >answer.tmp
    mv answer.tmp "$answer_directory/02-guard.comp"
}
last_command="10-puzzles --watch"
: >"$out"
10-puzzles --folder "$answer_directory" --seed 1 --watch >"$out" 2>"$err" &
watcher_pid=$!
trap 'kill $watcher_pid' EXIT
wait_for_output '^Waiting'
sed 's/others\[i\]/otters[i]/' "$solution_directory/02-guard.comp" | save_answer
wait_for_output 'otters.* undeclared'
sed 's/if (i < count)/while (i < count)/' "$solution_directory/02-guard.comp" | save_answer
wait_for_output 'endless loop'
save_answer <"$solution_directory/02-guard.comp"
wait_for_output '^Next: 03-mirror$'
assert_stdout_matches '2 of 20 solved'
kill $watcher_pid
trap - EXIT

assert_usage_error '"21" is not one of these' 10-puzzles 21
assert_stderr_matches '^20-matrix-product$'
assert_usage_error 'cannot read absent/01-map.comp' 10-puzzles --folder absent
assert_usage_error '--seed takes' 10-puzzles --seed -1
assert_usage_error '--all cannot be combined' 10-puzzles --all --watch
assert_usage_error '--help lists the options' 10-puzzles --solve
assert_usage_error '--quiet needs PUZZLE' 10-puzzles --quiet
assert_usage_error 'is not a power of two' 10-puzzles --subgroup-size 12
assert_exit_status 77 10-puzzles 15 --subgroup-size 128
assert_stderr_matches 'cannot run subgroups of 128'

# A template holds the analyzer's core, but neither its layer nor its launchers.
assert_success cmake -P "$ROOT/common/cmake/export.cmake" -- 10 template
[ -e template/common/analyzer/sanitize.c ] || fail_test "the template lacks the analyzer"
assert_equal "$(cd template/common/analyzer && find . -name 'launcher*' -o -path './*/*')" ''
