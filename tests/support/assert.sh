# Assertions for the test scripts. Sourcing this file puts the built programs on the PATH, and enters
# an empty directory.
set -eu
PATH=$BIN:$PATH
rm -rf "$WORK"
mkdir -p "$WORK"
cd "$WORK"
out=$WORK/out
err=$WORK/err

fail_test() {
    printf 'FAILED: %s\nafter: %s\n' "$*" "$last_command"
    tail -n 40 "$out" "$err"
    exit 1
}

# assert_exit_status STATUS COMMAND... saves the command's output in the files $out and $err.
assert_exit_status() {
    expected_status=$1
    shift
    last_command=$*
    status=0
    "$@" >"$out" 2>"$err" || status=$?
    [ "$status" -eq "$expected_status" ] || fail_test "expected exit status $expected_status, got $status"
}

assert_success() {
    assert_exit_status 0 "$@"
}

# assert_usage_error MESSAGE COMMAND...
assert_usage_error() {
    message=$1
    shift
    assert_exit_status 2 "$@"
    assert_stderr_matches "$message"
}

# Both take an extended regular expression.
assert_stdout_matches() {
    grep -Eq -e "$1" "$out" || fail_test "standard output does not match: $1"
}

assert_stderr_matches() {
    grep -Eq -e "$1" "$err" || fail_test "standard error does not match: $1"
}

assert_equal() {
    [ "$1" = "$2" ] || fail_test "expected \"$2\", got \"$1\""
}

assert_files_equal() {
    cmp "$1" "$2" || fail_test "$1 and $2 differ"
}

# Compares all of standard output, with its newlines replaced by spaces.
assert_stdout_equals() {
    assert_equal "$(paste -s -d ' ' "$out")" "$1"
}

# Takes a jq condition, which must hold for every line of a JSON report.
assert_report_matches() {
    jq -enR "[inputs | fromjson] | length > 0 and all($1)" "$out" >/dev/null ||
        fail_test "the report does not satisfy: $1"
}

# Prints a directory's entries on one line, including hidden ones.
list_directory() {
    (cd "$1" && LC_ALL=C ls -A) | paste -s -d ' ' -
}

# run_on_terminal COMMAND-LINE runs it with a pseudo-terminal as its output.
run_on_terminal() {
    assert_success script --quiet --return --command "$1" /dev/null </dev/null
}

# build_project PROJECT builds it without optimization, which is faster.
build_project() {
    assert_success cmake -S "$1" -B "$1/build" -DCMAKE_BUILD_TYPE=Debug
    assert_success cmake --build "$1/build"
}

# inject_fault PROJECT SHADER GLSL appends that GLSL to the shader's main(), and puts the rebuilt
# programs on the PATH.
inject_fault() {
    sed 's/void main()/void original_main()/' "$1/shaders/$2" >faulty.comp
    printf 'void main() { original_main(); %s }\n' "$3" >>faulty.comp
    mv faulty.comp "$1/shaders/$2"
    build_project "$1"
    PATH=$1/build:$PATH
}
