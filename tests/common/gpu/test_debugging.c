// Printing from shaders, names in messages, and the compiler's statistics.
#include "fixture.h"

#include "increment.comp.h"
#include "print_values.comp.h"

#include <string.h>

// Runs the shader on 0.5, 1.5, ..., and returns its output on standard error.
static const char *run_print_values(uint32_t count) {
    static float values[1000];
    for (uint32_t i = 0; i < count; i++) {
        values[i] = (float)i + 0.5f;
    }
    begin_stderr_capture();
    gpu_buffer *buffer = make_buffer("values", values, sizeof values);
    print_values_dispatch(make_pipeline(&print_values_shader), (gpu_extent){count},
                          &(print_values_args){buffer});
    const bool read = gpu_read(buffer, values, sizeof values);
    const char *text = end_stderr_capture();
    assert_true(read && values[0] == 1.5f);
    return text;
}

static void test_shader_printf_requires_print_option(void **) {
    assert_string_equal(run_print_values(1), "");
    reopen_gpu((gpu_desc){.print = true});
    assert_string_equal(run_print_values(1), "value 0 | is 0.5\n");
    assert_contains(run_print_values(1000), "truncated"); // which is not an error
    const char *text = run_print_values(10);
    assert_contains(text, "value 1 | is 1.5\n");
    assert_contains(text, "value 9 | is 9.5\n");
}

static void test_validation_names_dispatch_and_buffer(void **) {
    reopen_gpu((gpu_desc){.validate = true});
    gpu_buffer *buffer = make_buffer("my_counts", nullptr, 16);
    gpu_pipeline *pipeline = make_pipeline(&increment_shader);
    vkCmdFillBuffer(gpu_begin_raw(gpu), gpu_buffer_handle(buffer), 0, 16, 0); // without a barrier
    increment_dispatch(pipeline, (gpu_extent){1}, &(increment_args){buffer, 1});
    assert_contains(gpu_get_error(gpu), "my_counts");
    assert_gpu_error(GPU_FAILED, "increment");
}

static void test_validation_names_image(void **) {
    reopen_gpu((gpu_desc){.validate = true});
    gpu_image *image = gpu_make_image(gpu, &(gpu_image_desc){1, 1, .name = "my_image"});
    const VkImageSubresourceRange second_level = {VK_IMAGE_ASPECT_COLOR_BIT, 1, 1, 0, 1};
    VkCommandBuffer commands = gpu_begin_raw(gpu);
    vkCmdClearColorImage(commands, gpu_image_handle(image), VK_IMAGE_LAYOUT_GENERAL,
                         &(VkClearColorValue){}, 1, &second_level);
    assert_gpu_error(GPU_FAILED, "my_image");
}

static void strict_labels_dispatch_with_shader_name(void **) {
    reopen_strict_gpu("");
    increment_dispatch(make_pipeline(&increment_shader), (gpu_extent){1},
                       &(increment_args){make_buffer(nullptr, nullptr, 4), 1});
    assert_string_equal(get_strict_control()->last_label, "increment");
}

// The device reports these two statistics for the pipeline, and a third that the helper must
// ignore.
static gpu_pipeline *make_pipeline_with_statistics(uint64_t register_count, uint64_t code_size) {
    uint64_t *values = get_strict_control()->statistic_values;
    values[0] = register_count;
    values[1] = code_size;
    values[2] = 999;
    return make_pipeline(&increment_shader);
}

static void strict_reports_statistics_of_largest_dispatched_pipeline(void **) {
    static const char *const names_by_driver[][STRICT_STATISTIC_COUNT] = {
        {"Register Count", "Binary Size", "Stack Size"}, {"VGPRs", "Code size", "Spilled VGPRs"}};
    reopen_strict_gpu("pipelineExecutableInfo=1");
    reopen_gpu((gpu_desc){.statistics = true});
    const increment_args args = {make_buffer(nullptr, nullptr, 4), 1};
    for (size_t i = 0; i < COUNT_OF(names_by_driver); i++) {
        memcpy(get_strict_control()->statistic_names, names_by_driver[i],
               sizeof names_by_driver[i]);
        increment_dispatch(make_pipeline_with_statistics(48, 2000), (gpu_extent){1}, &args);
        increment_dispatch(make_pipeline_with_statistics(64, 100), (gpu_extent){1}, &args);
        make_pipeline_with_statistics(255, 9000); // never dispatched
        const gpu_statistics statistics = gpu_take_statistics(gpu);
        assert_int_equal(statistics.registers, 48);
        assert_int_equal(statistics.code_size, 2000);
        assert_int_equal(gpu_take_statistics(gpu).code_size, 0);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(test_shader_printf_requires_print_option),
        GPU_TEST(test_validation_names_dispatch_and_buffer),
        GPU_TEST(test_validation_names_image),
        GPU_TEST(strict_labels_dispatch_with_shader_name),
        GPU_TEST(strict_reports_statistics_of_largest_dispatched_pipeline),
    };
    return RUN_TESTS(tests, argc, argv);
}
