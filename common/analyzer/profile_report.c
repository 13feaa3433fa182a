#include "profile_report.h"

#include "cost_model.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

#define ACCESS_COUNTER(name) {#name, offsetof(dispatch_profile, total.name)}
#define DISPATCH_COUNTER(name) {#name, offsetof(dispatch_profile, name)}

static const struct {
    const char *name;
    size_t offset;
} counters[] = {
    ACCESS_COUNTER(global_requests),
    ACCESS_COUNTER(global_sectors),
    ACCESS_COUNTER(global_bytes),
    ACCESS_COUNTER(shared_requests),
    ACCESS_COUNTER(shared_wavefronts),
    ACCESS_COUNTER(bank_conflicts),
    ACCESS_COUNTER(atomics),
    ACCESS_COUNTER(atomic_conflicts),
    ACCESS_COUNTER(barriers),
    ACCESS_COUNTER(active_lanes),
    DISPATCH_COUNTER(workgroup_count),
    DISPATCH_COUNTER(logged_workgroup_count),
    DISPATCH_COUNTER(operations),
    DISPATCH_COUNTER(warp_operations),
    DISPATCH_COUNTER(dram_sectors),
    DISPATCH_COUNTER(l2_sectors),
    DISPATCH_COUNTER(global_atomic_sectors),
    DISPATCH_COUNTER(max_sector_atomics),
    DISPATCH_COUNTER(shared_atomic_wavefronts),
    DISPATCH_COUNTER(global_atomics),
    DISPATCH_COUNTER(max_block_atomics),
    DISPATCH_COUNTER(partial_sectors),
    DISPATCH_COUNTER(image_requests),
    DISPATCH_COUNTER(round_trips),
    DISPATCH_COUNTER(warp_count),
};
constexpr size_t COUNTER_COUNT = sizeof counters / sizeof *counters;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static double totals[COUNTER_COUNT], dispatch_count, submission_count;
static cost_totals costs;

void add_dispatch_profile(const dispatch_profile *profile) {
    pthread_mutex_lock(&mutex);
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        totals[i] += *(const double *)((const char *)profile + counters[i].offset);
    }
    dispatch_count++;
    add_dispatch_cost(&costs, profile);
    pthread_mutex_unlock(&mutex);
}

void add_submission() {
    pthread_mutex_lock(&mutex);
    submission_count++;
    costs.submission_seconds += SUBMISSION_SECONDS;
    pthread_mutex_unlock(&mutex);
}

double get_profile_counter(const char *name) {
    pthread_mutex_lock(&mutex);
    double value = strcmp(name, "submissions") == 0  ? submission_count
                   : strcmp(name, "dispatches") == 0 ? dispatch_count
                                                     : get_cost_counter(&costs, name);
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        value = strcmp(name, counters[i].name) == 0 ? totals[i] : value;
    }
    pthread_mutex_unlock(&mutex);
    return value;
}
