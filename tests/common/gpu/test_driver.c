// The Vulkan calls that the helper makes, and its response when one fails. The strict layer counts
// the calls and injects the failures.
#include "fixture.h"

#include "increment.comp.h"

// The number of batches that the helper keeps in flight.
constexpr uint64_t BATCH_COUNT = 3;

// Returns the number of calls to a Vulkan function since the process started.
static uint64_t get_call_count(const char *function) {
    return get_strict_control()->get_call_count(function);
}

// Uses every type of object. Returns the word that it read back, which is 1, or 0 if the read
// failed.
static uint32_t run_small_program() {
    gpu_buffer *buffer = make_buffer("word", &(uint32_t){0}, 4);
    gpu_timer *timer = gpu_make_timer(gpu);
    gpu_make_image(gpu, &(gpu_image_desc){1, 1});
    gpu_make_sampler(gpu, &(gpu_sampler_desc){});
    gpu_start_timer(timer);
    increment_dispatch(make_pipeline(&increment_shader), (gpu_extent){1},
                       &(increment_args){buffer, 1});
    gpu_submit(gpu);
    uint32_t word = 0;
    const bool read = gpu_read(buffer, &word, sizeof word);
    assert_int_equal(read, word);
    return word;
}

static void test_reports_failure_of_each_call(void **) {
    strict_control *control = get_strict_control();
    const uint64_t initial_call_count = control->call_count;
    assert_int_equal(run_small_program(), 1);
    const uint64_t call_count = control->call_count - initial_call_count;
    assert_true(call_count > 30);
    reopen_gpu((gpu_desc){});
    for (uint64_t call = 1; call <= call_count; call++) {
        control->failing_call = control->call_count + call;
        assert_int_equal(run_small_program(), 0);
        assert_int_equal(control->call_count, control->failing_call); // no call follows the failure
        assert_contains(gpu_get_error(gpu), control->failed_function);
        assert_gpu_error(GPU_FAILED, control->failed_result);
    }
}

static void test_flushes_and_invalidates_staging_memory(void **) {
    const uint64_t flush_count = get_call_count("vkFlushMappedMemoryRanges");
    const uint64_t invalidate_count = get_call_count("vkInvalidateMappedMemoryRanges");
    gpu_buffer *buffer = make_buffer("word", &(uint32_t){9}, 4);
    assert_true(gpu_wait(gpu));
    assert_int_equal(get_call_count("vkFlushMappedMemoryRanges"), flush_count + 1);
    assert_int_equal(read_word(buffer, 0), 9);
    assert_int_equal(get_call_count("vkInvalidateMappedMemoryRanges"), invalidate_count + 1);
}

static void test_reuses_descriptor_pools(void **) {
    constexpr uint32_t BUFFER_COUNT = 100;
    gpu_buffer *buffers[BUFFER_COUNT];
    uint32_t expected[BUFFER_COUNT] = {};
    const uint64_t submit_count = get_call_count("vkQueueSubmit");
    const uint64_t reset_count = get_call_count("vkResetDescriptorPool");
    const uint64_t pool_count = get_call_count("vkCreateDescriptorPool");
    const uint64_t allocation_count = get_call_count("vkAllocateMemory");

    gpu_pipeline *pipeline = make_pipeline(&increment_shader);
    for (uint32_t i = 0; i < BUFFER_COUNT; i++) {
        buffers[i] = make_buffer(nullptr, nullptr, 4);
    }
    for (int i = 0; i < 5000; i++) {
        const uint32_t index = get_random_word() % BUFFER_COUNT;
        increment_dispatch(pipeline, (gpu_extent){1}, &(increment_args){buffers[index], 1});
        expected[index]++;
    }
    assert_true(get_call_count("vkQueueSubmit") - submit_count > BATCH_COUNT);
    for (uint32_t i = 0; i < BUFFER_COUNT; i++) {
        assert_int_equal(read_word(buffers[i], 0), expected[i]);
    }
    assert_int_equal(get_call_count("vkResetDescriptorPool") - reset_count,
                     get_call_count("vkQueueSubmit") - submit_count);
    assert_in_range(get_call_count("vkCreateDescriptorPool") - pool_count, 1, BATCH_COUNT);
    assert_in_range(get_call_count("vkAllocateMemory") - allocation_count, BUFFER_COUNT,
                    BUFFER_COUNT + BATCH_COUNT);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(test_reports_failure_of_each_call),
        GPU_TEST(test_flushes_and_invalidates_staging_memory),
        GPU_TEST(test_reuses_descriptor_pools),
    };
    return RUN_TESTS(tests, argc, argv);
}
