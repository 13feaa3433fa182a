// The text of the sanitizer's findings.
#ifndef FINDINGS_H
#define FINDINGS_H

#include "log.h"

typedef struct finding_writer {
    const dispatch_log *log;
    void (*report)(const finding *, void *user_data);
    void *user_data;
    uint8_t *reported_kinds;    // a bit mask for each site
    const memory_range **cache; // for resolve_access()
} finding_writer;

// Each of these reports at the site of `record`, unless that site has a finding of the same kind.
void report_race(const finding_writer *writer, const log_record *record, const log_record *earlier);
void report_out_of_bounds(const finding_writer *writer, const log_record *record);
void report_uninitialized_read(const finding_writer *writer, const log_record *record);
void report_endless_loop(const finding_writer *writer, const log_record *record);

// `other` is at a different barrier, or at the end of the shader.
void report_divergent_barrier(const finding_writer *writer, const log_record *record,
                              const log_record *other);

[[gnu::format(printf, 3, 4)]] void
report_not_checked(const finding_writer *writer, source_location location, const char *format, ...);

#endif
