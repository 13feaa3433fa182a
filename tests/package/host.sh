. "$ROOT/tests/support/assert.sh"

# Builds host/ with these CMake options, and runs its programs under the validation layer.
build_and_run_host() {
    cp -R "$ROOT/tests/package/host" .
    assert_success cmake -S host -B host/build -DEXAMPLE_DIRECTORY="$ROOT/tests/docs/examples" \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
    assert_success cmake --build host/build
    for program in with-loader with-volk; do
        assert_success env VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation "host/build/$program"
        assert_stdout_equals 'scanned and sorted'
    done
    assert_success env VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation host/build/with-loader bare
    assert_stdout_equals scanned

    assert_success host/build/c11/scale
    assert_stdout_equals '10 20 30'
    assert_success host/build/c11/running_sums
    assert_stdout_equals '0.5 1.5 3.5'
    assert_success host/build/c11/depth_order
    assert_stdout_equals '1 2 0'

    # The package does not raise its user's C standard, or put GLSL on the C include path.
    assert_success jq -r '.[] | select(.file | endswith("/running_sums.c")).command' \
        host/build/compile_commands.json
    assert_stdout_matches ' -std=c11 '
    ! grep -q shaders/lib "$out" || fail_test "shaders/lib is on the C include path"
}
