// Reading the records of a log, for the sanitizer and the profiler.
#ifndef LOG_H
#define LOG_H

#include "analyzer.h"

static inline uint32_t get_record_count(const dispatch_log *log) {
    return log->record_count < log->shader->record_capacity ? log->record_count
                                                            : log->shader->record_capacity;
}

static inline const log_record *get_record(const dispatch_log *log, uint32_t index) {
    return &log->buffer[MAX_SITES + index];
}

static inline uint32_t get_site_index(const log_record *record) {
    return record->header >> SITE_SHIFT;
}

static inline const log_site *get_site(const dispatch_log *log, const log_record *record) {
    return &log->shader->sites.items[get_site_index(record)];
}

static inline uint32_t get_invocation(const log_record *record) {
    return record->header & (OUT_OF_BOUNDS - 1);
}

// The bytes that an access begins at.
typedef struct resolved_access {
    uint64_t location; // equal for accesses to the same byte, by whatever name
    const memory_range
        *range;      // that holds the access, or for a device address precedes it; may be nullptr
    uint64_t offset; // in that range, or in shared memory
    bool is_in_bounds;
} resolved_access;

// `cache` has a zeroed element for each site, and lasts for one dispatch.
resolved_access resolve_access(const dispatch_log *log, const log_record *record,
                               const memory_range **cache);

#endif
