// Timers. No assertion depends on the device's speed.
#include "fixture.h"
#include "internal.h"

#include "increment.comp.h"

#include <math.h>

static void test_timestamps_wrap_at_valid_bits(void **) {
    assert_int_equal(gpu_ticks_between((UINT64_C(1) << 36) - 10, 5, 36), 15);
    assert_int_equal(gpu_ticks_between(UINT64_MAX - 9, 5, 64), 15);
    assert_int_equal(gpu_ticks_between(5, UINT64_C(1) << 40, 64), (UINT64_C(1) << 40) - 5);
}

static void test_timers_nest_span_submissions_and_restart(void **) {
    if (!get_device_limits()->timestampComputeAndGraphics) {
        skip();
    }
    constexpr uint32_t COUNT = 1 << 20;
    gpu_pipeline *pipeline = make_pipeline(&increment_shader);
    const increment_args args = {make_buffer("values", nullptr, COUNT * sizeof(uint32_t)), COUNT};
    gpu_timer *outer = gpu_make_timer(gpu);
    gpu_timer *inner = gpu_make_timer(gpu);
    for (int round = 0; round < 3; round++) {
        gpu_start_timer(outer);
        increment_dispatch(pipeline, (gpu_extent){COUNT}, &args);
        gpu_start_timer(inner);
        increment_dispatch(pipeline, (gpu_extent){COUNT}, &args);
        gpu_submit(gpu);
        gpu_stop_timer(inner);
        gpu_stop_timer(outer);
        if (round > 0) { // the first round's result is never read
            const double seconds = gpu_read_timer(inner);
            assert_true(seconds > 0 && seconds < gpu_read_timer(outer));
            assert_true(gpu_read_timer(inner) == seconds);
        }
    }
}

static void strict_returns_nan_without_timestamps(void **) {
    reopen_strict_gpu("timestampValidBits=0");
    gpu_timer *timer = gpu_make_timer(gpu);
    gpu_start_timer(timer);
    gpu_stop_timer(timer);
    assert_true(isnan(gpu_read_timer(timer)));
    assert_int_equal(gpu_get_status(gpu), GPU_OK);
}

static void test_rejects_calls_out_of_order(void **) {
    gpu_stop_timer(gpu_make_timer(gpu));
    assert_gpu_error(GPU_FAILED, "call gpu_start_timer first");
    gpu_timer *timer = gpu_make_timer(gpu);
    gpu_start_timer(timer);
    assert_true(isnan(gpu_read_timer(timer)));
    assert_gpu_error(GPU_FAILED, "start and stop the timer first");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_timestamps_wrap_at_valid_bits),
        GPU_TEST(test_timers_nest_span_submissions_and_restart),
        GPU_TEST(strict_returns_nan_without_timestamps),
        GPU_TEST(test_rejects_calls_out_of_order),
    };
    return RUN_TESTS(tests, argc, argv);
}
