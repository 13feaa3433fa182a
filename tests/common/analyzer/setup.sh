# What the sanitizer's tests share.
. "$ROOT/tests/support/assert.sh"
shaders=$ROOT/tests/common/analyzer/shaders

# assert_clean COMMAND...: it succeeds with no finding, and nothing is left unchecked.
assert_clean() {
    assert_success vkladder-sanitize "$@"
    assert_stderr_matches '^vkladder-sanitize: 0 findings$'
}

# assert_findings SHADER COMMAND...: the findings are exactly those that the shader's comments
# announce. "// expect: TEXT" announces a finding on the next line, which starts with TEXT.
assert_findings() {
    shader=$1.comp
    shift
    assert_exit_status 66 vkladder-sanitize "$@"
    awk -v file="$shader" 'sub(/^ *\/\/ expect: /, "") { print file ":" NR + 1 ": " $0 }' \
        "$shaders/$shader" >expected
    while read -r finding; do
        grep -qF "$finding" "$err" || fail_test "expected the finding $finding"
    done <expected
    assert_stderr_matches "^vkladder-sanitize: $(($(wc -l <expected))) findings?(,|$)"
}
