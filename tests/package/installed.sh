# The installed package and its archive, moved away from the build directory.
. "$ROOT/tests/package/host.sh"

assert_success cmake --install "$BIN" --prefix "$WORK/first"
assert_success cpack --config "$BIN/CPackConfig.cmake" -B "$WORK/archive"
tar xzf archive/vkladder-*.tar.gz
prefix="$WORK/moved é"
mv vkladder-* "$prefix"
assert_success diff -r first "$prefix"
rm -r first archive
assert_exit_status 1 grep -rlF -e "$ROOT" -e "$BIN" "$prefix/lib/cmake" "$prefix/include"

build_and_run_host -DCMAKE_PREFIX_PATH="$prefix"

# Each installed header is self-contained, in both languages.
for header in "$prefix"/include/vkladder/*.h; do
    printf '#include "%s"\nint variable;\n' "$header" >header.c
    assert_success cc -std=c11 -pedantic-errors -fsyntax-only header.c
    assert_success c++ -std=c++11 -pedantic-errors -fsyntax-only -x c++ header.c
done

PATH=$prefix/bin:$PATH
for sample in $(list_directory "$ROOT/samples"); do
    [ -x "$prefix/bin/$sample" ] || fail_test "$sample was not installed"
done
assert_success 01-hello-compute

# The tools load the prefix's layer, and analyze a program that was built against the package.
assert_success env VK_LOADER_DEBUG=layer "$prefix/bin/vkladder-sanitize" host/build/c11/scale
assert_stdout_equals '10 20 30'
assert_stderr_matches 'moved é/.*lib/vkladder/.*analyzer_layer'
assert_stderr_matches '^vkladder-sanitize: 0 findings$'
assert_success "$prefix/bin/vkladder-profile" --json profile.json host/build/c11/scale
assert_success jq -se 'any(.[]; (.file | endswith("scale.comp")) and .global_requests > 0)' profile.json

# The programs that compile GLSL read it from the prefix, although the checkout exists.
shaders=$prefix/share/vkladder/shaders
echo 'layout(local_size_x = 77) in;' >"$shaders/lib/only_installed.glsl"
printf '#version 460\n#extension GL_GOOGLE_include_directive : require\n#include "only_installed.glsl"\nvoid main() {}\n' >user.comp
ln -s "$prefix/bin/09-reflection" link
assert_success ./link user.comp
assert_stdout_matches 77

echo 'not GLSL' >>"$shaders/08-shader-toy/sunset.comp"
assert_exit_status 2 08-shader-toy --input sunset --size 16x16 --output toy.png
assert_stderr_matches "moved é/.*sunset.comp"

assert_exit_status 1 10-puzzles 1
cp "$shaders/10-puzzles/solutions/01-map.comp" "$shaders/10-puzzles"
assert_success 10-puzzles 1
