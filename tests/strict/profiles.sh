# profiles.sh SAMPLE PROFILE...: the sample's results are correct on each profile.
. "$ROOT/tests/strict/common.sh"
sample=$1
shift

# Only the bare profile may lack a required feature, and the program must name that feature.
run_if_supported() {
    last_command="$profile: $*"
    strictly "$profile" "$@" >"$out" 2>"$err" && return
    status=$?
    [ "$profile" = bare ] && { [ "$status" = 77 ] || [ "$status" = 1 ]; } &&
        cat "$out" "$err" | grep -Eq 'needs buffer device addresses|cannot serve as a storage image' ||
        fail_test "exit status $status"
    return 1
}

if has_standard_options "$sample"; then
    assert_success "$sample" --size 300 --output reference.$extension
fi
for profile; do
    if run_if_supported "$sample"; then
        assert_stdout_matches .
    fi
    if [ -e "$ROOT/samples/$sample/minimal.c" ] && run_if_supported "$sample-minimal"; then
        assert_stdout_matches .
    fi
    if has_standard_options "$sample" &&
        run_if_supported "$sample" --size 300 --output strict.$extension; then
        assert_files_equal strict.$extension reference.$extension
    fi
done

# Large inputs get larger workgroups and tiles, which must still fit.
if has_standard_options "$sample" && "$sample" --help | grep -q -e '^  --variant'; then
    size=$("$sample" --help | grep -q -e '--size WxH' && echo 2100 || echo 2100000)
    assert_success strictly small "$sample" --size "$size" --variant "$("$sample" --list-variants | tail -n 1)"
fi
