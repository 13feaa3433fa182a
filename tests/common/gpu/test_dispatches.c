// Dispatches: workgroup counts, and the validation of arguments.
#include "fixture.h"

#include "copy.comp.h"
#include "increment.comp.h"

static void dispatch_increment(gpu_buffer *values, uint32_t count) {
    increment_dispatch(make_pipeline(&increment_shader), (gpu_extent){count},
                       &(increment_args){values, count});
}

static void test_skips_empty_dispatch(void **) {
    gpu_buffer *empty = make_buffer("empty", nullptr, 0);
    dispatch_increment(empty, 0);
    assert_true(gpu_read(empty, nullptr, 0));
    assert_null(strstr(take_trace(), "dispatch"));
}

static void strict_folds_workgroups_into_rows(void **) {
    reopen_strict_gpu("");
    const struct {
        uint32_t count;
        const char *shape;
    } cases[] = {{1, " 1x1x1 "},
                 {128, " 1x1x1 "},
                 {129, " 2x1x1 "},
                 {65535 * 128, " 65535x1x1 "},
                 {65535 * 128 + 1, " 32768x2x1 "},
                 {16776961, " 43691x3x1 "}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const size_t size = (cases[i].count + 1) * sizeof(uint32_t);
        gpu_buffer *buffer = make_buffer("values", nullptr, size);
        dispatch_increment(buffer, cases[i].count);
        assert_contains(take_trace(), cases[i].shape);
        uint32_t *values = test_malloc(size);
        assert_true(gpu_read(buffer, values, size));
        uint32_t incremented_count = 0;
        while (incremented_count <= cases[i].count && values[incremented_count] == 1) {
            incremented_count++;
        }
        assert_int_equal(incremented_count, cases[i].count);
        test_free(values);
        gpu_free_buffer(buffer);
    }
}

static void strict_rejects_excess_workgroups(void **) {
    reopen_strict_gpu("");
    const struct {
        const gpu_shader *shader;
        gpu_extent extent;
        const char *message;
    } cases[] = {
        {&copy_shader, {65536}, "65536 workgroups in x, and the device allows 65535"},
        {&copy_shader, {65536}, "index.glsl"},
        {&copy_shader, {1, 1, 65536}, "65536 workgroups in z"},
        {&increment_shader, {UINT64_C(65536) * 128, 2}, "65536 workgroups in x"},
        {&increment_shader, {UINT64_MAX}, "exceed the 32-bit index"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gpu_buffer *buffer = make_buffer("word", nullptr, 4);
        const gpu_argument arguments[] = {
            {"source", buffer}, {"target", buffer}, {"values", buffer}};
        gpu_dispatch(make_pipeline(cases[i].shader),
                     &(gpu_dispatch_desc){cases[i].extent, .arguments = arguments,
                                          .argument_count = COUNT_OF(arguments)});
        assert_gpu_error(GPU_UNSUPPORTED, cases[i].message);
    }
}

static void test_reads_indirect_counts_at_offset(void **) {
    const uint32_t commands[] = {1, 2, 1, 1};
    gpu_buffer *groups = make_buffer("groups", commands, sizeof commands);
    gpu_buffer *values = make_buffer("values", nullptr, 4096);
    increment_dispatch_indirect(make_pipeline(&increment_shader), groups, 4,
                                &(increment_args){values, 1024});
    assert_int_equal(read_word(values, 255), 1);
    assert_int_equal(read_word(values, 256), 0);
}

static void test_rejects_invalid_indirect_offsets(void **) {
    const uint64_t offsets[] = {2, 8, 16, UINT64_MAX - 3};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        gpu_buffer *buffer = make_buffer("groups", nullptr, 16);
        increment_dispatch_indirect(make_pipeline(&increment_shader), buffer, offsets[i],
                                    &(increment_args){buffer});
        assert_gpu_error(GPU_FAILED,
                         "must be a multiple of 4 and leave 12 of the buffer's 16 bytes");
    }
}

static void test_names_omitted_resource(void **) {
    increment_dispatch_indirect(make_pipeline(&increment_shader), nullptr, 0,
                                &(increment_args){make_buffer("word", nullptr, 4)});
    assert_gpu_error(GPU_FAILED, "the buffer of workgroup counts must be set");

    copy_dispatch(make_pipeline(&copy_shader), (gpu_extent){1},
                  &(copy_args){.source = make_buffer("word", nullptr, 4)});
    assert_gpu_error(GPU_FAILED, "dispatch of copy: .target must be set");
}

static void test_rejects_pipeline_of_another_family(void **) {
    copy_dispatch(make_pipeline(&increment_shader), (gpu_extent){1}, &(copy_args){});
    assert_gpu_error(GPU_FAILED, "copy_dispatch was given a pipeline of increment");
}

static void strict_rejects_buffer_above_binding_limit(void **) {
    reopen_strict_gpu("maxStorageBufferRange=1023");
    gpu_buffer *fits = make_buffer("values", nullptr, 1020);
    dispatch_increment(fits, 1);
    assert_int_equal(read_word(fits, 0), 1);
    dispatch_increment(make_buffer("values", nullptr, 1021), 1); // which is padded to 1024
    assert_gpu_error(GPU_UNSUPPORTED, ".values has 1021 bytes, and the device binds at most 1023");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        TRACE_TEST(test_skips_empty_dispatch),
        TRACE_TEST(strict_folds_workgroups_into_rows),
        GPU_TEST(strict_rejects_excess_workgroups),
        GPU_TEST(test_reads_indirect_counts_at_offset),
        GPU_TEST(test_rejects_invalid_indirect_offsets),
        GPU_TEST(test_names_omitted_resource),
        GPU_TEST(test_rejects_pipeline_of_another_family),
        GPU_TEST(strict_rejects_buffer_above_binding_limit),
    };
    return RUN_TESTS(tests, argc, argv);
}
