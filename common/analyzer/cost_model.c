// Each unit of the GPU has a throughput, and the units work in parallel. So a dispatch takes as
// long as its busiest unit.
#include "cost_model.h"

#include <math.h>
#include <string.h>

constexpr double CYCLES_PER_SECOND = MULTIPROCESSOR_COUNT * CLOCK_HERTZ; // of all multiprocessors
constexpr double L2_BYTES_PER_SECOND = 5.5e12;
constexpr double PARTIAL_SECTOR_COST = 3; // in transfers of a sector, beyond the store itself
constexpr double BLOCK_ATOMIC_SECONDS = 0.37e-9;  // per transaction in ATOMIC_BLOCK_SIZE bytes
constexpr double SECTOR_ATOMIC_SECONDS = 0.75e-9; // per request to one sector
constexpr double IMAGE_REQUEST_CYCLES = 8;        // a texture unit reads four texels per cycle
constexpr double RESIDENT_WARP_COUNT = 64;        // per multiprocessor
constexpr double ROUND_TRIP_CYCLES = 700;
constexpr double BARRIER_CYCLES = 100;
constexpr double WORKGROUP_SECONDS = 0.7e-9; // the interval at which workgroups start

static const struct {
    const char *name, *counter_name;
} units[BOTTLENECK_COUNT] = {
    [BOTTLENECK_DRAM] = {"DRAM", "dram_seconds"},
    [BOTTLENECK_L2] = {"L2", "l2_seconds"},
    [BOTTLENECK_SHARED_MEMORY] = {"shared memory", "shared_seconds"},
    [BOTTLENECK_ATOMICS] = {"atomics", "atomic_seconds"},
    [BOTTLENECK_ISSUE] = {"instruction issue", "issue_seconds"},
    [BOTTLENECK_LATENCY] = {"latency", "latency_seconds"},
};

const char *get_bottleneck_name(bottleneck unit) {
    return units[unit].name;
}

dispatch_cost estimate_cost(const dispatch_profile *profile) {
    const access_counts *total = &profile->total;
    const double l2_transfers =
        profile->l2_sectors + PARTIAL_SECTOR_COST * profile->partial_sectors;
    const double l1_cycles = total->shared_wavefronts + total->global_requests +
                             (IMAGE_REQUEST_CYCLES - 1) * profile->image_requests;
    const double instruction_count = profile->warp_operations + total->global_requests +
                                     total->shared_requests + total->barriers;
    // Little's law: the warps that are resident wait at the same time.
    const double stall_cycles =
        (ROUND_TRIP_CYCLES * profile->round_trips + BARRIER_CYCLES * total->barriers) /
        RESIDENT_WARP_COUNT;
    dispatch_cost cost = {
        .unit_seconds = {
            [BOTTLENECK_DRAM] = profile->dram_sectors * SECTOR_SIZE / DRAM_BYTES_PER_SECOND,
            [BOTTLENECK_L2] = l2_transfers * SECTOR_SIZE / L2_BYTES_PER_SECOND,
            [BOTTLENECK_SHARED_MEMORY] = l1_cycles / CYCLES_PER_SECOND,
            [BOTTLENECK_ATOMICS] = fmax(profile->max_block_atomics * BLOCK_ATOMIC_SECONDS,
                                        profile->max_sector_atomics * SECTOR_ATOMIC_SECONDS),
            [BOTTLENECK_ISSUE] = instruction_count * WARP_SIZE / PEAK_OPERATIONS_PER_SECOND,
            [BOTTLENECK_LATENCY] = fmax(stall_cycles / CYCLES_PER_SECOND,
                                        profile->workgroup_count * WORKGROUP_SECONDS),
        }};
    for (bottleneck unit = 0; unit < BOTTLENECK_COUNT; unit++) {
        if (cost.unit_seconds[unit] > cost.seconds) {
            cost.seconds = cost.unit_seconds[unit];
            cost.bottleneck = unit;
        }
    }
    cost.bottleneck_name = get_bottleneck_name(cost.bottleneck);
    return cost;
}

void add_dispatch_cost(cost_totals *totals, const dispatch_profile *profile) {
    const dispatch_cost cost = estimate_cost(profile);
    for (bottleneck unit = 0; unit < BOTTLENECK_COUNT; unit++) {
        totals->unit_seconds[unit] += cost.unit_seconds[unit];
    }
    totals->dispatch_seconds += DISPATCH_SECONDS;
}

double get_cost_counter(const cost_totals *totals, const char *name) {
    for (bottleneck unit = 0; unit < BOTTLENECK_COUNT; unit++) {
        if (strcmp(name, units[unit].counter_name) == 0) {
            return totals->unit_seconds[unit];
        }
    }
    return strcmp(name, "dispatch_seconds") == 0     ? totals->dispatch_seconds
           : strcmp(name, "submission_seconds") == 0 ? totals->submission_seconds
                                                     : NAN;
}
