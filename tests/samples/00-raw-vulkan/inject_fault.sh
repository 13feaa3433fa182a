. "$ROOT/tests/support/assert.sh"

# The sample has no validation option. The layer prints its findings, and the exit status stays 0.
export VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
assert_success 00-raw-vulkan
assert_stdout_equals 'doubled 1000 values: 0, 2 ... 1998'
assert_equal "$(list_directory "$1/common")" 'CMakeLists.txt cmake'

grep -v vkDestroyFence "$ROOT/samples/00-raw-vulkan/main.c" >"$1/src/main.c"
inject_fault "$1" twice.comp 'if (gl_GlobalInvocationID.x == 999) values[999] = 7;'
assert_exit_status 1 00-raw-vulkan
assert_stdout_matches 'index 999: expected 1998, got 7'
assert_stdout_matches 'VkFence .* has not been destroyed'
