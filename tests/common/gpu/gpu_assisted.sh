# A correct program passes in the validation layer's GPU-assisted mode, in which newer layers warn
# that they adjust their settings to the device. Old and new layers read different variables.
. "$ROOT/tests/support/assert.sh"

if grep -qs gpuav_enable "${VK_LAYER_PATH-}/VkLayer_khronos_validation.json"; then
    export VK_KHRONOS_VALIDATION_GPUAV_ENABLE=1
else
    export VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_GPU_ASSISTED_EXT
fi
assert_success 01-hello-compute
assert_stdout_matches 'doubled 1000 values'
