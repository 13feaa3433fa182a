// Invalid arguments and indices: each gives an error that names the parameter, or has no effect.
#include "fixture.h"

#include "increment.comp.h"
#include "unguarded.comp.h"

static gpu_image *make_image() {
    return gpu_make_image(gpu, &(gpu_image_desc){1, 1});
}

static void test_null_descriptor_means_defaults(void **) {
    assert_non_null(gpu_make_sampler(gpu, nullptr));
    gpu_buffer *empty = gpu_make_buffer(gpu, nullptr);
    assert_non_null(empty);
    assert_int_equal(gpu_buffer_size(empty), 0);
    gpu_write(empty, nullptr, 0);

    assert_null(gpu_make_image(gpu, nullptr));
    assert_gpu_error(GPU_UNSUPPORTED, "is 0x0");
    assert_null(gpu_make_pipeline(gpu, nullptr));
    assert_gpu_error(GPU_FAILED, "gpu_make_pipeline: .shader is NULL");
    assert_null(gpu_wrap_buffer(gpu, nullptr));
    assert_gpu_error(GPU_FAILED, "gpu_wrap_buffer: .handle");
    increment_dispatch(make_pipeline(&increment_shader), (gpu_extent){1}, nullptr);
    assert_gpu_error(GPU_FAILED, "must be set, since the shader uses it");
}

static void test_rejects_null_pointers(void **) {
    gpu_write(make_buffer("words", nullptr, 32), nullptr, 32);
    assert_gpu_error(GPU_FAILED, "gpu_write: data is NULL");
    assert_false(gpu_read(make_buffer("words", nullptr, 32), nullptr, 32));
    assert_gpu_error(GPU_FAILED, "gpu_read: data is NULL");
    gpu_write_image(make_image(), nullptr, 4);
    assert_gpu_error(GPU_FAILED, "gpu_write_image: data is NULL");
    assert_false(gpu_read_image(make_image(), nullptr, 4));
    assert_gpu_error(GPU_FAILED, "gpu_read_image: data is NULL");
    gpu_copy(make_buffer("words", nullptr, 32), nullptr, 4);
    assert_gpu_error(GPU_FAILED, "gpu_copy: from is NULL");
    gpu_copy(nullptr, make_buffer("words", nullptr, 32), 4);
    assert_gpu_error(GPU_FAILED, "gpu_copy: to is NULL");
    gpu_dispatch(make_pipeline(&increment_shader), nullptr);
    assert_gpu_error(GPU_FAILED, "gpu_dispatch: desc is NULL");
    assert_null(gpu_missing(gpu, nullptr));
    assert_gpu_error(GPU_FAILED, "gpu_missing: shader is NULL");
    assert_null(gpu_best_build(gpu, nullptr));
    assert_gpu_error(GPU_FAILED, "gpu_best_build: builds is NULL");
    assert_null(gpu_make_read_callback(gpu, nullptr, nullptr));
    assert_gpu_error(GPU_FAILED, "gpu_make_read_callback: function is NULL");

    gpu_close(gpu);
    gpu = gpu_adopt(nullptr);
    assert_gpu_error(GPU_FAILED, "gpu_adopt: desc is NULL");
}

// NOLINTBEGIN(clang-analyzer-optin.core.EnumCastOutOfRange)
static void test_rejects_invalid_sampler_enums(void **) {
    assert_null(gpu_make_sampler(gpu, &(gpu_sampler_desc){.filter = 7}));
    assert_gpu_error(GPU_FAILED, ".filter (7)");
    assert_null(gpu_make_sampler(gpu, &(gpu_sampler_desc){.address_mode = 8}));
    assert_gpu_error(GPU_FAILED, ".address_mode (8)");
    assert_null(gpu_make_sampler(gpu, &(gpu_sampler_desc){.border = 9}));
    assert_gpu_error(GPU_FAILED, ".border (9)");
}
// NOLINTEND(clang-analyzer-optin.core.EnumCastOutOfRange)

// Two ranges of one VkBuffer are certain to be adjacent in memory.
static void test_out_of_bounds_store_changes_no_other_buffer(void **) {
    constexpr VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    uint32_t words[2048] = {};
    gpu_buffer *whole = make_buffer("whole", words, sizeof words);
    gpu_buffer *start =
        gpu_wrap_buffer(gpu, &(gpu_wrap_desc){gpu_buffer_handle(whole), usage, 256});
    gpu_buffer *separate = make_buffer("separate", nullptr, 32);
    gpu_buffer *next = make_buffer("next", words, sizeof words);
    gpu_pipeline *pipeline = make_pipeline(&unguarded_shader);
    unguarded_dispatch(pipeline, (gpu_extent){1 << 20}, &(unguarded_args){separate});
    assert_int_equal(read_word(separate, 7), 7);
    assert_true(gpu_read(next, words, sizeof words));
    assert_memory_equal(words, (uint32_t[2048]){}, sizeof words);

    unguarded_dispatch(pipeline, (gpu_extent){2048}, &(unguarded_args){start});
    gpu_begin_raw(gpu);
    gpu_end_raw(gpu);
    assert_int_equal(read_word(whole, 63), 7);
    assert_int_equal(read_word(whole, 1024), 0);
}

static void test_rejects_index_beyond_32_bits(void **) {
    gpu_pipeline *pipeline = make_pipeline(&increment_shader);
    const uint64_t row_length = (uint64_t)get_device_limits()->maxComputeWorkGroupCount[0] *
                                increment_shader.workgroup_size[0];
    increment_dispatch(pipeline, (gpu_extent){row_length + (UINT64_C(1) << 32)},
                       &(increment_args){make_buffer("words", nullptr, 4)});
    assert_gpu_error(GPU_UNSUPPORTED, "exceed the 32-bit index of index.glsl");
}

static void count_call(void *call_count) {
    ++*(int *)call_count;
    read_word(make_buffer("nested", nullptr, 4), 0);
}

static void fail_context(void *) {
    gpu_fail(gpu, GPU_FAILED, "found on the GPU");
}

static void test_callbacks_run_before_reads_and_close(void **) {
    int call_count = 0;
    uint32_t word;
    gpu_callback *callback = gpu_make_read_callback(gpu, count_call, &call_count);
    read_word(make_buffer("word", nullptr, 4), 0);
    assert_true(gpu_read_image(make_image(), &word, sizeof word));
    assert_int_equal(call_count, 2);
    gpu_free_callback(callback);
    read_word(make_buffer("word", nullptr, 4), 0);
    assert_int_equal(call_count, 2);

    gpu_make_read_callback(gpu, fail_context, nullptr);
    assert_false(gpu_read(make_buffer("word", nullptr, 4), &word, sizeof word));
    assert_gpu_error(GPU_FAILED, "found on the GPU");
    gpu_make_read_callback(gpu, fail_context, nullptr);
    assert_false(gpu_close(gpu));
    gpu = gpu_open(nullptr);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(test_null_descriptor_means_defaults),
        GPU_TEST(test_rejects_null_pointers),
        GPU_TEST(test_rejects_invalid_sampler_enums),
        GPU_TEST(test_out_of_bounds_store_changes_no_other_buffer),
        GPU_TEST(test_rejects_index_beyond_32_bits),
        GPU_TEST(test_callbacks_run_before_reads_and_close),
    };
    return RUN_TESTS(tests, argc, argv);
}
