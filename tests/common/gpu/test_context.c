// Opening a context, and sticky errors.
#define _POSIX_C_SOURCE 200809L // setenv, strdup

#include "fixture.h"

#include "increment.comp.h"

#include <math.h>
#include <stdlib.h>

// The variable has this value only while the context opens.
static void reopen_with_variable(const char *variable, const char *value, gpu_desc desc) {
    const char *current = getenv(variable);
    char *previous_value = current ? strdup(current) : nullptr;
    setenv(variable, value, true);
    reopen_gpu(desc);
    if (previous_value) {
        setenv(variable, previous_value, true);
    } else {
        unsetenv(variable);
    }
    free(previous_value);
}

static void test_unknown_device_error_lists_devices(void **) {
    const VkPhysicalDeviceProperties device = gpu_get_info(gpu)->properties;
    char list[2048] = "";
    FILE *file = fmemopen(list, sizeof list - 1, "w");
    assert_true(gpu_list_devices(file));
    fclose(file);
    assert_contains(list, device.deviceName);
    list[strlen(list) - 1] = 0; // messages have no final newline

    reopen_gpu((gpu_desc){.device = "99"});
    assert_contains(gpu_get_error(gpu), list);
    assert_gpu_error(GPU_NO_SUCH_DEVICE, "no device matches \"99\"");
}

static void test_desc_overrides_environment(void **) {
    const VkPhysicalDeviceProperties device = gpu_get_info(gpu)->properties;
    reopen_with_variable("GPU_DEVICE", "no-such-device", (gpu_desc){});
    assert_gpu_error(GPU_NO_SUCH_DEVICE, "no-such-device");
    reopen_with_variable("GPU_DEVICE", "no-such-device", (gpu_desc){.device = device.deviceName});
    assert_string_equal(gpu_get_info(gpu)->properties.deviceName, device.deviceName);
}

static void test_reports_missing_driver(void **) {
    const char *variable = getenv("VK_DRIVER_FILES") ? "VK_DRIVER_FILES" : "VK_ICD_FILENAMES";
    reopen_with_variable(variable, "no-such-driver.json", (gpu_desc){});
    assert_gpu_error(GPU_FAILED, "No Vulkan driver was found. Install");
}

static void test_reports_missing_validation_layer(void **) {
    reopen_with_variable("VK_LAYER_PATH", "no-such-directory", (gpu_desc){.validate = true});
    assert_gpu_error(GPU_FAILED, "The validation layer is missing");
}

static void test_environment_enables_validation(void **) {
    reopen_with_variable("GPU_VALIDATE", "1", (gpu_desc){});
    gpu_buffer *buffer = make_buffer("word", nullptr, 4);
    vkCmdFillBuffer(gpu_begin_raw(gpu), gpu_buffer_handle(buffer), 0, 3, 0); // size must be 4 * N
    assert_gpu_error(GPU_FAILED, "validation: ");
}

static void test_enables_extra_extensions_and_features(void **) {
    if (!is_lavapipe()) {
        skip();
    }
    VkPhysicalDeviceCustomBorderColorFeaturesEXT feature = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_CUSTOM_BORDER_COLOR_FEATURES_EXT,
        .customBorderColors = VK_TRUE};
    reopen_gpu((gpu_desc){.validate = true,
                          .instance_extensions = (const char *[]){"VK_KHR_surface", nullptr},
                          .device_extensions = (const char *[]){"VK_EXT_custom_border_color",
                                                                "VK_KHR_swapchain", nullptr},
                          .features = (VkBaseOutStructure *)&feature});
    VkDevice device = gpu_get_info(gpu)->device;
    assert_non_null(vkGetDeviceProcAddr(device, "vkCreateSwapchainKHR"));

    // Validation accepts this sampler only if the feature is enabled.
    const VkSamplerCreateInfo create = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .pNext =
            &(VkSamplerCustomBorderColorCreateInfoEXT){
                .sType = VK_STRUCTURE_TYPE_SAMPLER_CUSTOM_BORDER_COLOR_CREATE_INFO_EXT,
                .format = VK_FORMAT_R8G8B8A8_UNORM},
        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
        .borderColor = VK_BORDER_COLOR_FLOAT_CUSTOM_EXT};
    VkSampler sampler = VK_NULL_HANDLE;
    assert_int_equal(vkCreateSampler(device, &create, nullptr, &sampler), VK_SUCCESS);
    vkDestroySampler(device, sampler, nullptr);
    assert_string_equal(gpu_get_error(gpu), "");
}

static void test_reports_missing_extensions(void **) {
    const char *const names[] = {"VK_EXT_nonexistent", nullptr};
    reopen_gpu((gpu_desc){.instance_extensions = names});
    assert_gpu_error(GPU_UNSUPPORTED, "the extension VK_EXT_nonexistent is not available");
    reopen_gpu((gpu_desc){.device_extensions = names});
    assert_gpu_error(GPU_UNSUPPORTED, "the extension VK_EXT_nonexistent is not available");
}

