// Derives ratios from the counts, and from those the cause of a bottleneck.
#include "run_profile.h"

#include <unistd.h>

double get_coalescing(const profile_sums *sums) {
    return sums->counts.global_bytes / (sums->counts.global_sectors * SECTOR_SIZE);
}

double get_contention(const profile_sums *sums) {
    return sums->counts.atomic_conflicts / sums->counts.atomics;
}

double get_active_lanes(const profile_sums *sums) {
    const access_counts *counts = &sums->counts;
    return counts->active_lanes /
           (counts->global_requests + counts->shared_requests + counts->barriers);
}

double get_intensity(const profile_sums *sums) {
    return sums->operations / (sums->dram_sectors * SECTOR_SIZE);
}

static const diagnosis uncoalesced_access = {
    "uncoalesced access", "Let adjacent invocations access adjacent words.",
    "docs/slides/memory.md#adjacent-invocations-should-load-adjacent-words"};
static const diagnosis dram_bandwidth = {"DRAM bandwidth",
                                         "Move fewer bytes, or make fewer passes over them.",
                                         "docs/slides/memory.md#count-the-bytes-first"};
static const diagnosis l2_bandwidth = {
    "L2 bandwidth", "Store whole sectors, and keep reused data in registers or shared memory.",
    "docs/slides/memory.md#the-memory-hierarchy"};
static const diagnosis bank_conflicts = {
    "bank conflicts", "Pad or rearrange the array, so that a warp's words lie in different banks.",
    "docs/slides/02-shared-memory.md#banked-a-copy-of-each-bin-in-every-bank"};
static const diagnosis request_rate = {
    "L1 and shared memory throughput",
    "Issue fewer and wider requests, or exchange values by subgroup operations.",
    "docs/slides/02-shared-memory.md#wide-loads-16-bytes-per-load"};
static const diagnosis atomic_contention = {
    "atomic contention", "Combine updates privately, and merge them once.",
    "docs/slides/02-shared-memory.md#shared-bins-count-privately-merge-once"};
static const diagnosis divergence = {
    "inactive lanes", "Let the invocations of a warp take the same branches.",
    "docs/slides/how-a-gpu-runs.md#a-subgroup-runs-one-instruction-at-a-time"};
static const diagnosis arithmetic = {
    "arithmetic", "Do fewer operations per item, or process several items with each.",
    "samples/03-game-of-life/README.md#bit-slicing-with-four-cells"};
static const diagnosis barriers = {
    "barriers", "Do more work between barriers, or exchange values by subgroup operations.",
    "docs/slides/barriers.md#within-a-workgroup-barrier"};
static const diagnosis latency = {
    "latency", "Give each invocation more items, and issue their loads together.",
    "docs/slides/how-a-gpu-runs.md#other-subgroups-hide-memory-latency"};

const diagnosis *diagnose_bottleneck(const profile_sums *sums) {
    bottleneck busiest = 0;
    for (bottleneck unit = 0; unit < BOTTLENECK_COUNT; unit++) {
        busiest = sums->unit_seconds[unit] > sums->unit_seconds[busiest] ? unit : busiest;
    }
    // An inefficiency is the cause if it wastes half of the resource. A broadcast uses little of
    // its one sector, but cannot do with less.
    const access_counts *counts = &sums->counts;
    const bool is_uncoalesced =
        get_coalescing(sums) <= 0.5 && counts->global_sectors >= 2 * counts->global_requests;
    switch (busiest) {
    case BOTTLENECK_DRAM: return is_uncoalesced ? &uncoalesced_access : &dram_bandwidth;
    case BOTTLENECK_L2: return is_uncoalesced ? &uncoalesced_access : &l2_bandwidth;
    case BOTTLENECK_ATOMICS: return &atomic_contention;
    case BOTTLENECK_ISSUE:
        return get_active_lanes(sums) <= 0.5 * WARP_SIZE ? &divergence : &arithmetic;
    case BOTTLENECK_SHARED_MEMORY:
        if (counts->global_requests > counts->shared_wavefronts + counts->atomic_conflicts) {
            return is_uncoalesced ? &uncoalesced_access : &request_rate;
        }
        return counts->atomic_conflicts > counts->shared_wavefronts        ? &atomic_contention
               : counts->bank_conflicts >= 0.5 * counts->shared_wavefronts ? &bank_conflicts
                                                                           : &request_rate;
    default: return counts->barriers > 4 * counts->global_requests ? &barriers : &latency;
    }
}

const char *get_lesson_directory() {
    return access(PROJECT_DIRECTORY "/docs/slides", F_OK) == 0 ? PROJECT_DIRECTORY "/" : "";
}
