// --profile: runs the sample under vkladder-profile, and reads that layer's counters around each
// run. docs/cost-model.md explains the figures.
#define _DEFAULT_SOURCE // realpath(), setenv()

#include "gpu_volk.h"

#include "sample.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LAUNCHER "vkladder-profile"

const char *const SAMPLE_COUNTER_NAMES[COUNTER_COUNT] = {
    [COUNTER_GLOBAL_REQUESTS] = "global_requests",
    [COUNTER_GLOBAL_SECTORS] = "global_sectors",
    [COUNTER_GLOBAL_BYTES] = "global_bytes",
    [COUNTER_SHARED_REQUESTS] = "shared_requests",
    [COUNTER_SHARED_WAVEFRONTS] = "shared_wavefronts",
    [COUNTER_BANK_CONFLICTS] = "bank_conflicts",
    [COUNTER_ATOMICS] = "atomics",
    [COUNTER_GLOBAL_ATOMICS] = "global_atomics",
    [COUNTER_ATOMIC_CONFLICTS] = "atomic_conflicts",
    [COUNTER_BARRIERS] = "barriers",
    [COUNTER_ACTIVE_LANES] = "active_lanes",
    [COUNTER_OPERATIONS] = "operations",
    [COUNTER_DRAM_SECTORS] = "dram_sectors",
    [COUNTER_DISPATCHES] = "dispatches",
    [COUNTER_SUBMISSIONS] = "submissions",
    [COUNTER_DISPATCH_SECONDS] = "dispatch_seconds",
    [COUNTER_SUBMISSION_SECONDS] = "submission_seconds",
    [COUNTER_DRAM_SECONDS] = "dram_seconds",
    [COUNTER_L2_SECONDS] = "l2_seconds",
    [COUNTER_SHARED_SECONDS] = "shared_seconds",
    [COUNTER_ATOMIC_SECONDS] = "atomic_seconds",
    [COUNTER_ISSUE_SECONDS] = "issue_seconds",
    [COUNTER_LATENCY_SECONDS] = "latency_seconds",
};

void sample_restart_under_profiler(sample_context *sample, int argc, char **argv) {
    char *program = realpath("/proc/self/exe", nullptr);
    char **arguments = sample_allocate(sample, (size_t)argc + 2, sizeof *arguments);
    arguments[0] = LAUNCHER;
    arguments[1] = program ? program : argv[0];
    memcpy(arguments + 2, argv + 1, ((size_t)argc - 1) * sizeof *argv);
    setenv("VKLADDER_PROFILE_QUIET", "1", true); // the table replaces the launcher's summary
    if (program) {
        char path[4096];
        snprintf(path, sizeof path, "%.*s/" LAUNCHER, (int)(strrchr(program, '/') - program),
                 program);
        execv(path, arguments);
    }
    execvp(LAUNCHER, arguments);
    const int error_number = errno;
    free(program);
    free((void *)arguments);
    sample_exit(sample, SAMPLE_FAILURE,
                "--profile needs " LAUNCHER " beside this program or on the PATH: %s. It is "
                "built and installed with Vulkan Compute Ladder, on Linux",
                strerror(error_number));
}

// Adds `sign` times each of the layer's totals to the current run's counters.
static void add_totals(sample_context *sample, double sign) {
    if (!sample->profile) {
        return;
    }
    gpu_wait(sample->gpu);
    sample_exit_if_gpu_failed(sample);
    double (*const get_counter)(const char *) = (double (*)(const char *))vkGetDeviceProcAddr(
        gpu_get_info(sample->gpu)->device, "vkGetProfileCounterVKLADDER");
    if (!get_counter) {
        sample_exit(sample, SAMPLE_FAILURE,
                    "--profile: the Vulkan loader did not load the layer of " LAUNCHER);
    }
    for (sample_counter counter = 0; counter < COUNTER_COUNT; counter++) {
        sample->timing.running_profile.counters[counter] +=
            sign * get_counter(SAMPLE_COUNTER_NAMES[counter]);
    }
}

void sample_start_counting(sample_context *sample) {
    add_totals(sample, -1);
}

void sample_stop_counting(sample_context *sample) {
    add_totals(sample, 1);
    // The last submission only delivers the result. Like a timestamp, the model leaves it out.
    double *counters = sample->timing.running_profile.counters;
    if (counters[COUNTER_SUBMISSIONS] > 0) {
        counters[COUNTER_SUBMISSION_SECONDS] *= 1 - 1 / counters[COUNTER_SUBMISSIONS];
        counters[COUNTER_SUBMISSIONS]--;
    }
}

void sample_finish_profile(sample_context *sample) {
    sample_timing *timing = &sample->timing;
    timing->profile = timing->running_profile;
    const double fraction = timing->baseline_fraction;
    for (sample_counter counter = 0; counter < COUNTER_COUNT; counter++) {
        const double baseline = fraction > 0 ? timing->baseline.counters[counter] : 0;
        timing->profile.slopes[counter] =
            fmax(0, timing->profile.counters[counter] - baseline) / (1 - fraction);
    }
    timing->running_profile = (sample_profile){};
    timing->baseline_fraction = 0;
}

void sample_add_profile(sample_profile *sum, const sample_profile *profile) {
    for (sample_counter counter = 0; counter < COUNTER_COUNT; counter++) {
        sum->counters[counter] += profile->counters[counter];
        sum->slopes[counter] += profile->slopes[counter];
    }
}

sample_cost sample_estimate_cost(const sample_profile *profile, double scale) {
    static const char *const unit_names[COUNTER_COUNT - COUNTER_DRAM_SECONDS] = {
        "DRAM", "L2", "L1/shared memory", "atomics", "instruction issue", "latency"};
    const double *counters = profile->counters;
    sample_cost cost = {};
    for (sample_counter unit = COUNTER_DRAM_SECONDS; unit < COUNTER_COUNT; unit++) {
        const double seconds = counters[unit] + (scale - 1) * profile->slopes[unit];
        if (seconds > cost.seconds) {
            cost = (sample_cost){seconds, unit_names[unit - COUNTER_DRAM_SECONDS]};
        }
    }
    const double dispatch_seconds = counters[COUNTER_DISPATCH_SECONDS];
    const double submission_seconds = counters[COUNTER_SUBMISSION_SECONDS];
    if (fmax(dispatch_seconds, submission_seconds) >= cost.seconds) {
        cost.bottleneck = submission_seconds > dispatch_seconds ? "submissions" : "dispatches";
    }
    cost.seconds += dispatch_seconds + submission_seconds;
    return cost;
}
