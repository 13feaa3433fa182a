# valid_spirv.sh INSTRUMENT_FILE GLSLANG: every shipped shader, and one with an array of images, is valid
# SPIR-V after either instrumentation.
. "$ROOT/tests/support/assert.sh"
instrument_file=$1 glslang=$2

validate_instrumented() {
    "$instrument_file" "$1" <"$2" | spirv-val --target-env vulkan1.2 --scalar-block-layout -
}

# The native work graph has no compute entry point.
find "$BIN/common" "$BIN/samples" -path '*.shaders/*.spv' ! -path '*native*' >binaries
assert_success test "$(wc -l <binaries)" -gt 50
assert_success "$glslang" --target-env vulkan1.2 -o image_array.spv \
    "$ROOT/tests/common/analyzer/shaders/image_array.comp"
echo image_array.spv >>binaries
while read -r binary; do
    assert_success validate_instrumented sanitize "$binary"
    assert_success validate_instrumented profile "$binary"
done <binaries
