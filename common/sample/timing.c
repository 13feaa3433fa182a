// How a run is timed. A benchmark first keeps the GPU busy until its clock has risen from idle, and
// then takes the median of several rounds. A round is as many runs back to back as fill two
// milliseconds, so that the timestamps' overhead is negligible.
#include "sample.h"

#include <stdlib.h>
#include <time.h>

constexpr double WARM_UP_SECONDS = 0.5;
constexpr double MIN_ROUND_SECONDS = 0.002;
constexpr double TIME_BUDGET_SECONDS = 1; // slow variants get fewer rounds
constexpr uint32_t MIN_ROUNDS = 3;
constexpr uint32_t MAX_REPEATS = 128;
constexpr uint32_t WARM_UP_ITEMS = 1 << 16;

double sample_get_time(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int compare_doubles(const void *left, const void *right) {
    const double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

bool sample_add_measurement(sample_context *sample, double seconds) {
    sample_timing *timing = &sample->timing;
    sample_exit_if_gpu_failed(sample);
    if (!sample->bench) {
        timing->seconds = seconds;
        sample_finish_profile(sample);
        return false;
    }
    const double now = sample_get_time();
    timing->phase_start = timing->phase_start > 0 ? timing->phase_start : now;
    if (!timing->is_measuring) {
        gpu_take_statistics(sample->gpu); // discards the dispatches that generated the input
        timing->is_measuring = now - timing->phase_start >= WARM_UP_SECONDS;
        timing->phase_start = timing->is_measuring ? now : timing->phase_start;
        return true;
    }
    timing->round_seconds[timing->round_count++] = seconds;
    if (timing->round_count < MIN_ROUNDS || (timing->round_count < SAMPLE_MAX_ROUNDS &&
                                             now - timing->phase_start < TIME_BUDGET_SECONDS)) {
        return true;
    }
    qsort(timing->round_seconds, timing->round_count, sizeof *timing->round_seconds,
          compare_doubles);
    *timing = (sample_timing){.timer = timing->timer,
                              .seconds = timing->round_seconds[timing->round_count / 2],
                              .statistics = gpu_take_statistics(sample->gpu)};
    return false;
}

bool sample_repeat(sample_context *sample) {
    sample_timing *timing = &sample->timing;
    if (timing->remaining_count > 0) {
        timing->remaining_count--;
        return true;
    }
    // The first run is not timed: some drivers finish compiling a pipeline only then. Under a tool
    // the time does not matter, but --profile needs that run as its baseline.
    if (timing->repeat_count == 0) {
        timing->repeat_count = 1;
        timing->is_timer_running = false;
        if (!sample->is_instrumented || sample->profile) {
            sample_start_counting(sample);
            return true;
        }
    }
    if (!timing->is_timer_running) {
        sample_stop_counting(sample);
        timing->baseline = timing->running_profile;
        timing->running_profile = (sample_profile){};
    } else {
        gpu_stop_timer(timing->timer);
        sample_stop_counting(sample);
        const double seconds = gpu_read_timer(timing->timer);
        if (!sample_add_measurement(sample, seconds / timing->repeat_count)) {
            timing->repeat_count = 0;
            return false;
        }
        if (!timing->is_measuring && seconds < MIN_ROUND_SECONDS &&
            timing->repeat_count < MAX_REPEATS) {
            timing->repeat_count *= 2;
        }
    }
    sample_start_counting(sample);
    gpu_start_timer(timing->timer);
    timing->is_timer_running = true;
    timing->remaining_count = timing->repeat_count - 1;
    return true;
}

uint32_t sample_get_run_size(sample_context *sample, uint32_t count) {
    if (sample->timing.is_timer_running || count < 2) {
        return count;
    }
    if (sample->profile) {
        const uint32_t baseline_count = count / 2;
        sample->timing.baseline_fraction = (double)baseline_count / count;
        return baseline_count;
    }
    return count < WARM_UP_ITEMS ? count : WARM_UP_ITEMS;
}
