// The rules that make an answer use the technique that its puzzle teaches.
#include "log.h"
#include "log_checks.h"

#include <stdlib.h>

// ---- The numbers of accesses ----

typedef enum counter_kind { ATOMICS, BUFFER_ACCESSES, INVOCATION_ACCESSES } counter_kind;

// An access counts once per word.
static uint32_t get_increment(const log_site *site, counter_kind kind) {
    const bool is_counted = (site->space == SPACE_BINDING || site->space == SPACE_SHARED) &&
                            site->kind != SITE_ACQUIRE && (kind != ATOMICS || site->is_atomic) &&
                            (kind != BUFFER_ACCESSES || site->space == SPACE_BINDING);
    return is_counted ? gpu_divide_up(site->size, sizeof(uint32_t)) : 0;
}

static uint64_t get_counter_key(const log_record *record, counter_kind kind) {
    return (uint64_t)record->workgroup << 32 |
           (kind == INVOCATION_ACCESSES ? get_invocation(record) : 0);
}

// Returns the first record that takes a counter above `limit`, or nullptr. *total is set to the
// final value of that counter.
static const log_record *find_excess(const dispatch_log *log, counter_kind kind, uint32_t limit,
                                     uint32_t *total) {
    hash_map counters = {};
    const log_record *excess = nullptr;
    for (uint32_t i = 0; i < get_record_count(log); i++) {
        const log_record *record = get_record(log, i);
        map_value *counter = map_insert(&counters, get_counter_key(record, kind));
        counter->number += get_increment(get_site(log, record), kind);
        excess = !excess && counter->number > limit ? record : excess;
    }
    *total = excess ? (uint32_t)map_get(&counters, get_counter_key(excess, kind)).number : 0;
    free(counters.entries);
    return excess;
}

static bool check_counter(const dispatch_log *log, counter_kind kind, uint32_t limit,
                          error_message *error) {
    uint32_t total;
    const log_record *excess = find_excess(log, kind, limit, &total);
    if (!excess) {
        return true;
    }
    const log_site *site = get_site(log, excess);
    if (kind == INVOCATION_ACCESSES) {
        return REPORT_AT_SITE(error, site,
                              "too many accesses: invocation %u of workgroup %u accesses memory %u "
                              "times, and the limit is %u.",
                              get_invocation(excess), excess->workgroup, total, limit);
    }
    if (kind == BUFFER_ACCESSES) {
        return REPORT_AT_SITE(
            error, site,
            "too many accesses: workgroup %u makes %u buffer accesses, and the limit is %u.",
            excess->workgroup, total, limit);
    }
    if (limit == 0) {
        return REPORT_AT_SITE(error, site, "too many atomics: this puzzle allows no atomics.");
    }
    return REPORT_AT_SITE(error, site,
                          "too many atomics: workgroup %u uses %u atomics, and the limit is %u.",
                          excess->workgroup, total, limit);
}

bool check_access_counts(const dispatch_log *log, const access_limits *limits,
                         error_message *error) {
    return ((!limits->no_atomics && !limits->max_atomics) ||
            check_counter(log, ATOMICS, limits->max_atomics, error)) &&
           (!limits->max_buffer_accesses ||
            check_counter(log, BUFFER_ACCESSES, limits->max_buffer_accesses, error)) &&
           (!limits->max_invocation_accesses ||
            check_counter(log, INVOCATION_ACCESSES, limits->max_invocation_accesses, error));
}

// ---- The patterns of accesses, on the profiler's model GPU ----

// `example_cost` is the most wavefronts or sectors of any request at the site.
static bool check_site_pattern(const log_site *site, const site_profile *profile,
                               const access_limits *limits, error_message *error) {
    const char *variable = site->variable ? site->variable : "an array";
    if (limits->no_bank_conflicts && profile->counts.bank_conflicts > 0) {
        return REPORT_AT_SITE(error, site,
                              "bank conflict: consecutive invocations access %u different words of "
                              "%.60s in one bank.",
                              profile->example_cost, variable);
    }
    // A contiguous request that is not aligned spans one extra sector.
    const uint32_t max_sector_count = WARP_SIZE * site->size / SECTOR_SIZE + 1;
    if (limits->coalesced && site->space == SPACE_BINDING &&
        profile->example_cost > max_sector_count) {
        return REPORT_AT_SITE(error, site,
                              "not coalesced: consecutive invocations access %u different 32-byte "
                              "sectors of %.60s, and the limit is %u.",
                              profile->example_cost, variable, max_sector_count);
    }
    return true;
}

bool check_access_patterns(const dispatch_log *log, const access_limits *limits,
                           error_message *error) {
    const dispatch_profile profile = profile_dispatch(log);
    bool is_within_limits = true;
    for (size_t i = 1; is_within_limits && i < log->shader->sites.count; i++) {
        is_within_limits =
            check_site_pattern(&log->shader->sites.items[i], &profile.sites[i], limits, error);
    }
    free(profile.sites);
    return is_within_limits;
}
