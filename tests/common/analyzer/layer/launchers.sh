# The launchers' command lines, exit statuses and signals.
. "$ROOT/tests/common/analyzer/layer/common.sh"

for tool in vkladder-sanitize vkladder-profile; do
    assert_success $tool --help
    assert_stdout_matches "^usage: $tool .*PROGRAM \[ARG"
    assert_usage_error '^usage:' $tool
    assert_usage_error '^usage:' $tool --
    assert_usage_error '--bogus is not an option' $tool --bogus true
    assert_exit_status 127 $tool ./missing
    assert_stderr_matches 'missing: No such file'
    assert_exit_status 126 $tool /dev/null
    assert_exit_status 3 $tool sh -c 'exit 3'
    assert_stderr_matches 'not checked: sh ran no compute dispatch'
    assert_exit_status 3 env --ignore-signal=CHLD $tool sh -c 'exit 3'
    assert_exit_status 137 $tool sh -c 'kill -KILL $$'
    assert_stderr_matches 'ended by a signal'

    # The program gets its arguments, its standard input, and a signal sent to the launcher.
    assert_success $tool printf '[%s]' '' 'a  b' '$HOME *' --help --json
    assert_stdout_equals '[][a  b][$HOME *][--help][--json]'
    echo input | assert_success $tool -- cat
    assert_stdout_equals input
    assert_exit_status 143 $tool sh -c 'kill -TERM $PPID; exec sleep 60'
    assert_stderr_matches 'sh ended by a signal: Terminated'
done

# An output file that cannot be written fails before the program runs.
assert_usage_error '--json is not an option' vkladder-sanitize --json profile.json true
assert_usage_error 'lacks its value' vkladder-profile --json
assert_usage_error 'cannot write missing/profile.json' vkladder-profile --json missing/profile.json touch ran
assert_usage_error 'directory' vkladder-profile --html . touch ran
assert_equal "$(list_directory .)" 'err out'

# A finding takes precedence over the program's status, even from a child process that crashes.
assert_exit_status 66 vkladder-sanitize sh -c 'ulimit -c 0; "$0" overlapping crash; exit 5' "$scenarios"
assert_exit_status 5 vkladder-sanitize sh -c '"$0" disjoint writes; exit 5' "$scenarios"
assert_stderr_matches ': 0 findings$'

# The layer is found through a symbolic link, and in a directory that the loader's lists cannot name.
directory="$WORK/l'été: 100%"
mkdir "$directory"
cp "$BIN/vkladder-sanitize" "$directory"
ln -s "$directory/vkladder-sanitize" link
assert_exit_status 1 ./link true
assert_stderr_matches 'lib/vkladder/analyzer.json: No such file'
cp -R "$BIN/vkladder" "$directory"
assert_exit_status 66 ./link "$scenarios" overlapping writes
