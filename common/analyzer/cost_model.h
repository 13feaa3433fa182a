// The time of a dispatch on the model GPU, an NVIDIA H100 SXM, from its counts alone.
// docs/cost-model.md derives the constants.
#ifndef COST_MODEL_H
#define COST_MODEL_H

#include "analyzer.h"

static constexpr double MULTIPROCESSOR_COUNT = 132;
static constexpr double CLOCK_HERTZ = 1.98e9;

// The roofline's two ceilings. A multiprocessor issues four warp instructions per cycle, and the
// bandwidth is that of a copy kernel.
static constexpr double PEAK_OPERATIONS_PER_SECOND =
    MULTIPROCESSOR_COUNT * 4 * WARP_SIZE * CLOCK_HERTZ;
static constexpr double DRAM_BYTES_PER_SECOND = 3.02e12;

// Fixed costs: a dispatch with its barrier, and a submission that the host waits for.
static constexpr double DISPATCH_SECONDS = 2.1e-6;
static constexpr double SUBMISSION_SECONDS = 50e-6;

// The units of the GPU that can limit a dispatch.
typedef enum bottleneck : uint8_t {
    BOTTLENECK_DRAM,
    BOTTLENECK_L2,
    BOTTLENECK_SHARED_MEMORY, // with the L1 cache, which has the same data path
    BOTTLENECK_ATOMICS,       // in global memory
    BOTTLENECK_ISSUE,
    BOTTLENECK_LATENCY, // too few loads in flight
    BOTTLENECK_COUNT
} bottleneck;

typedef struct dispatch_cost {
    double seconds; // on a fully occupied GPU, without the fixed costs
    bottleneck bottleneck;
    const char *bottleneck_name;
    double unit_seconds[BOTTLENECK_COUNT]; // the time for which each unit is busy
} dispatch_cost;

dispatch_cost estimate_cost(const dispatch_profile *profile);

// What a run has cost so far.
typedef struct cost_totals {
    double unit_seconds[BOTTLENECK_COUNT];
    double dispatch_seconds, submission_seconds;
} cost_totals;

// Adds a dispatch to `totals`. For a submission, add SUBMISSION_SECONDS to its member.
void add_dispatch_cost(cost_totals *totals, const dispatch_profile *profile);

// A member of `totals` by its counter's name, such as "dram_seconds", or NAN for an unknown name.
double get_cost_counter(const cost_totals *totals, const char *name);

// Such as "DRAM" or "instruction issue".
const char *get_bottleneck_name(bottleneck unit);

#endif
