# An exported sample builds and passes its check after the checkout is deleted.
. "$ROOT/tests/support/assert.sh"
sample=$1

mkdir "a checkout"
(cd "$ROOT" && cp -R run LICENSE .clang-format common samples shaders "$WORK/a checkout")
assert_success "a checkout/run" new "${sample%%-*}" "mon projet é"
if [ -e "$ROOT/samples/$sample/minimal.c" ]; then
    assert_success "a checkout/run" new "${sample#*-}" minimal --minimal
fi
rm -r "a checkout"

for project in "mon projet é" minimal; do
    [ -e "$project" ] || continue
    build_project "$project"
    assert_success ctest --test-dir "$project/build" --no-tests=error
    assert_stdout_matches 'check \.+ +Passed'
    assert_files_equal "$project/LICENSE" "$ROOT/LICENSE"

    # It holds no library source that it does not compile, apart from a fallback and the probe.
    for source in $(cd "$project/common" && find . -name '*.c' ! -name no_window.c ! -path './cmake/*'); do
        [ -n "$(find "$project/build/common/${source%/*}" -name "${source##*/}.o")" ] ||
            fail_test "$project does not use common/$source"
    done
done
assert_files_equal "mon projet é/src/main.c" "$ROOT/samples/$sample/main.c"
