#include "findings.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

[[gnu::format(printf, 2, 0)]] static void append_arguments(finding *result, const char *format,
                                                           va_list arguments) {
    const size_t length = strlen(result->text);
    vsnprintf(result->text + length, sizeof result->text - length, format, arguments);
}

[[gnu::format(printf, 2, 3)]] static void append_text(finding *result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_arguments(result, format, arguments);
    va_end(arguments);
}

static finding begin_finding(finding_kind kind, source_location location) {
    static const char *const names[] = {"data race",         "out of bounds", "uninitialized read",
                                        "divergent barrier", "not checked",   "endless loop"};
    finding result = {kind, location};
    append_text(&result, "%s:%u: %s: ", location.file, location.line, names[kind]);
    return result;
}

// Returns false if the site already has a finding of this kind.
static bool begin_site_finding(const finding_writer *writer, finding_kind kind,
                               const log_record *record, finding *result) {
    uint8_t *kinds = &writer->reported_kinds[get_site_index(record)];
    if (*kinds >> kind & 1) {
        return false;
    }
    *kinds |= (uint8_t)(1 << kind);
    *result = begin_finding(kind, get_site(writer->log, record)->location);
    return true;
}

// Without line information, the instruction stands for the line.
static void append_location(finding *result, const log_site *site) {
    const source_location *location = &site->location;
    if (location->line == 0) {
        append_text(result, " at instruction %u (%s)", location->instruction, site->opcode_name);
    } else if (strcmp(location->file, result->location.file) != 0) {
        append_text(result, " at %s:%u", location->file, location->line);
    } else if (location->line != result->location.line) {
        append_text(result, " at line %u", location->line);
    }
}

static void append_invocation(finding *result, const log_record *record) {
    append_text(result, "invocation %u of workgroup %u", get_invocation(record), record->workgroup);
}

static void append_variable(finding *result, const log_site *site) {
    if (site->variable && *site->variable) {
        append_text(result, "%s", site->variable);
    } else if (site->space == SPACE_BINDING || site->space == SPACE_IMAGE) {
        append_text(result, "(set %u, binding %u)", site->set, site->binding);
    } else {
        append_text(result, site->space == SPACE_SHARED    ? "(shared variable)"
                            : site->space == SPACE_ADDRESS ? "(buffer reference)"
                                                           : "(local variable)");
    }
}

static void append_action(finding *result, const log_record *record, const log_site *site) {
    append_invocation(result, record);
    append_text(result, " %s%s ", site->is_atomic ? "atomically " : "",
                site->kind == SITE_READ    ? "reads"
                : site->kind == SITE_WRITE ? "writes"
                                           : "modifies");
    append_variable(result, site);
}

// "invocation 3 of workgroup 0 writes tile[1][2] at line 9"
static void append_access(const finding_writer *writer, finding *result, const log_record *record) {
    const log_site *site = get_site(writer->log, record);
    append_action(result, record, site);
    uint64_t offset =
        resolve_access(writer->log, record, writer->cache).offset - site->array_offset;
    for (int i = 0; i < 2 && site->array_strides[i]; i++) {
        append_text(result, "[%" PRIu64 "]", offset / site->array_strides[i]);
        offset %= site->array_strides[i];
    }
    append_location(result, site);
}

void report_race(const finding_writer *writer, const log_record *record,
                 const log_record *earlier) {
    finding result;
    if (begin_site_finding(writer, DATA_RACE, record, &result)) {
        append_access(writer, &result, record);
        append_text(&result, ", and ");
        append_access(writer, &result, earlier);
        append_text(&result, record->workgroup == earlier->workgroup
                                 ? ", with no barrier between them"
                                 : ", with no release and acquire between them");
        writer->report(&result, writer->user_data);
    }
}

void report_out_of_bounds(const finding_writer *writer, const log_record *record) {
    finding result;
    if (!begin_site_finding(writer, OUT_OF_BOUNDS_ACCESS, record, &result)) {
        return;
    }
    const log_site *site = get_site(writer->log, record);
    if (record->header & OUT_OF_BOUNDS && site->space != SPACE_ADDRESS) {
        const uint32_t length = (uint32_t)record->tag << 16 | record->high;
        append_action(&result, record, site);
        append_text(&result, site->space == SPACE_IMAGE ? " at coordinate %d" : "[%d]",
                    (int32_t)record->low);
        append_location(&result, site);
        append_text(&result,
                    site->space == SPACE_IMAGE ? ", and the image's size on that axis is %u"
                                               : ", and the array's length is %u",
                    length);
    } else {
        const resolved_access access = resolve_access(writer->log, record, writer->cache);
        if (access.range && access.offset < access.range->size + (UINT64_C(1) << 30)) {
            append_access(writer, &result, record);
            append_text(&result,
                        ": %u bytes at offset %" PRIu64 " of a buffer of %" PRIu64 " bytes%s",
                        site->size, access.offset, access.range->size,
                        access.is_in_bounds ? ", beyond the array's declared length" : "");
        } else {
            append_action(&result, record, site);
            append_location(&result, site);
            append_text(&result, ": the address 0x%x%08x is in no buffer", record->high,
                        record->low);
        }
    }
    writer->report(&result, writer->user_data);
}

void report_uninitialized_read(const finding_writer *writer, const log_record *record) {
    finding result;
    if (begin_site_finding(writer, UNINITIALIZED_READ, record, &result)) {
        append_access(writer, &result, record);
        append_text(&result, ", which no invocation has written yet");
        writer->report(&result, writer->user_data);
    }
}

void report_divergent_barrier(const finding_writer *writer, const log_record *record,
                              const log_record *other) {
    finding result;
    if (begin_site_finding(writer, DIVERGENT_BARRIER, record, &result)) {
        const log_site *other_site = get_site(writer->log, other);
        append_invocation(&result, record);
        append_text(&result, " waits at the barrier");
        append_location(&result, get_site(writer->log, record));
        append_text(&result, ", and invocation %u %s", get_invocation(other),
                    other_site->kind == SITE_EXIT ? "returns without reaching it"
                    : other_site == get_site(writer->log, record)
                        ? "reaches it through another call"
                        : "waits at another");
        if (other_site->kind != SITE_EXIT) {
            append_location(&result, other_site);
        }
        writer->report(&result, writer->user_data);
    }
}

void report_endless_loop(const finding_writer *writer, const log_record *record) {
    finding result;
    if (begin_site_finding(writer, ENDLESS_LOOP, record, &result)) {
        append_invocation(&result, record);
        append_text(&result, " was stopped");
        append_location(&result, get_site(writer->log, record));
        append_text(&result, " after %u iterations of its loops", record->low);
        writer->report(&result, writer->user_data);
    }
}

void report_not_checked(const finding_writer *writer, source_location location, const char *format,
                        ...) {
    finding result = begin_finding(NOT_CHECKED, location);
    va_list arguments;
    va_start(arguments, format);
    append_arguments(&result, format, arguments);
    va_end(arguments);
    writer->report(&result, writer->user_data);
}