// Calls every function that takes an object. Each must fail without writing to the caller's memory.
static void assert_operations_fail(gpu_buffer *buffer, gpu_image *image, gpu_pipeline *pipeline,
                                   gpu_timer *timer) {
    uint32_t word = 7;
    gpu_start_timer(timer);
    gpu_write(buffer, &word, sizeof word);
    gpu_fill(buffer, 1);
    gpu_copy(buffer, buffer, 1000);
    gpu_write_image(image, &word, sizeof word);
    increment_dispatch(pipeline, gpu_workgroups(pipeline, 1), &(increment_args){buffer, 1});
    gpu_barrier(gpu);
    gpu_stop_timer(timer);
    gpu_submit(gpu);
    assert_null(gpu_begin_raw(gpu));
    gpu_end_raw(gpu);
    assert_false(gpu_wait(gpu));
    assert_false(gpu_read(buffer, &word, sizeof word));
    assert_false(gpu_read(buffer, &word, 0));
    assert_false(gpu_read_image(image, &word, sizeof word));
    assert_true(isnan(gpu_read_timer(timer)));
    assert_int_equal(word, 7);
    gpu_free_buffer(buffer);
    gpu_free_image(image);
    gpu_free_pipeline(pipeline);
    gpu_free_timer(timer);
}

static void assert_creation_fails() {
    assert_null(make_buffer("late", nullptr, 4));
    assert_null(gpu_make_image(gpu, &(gpu_image_desc){1, 1}));
    assert_null(gpu_make_sampler(gpu, &(gpu_sampler_desc){}));
    assert_null(make_pipeline(&increment_shader));
    assert_null(gpu_make_timer(gpu));
    assert_int_equal(gpu_subgroup_size(gpu), 0);
    assert_operations_fail(nullptr, nullptr, nullptr, nullptr);
}

static void test_first_error_is_sticky(void **) {
    gpu_buffer *buffer = make_buffer("word", nullptr, 4);
    gpu_image *image = gpu_make_image(gpu, &(gpu_image_desc){1, 1});
    gpu_pipeline *pipeline = make_pipeline(&increment_shader);
    gpu_timer *timer = gpu_make_timer(gpu);
    gpu_submit(gpu);
    take_trace();
    assert_string_equal(gpu_get_error(gpu), "");

    assert_false(gpu_fail(gpu, GPU_UNSUPPORTED, "error %d", 1));
    assert_operations_fail(buffer, image, pipeline, timer);
    assert_creation_fails();
    assert_string_equal(take_trace(), "");
    assert_string_equal(gpu_get_error(gpu), "error 1");
    assert_int_equal(gpu_get_status(gpu), GPU_UNSUPPORTED);
    assert_false(gpu_close(gpu));
    gpu = gpu_open(nullptr);
}

static void test_failed_context_ignores_calls(void **) {
    reopen_gpu((gpu_desc){.device = "99"});
    assert_creation_fails();
    assert_false(gpu_close(gpu));
    gpu = nullptr;
    assert_creation_fails();
    assert_gpu_error(GPU_FAILED, "out of memory");
}

static void test_frees_objects_in_use_in_any_order(void **) {
    gpu_buffer *buffers[6];
    gpu_pipeline *pipeline = make_pipeline(&increment_shader);
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        buffers[i] = make_buffer(nullptr, nullptr, 4);
        increment_dispatch(pipeline, (gpu_extent){1}, &(increment_args){buffers[i], 1});
    }
    gpu_free_pipeline(pipeline); // the oldest
    gpu_free_buffer(buffers[5]); // the newest
    gpu_free_buffer(buffers[2]);
    gpu_free_buffer(buffers[3]);
    assert_int_equal(read_word(buffers[4], 0), 1);
}

static void test_rejects_objects_of_another_context(void **) {
    gpu_context *other = gpu_open(&(gpu_desc){.quiet = true});
    gpu_buffer *foreign =
        gpu_make_buffer(other, &(gpu_buffer_desc){16, (uint32_t[4]){5}, "foreign"});

    increment_dispatch(make_pipeline(&increment_shader), (gpu_extent){1},
                       &(increment_args){foreign, 1});
    assert_gpu_error(GPU_FAILED, ".values belongs to another context");
    increment_dispatch_indirect(make_pipeline(&increment_shader), foreign, 0,
                                &(increment_args){make_buffer("own", nullptr, 4), 1});
    assert_gpu_error(GPU_FAILED, ".indirect belongs to another context");
    gpu_copy(make_buffer("own", nullptr, 4), foreign, 4);
    assert_gpu_error(GPU_FAILED, "gpu_copy: foreign belongs to another context");

    assert_int_equal(read_word(foreign, 0), 5);
    assert_true(gpu_close(other));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(test_unknown_device_error_lists_devices),
        GPU_TEST(test_desc_overrides_environment),
        GPU_TEST(test_reports_missing_driver),
        GPU_TEST(test_reports_missing_validation_layer),
        GPU_TEST(test_environment_enables_validation),
        GPU_TEST(test_enables_extra_extensions_and_features),
        GPU_TEST(test_reports_missing_extensions),
        TRACE_TEST(test_first_error_is_sticky),
        GPU_TEST(test_failed_context_ignores_calls),
        GPU_TEST(test_frees_objects_in_use_in_any_order),
        GPU_TEST(test_rejects_objects_of_another_context),
    };
    return RUN_TESTS(tests, argc, argv);
}
