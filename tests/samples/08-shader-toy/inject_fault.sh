. "$ROOT/tests/support/assert.sh"
sed 's|% 256) / 255|% 256) / (pixel == resolution - 1 ? 510 : 255)|' "$1/shaders/test_card.comp" >faulty.comp
mv faulty.comp "$1/shaders/test_card.comp"
build_project "$1"

assert_exit_status 1 "$1/build/08-shader-toy" --size 20x10
assert_stderr_matches 'wrong result at index 199: expected #[0-9a-f]{8}, got #'

# The same copy shows that GLFW is optional.
assert_success cmake -S "$1" -B "$1/build" -DCMAKE_DISABLE_FIND_PACKAGE_glfw3=ON
assert_stdout_matches 'No windows: .*libglfw3-dev'
build_project "$1"
assert_exit_status 77 "$1/build/08-shader-toy" --input flame
assert_stderr_matches 'built without GLFW'
assert_success "$1/build/08-shader-toy" --size 16 --output sunset.png
