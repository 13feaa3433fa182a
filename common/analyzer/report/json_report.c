// The JSON Lines report, and the HTML page, whose script draws it from JSON.
#include "run_profile.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "page.h" // generated: page_start[] and page_end[], between which the JSON goes

// Returns the length of the valid UTF-8 sequence at `text`, or 0.
static size_t get_sequence_length(const uint8_t *text) {
    static const uint32_t minimums[] = {0, 0, 0x80, 0x800, 0x10000};
    const size_t length = *text < 0x80   ? 1
                          : *text < 0xC0 ? 0
                          : *text < 0xE0 ? 2
                          : *text < 0xF0 ? 3
                                         : 4;
    uint32_t code_point = *text & 0xFFu >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) {
            return 0;
        }
        code_point = code_point << 6 | (text[i] & 0x3F);
    }
    const bool is_surrogate = code_point >= 0xD800 && code_point < 0xE000;
    return code_point >= minimums[length] && code_point <= 0x10FFFF && !is_surrogate ? length : 0;
}

// Writes a JSON string. Invalid UTF-8 becomes U+FFFD. "<" is escaped too, so that no text can end
// the page's script element.
static void write_string(FILE *stream, const char *text) {
    fputc('"', stream);
    for (const uint8_t *next = (const uint8_t *)text; *next;) {
        const size_t length = get_sequence_length(next);
        if (*next == '"' || *next == '\\' || *next == '\n') {
            fprintf(stream, "\\%c", *next == '\n' ? 'n' : *next);
        } else if (length == 0 || *next < ' ' || *next == '<') {
            fprintf(stream, "\\u%04x", length == 0 ? 0xFFFDu : *next);
        } else {
            fwrite(next, 1, length, stream);
        }
        next += length ? length : 1;
    }
    fputc('"', stream);
}

// These write a member of an object, after a comma.
static void write_text_member(FILE *stream, const char *name, const char *text) {
    fprintf(stream, ", \"%s\": ", name);
    write_string(stream, text);
}

static void write_count_member(FILE *stream, const char *name, double count) {
    fprintf(stream, ", \"%s\": %.0f", name, count);
}

static void write_real_member(FILE *stream, const char *name, double value) {
    fprintf(stream, isfinite(value) ? ", \"%s\": %.6g" : ", \"%s\": null", name, value);
}

static void write_sums(FILE *stream, const profile_sums *sums) {
    const access_counts *counts = &sums->counts;
    write_count_member(stream, "global_requests", counts->global_requests);
    write_count_member(stream, "global_sectors", counts->global_sectors);
    write_count_member(stream, "global_bytes", counts->global_bytes);
    write_real_member(stream, "coalescing_efficiency", get_coalescing(sums));
    write_count_member(stream, "shared_requests", counts->shared_requests);
    write_count_member(stream, "shared_wavefronts", counts->shared_wavefronts);
    write_count_member(stream, "bank_conflicts", counts->bank_conflicts);
    write_count_member(stream, "atomics", counts->atomics);
    write_count_member(stream, "atomic_conflicts", counts->atomic_conflicts);
    write_count_member(stream, "barriers", counts->barriers);
    write_real_member(stream, "mean_active_lanes", get_active_lanes(sums));
    write_count_member(stream, "operations", sums->operations);
    write_count_member(stream, "dram_bytes", sums->dram_sectors * SECTOR_SIZE);
    write_real_member(stream, "arithmetic_intensity", get_intensity(sums));
    write_real_member(stream, "modelled_seconds", sums->seconds);
    write_text_member(stream, "bottleneck", diagnose_bottleneck(sums)->name);
    write_text_member(stream, "lesson", diagnose_bottleneck(sums)->lesson);
    fprintf(stream, ", \"sampled\": %s", sums->is_sampled ? "true" : "false");
}

// Leaves the object open.
static void write_line(FILE *stream, const line_profile *line) {
    fputs("{\"file\": ", stream);
    write_string(stream, line->location.file);
    write_count_member(stream, "line", line->location.line);
    if (line->location.instruction) {
        write_count_member(stream, "instruction", line->location.instruction);
    }
    write_sums(stream, &line->sums);
}

void write_json_report(FILE *stream, const run_profile *run) {
    for (size_t i = 0; i < run->lines.list.count; i++) {
        write_line(stream, &run->lines.list.items[i]);
        fputs("}\n", stream);
    }
}

// ---- The page's data ----

constexpr uint64_t MAX_SHARED_SIZE = 1 << 24; // see resolve_access()

static const char *get_separator(size_t index) {
    return index > 0 ? ",\n" : "";
}

// A lane's address is null if it is inactive. It counts from the start of shared memory, or from
// the lowest sector of the request, and is a string, since it can exceed 2^53.
static void write_access(FILE *stream, const access_profile *access) {
    const site_profile *site = &access->profile;
    uint64_t origin = UINT64_MAX;
    for (uint32_t lane = 0; lane < WARP_SIZE; lane++) {
        if (site->example_lanes >> lane & 1 && site->example_addresses[lane] < origin) {
            origin = site->example_addresses[lane];
        }
    }
    origin -= origin % (access->is_shared ? MAX_SHARED_SIZE : SECTOR_SIZE);
    fprintf(stream, "{\"is_shared\": %s", access->is_shared ? "true" : "false");
    write_text_member(stream, "variable", access->variable);
    write_text_member(stream, "kind",
                      access->kind == SITE_READ    ? "read"
                      : access->kind == SITE_WRITE ? "write"
                                                   : "atomic");
    write_real_member(stream, "mean_cost",
                      (site->counts.global_sectors + site->counts.shared_wavefronts) /
                          (site->counts.global_requests + site->counts.shared_requests));
    write_count_member(stream, "cost", site->example_cost);
    write_count_member(stream, "size", site->example_size);
    write_count_member(stream, "workgroup", site->example_workgroup);
    write_count_member(stream, "first_invocation", site->example_first_invocation);
    fputs(", \"addresses\": [", stream);
    for (uint32_t lane = 0; lane < WARP_SIZE; lane++) {
        fprintf(stream, site->example_lanes >> lane & 1 ? "%s\"%" PRIu64 "\"" : "%snull",
                lane > 0 ? "," : "", site->example_addresses[lane] - origin);
    }
    fputs("]}", stream);
}

// A text that several kernels include is written once.
typedef ARRAY(const char *) text_list;

static size_t get_text_index(text_list *texts, const char *text) {
    for (size_t i = 0; i < texts->count; i++) {
        if (texts->items[i] == text) {
            return i;
        }
    }
    APPEND(*texts, text);
    return texts->count - 1;
}

static void write_kernel(FILE *stream, const kernel_profile *kernel, text_list *texts) {
    fprintf(stream, "{\"workgroup_size\": %u", kernel->workgroup_size);
    write_text_member(stream, "name", kernel->name);
    write_count_member(stream, "dispatch_count", (double)kernel->dispatch_count);
    write_sums(stream, &kernel->sums);
    write_text_member(stream, "advice", diagnose_bottleneck(&kernel->sums)->advice);
    fputs(", \"units\": [", stream);
    for (bottleneck unit = 0; unit < BOTTLENECK_COUNT; unit++) {
        fprintf(stream, "%s{\"name\": \"%s\", \"seconds\": %.6g}", get_separator(unit),
                get_bottleneck_name(unit), kernel->sums.unit_seconds[unit]);
    }
    fputs("], \"dispatches\": [", stream);
    for (size_t i = 0; i < kernel->listed_count; i++) {
        const dispatch_summary *dispatch = &kernel->dispatches[i];
        fprintf(stream, "%s{\"number\": %" PRIu64, get_separator(i), dispatch->number);
        write_count_member(stream, "workgroups", dispatch->workgroup_count);
        write_count_member(stream, "logged_workgroups", dispatch->logged_workgroup_count);
        write_sums(stream, &dispatch->sums);
        fputc('}', stream);
    }
    fputs("], \"lines\": [", stream);
    for (size_t i = 0; i < kernel->lines.list.count; i++) {
        const line_profile *line = &kernel->lines.list.items[i];
        fputs(get_separator(i), stream);
        write_line(stream, line);
        write_text_member(stream, "advice", diagnose_bottleneck(&line->sums)->advice);
        if (line->source_text) {
            write_count_member(stream, "text_index",
                               (double)get_text_index(texts, line->source_text));
        }
        fputs(", \"accesses\": [", stream);
        for (size_t j = 0; j < line->accesses.count; j++) {
            fputs(get_separator(j), stream);
            write_access(stream, &line->accesses.items[j]);
        }
        fputs("]}", stream);
    }
    fputs("]}", stream);
}

static void write_strings_member(FILE *stream, const char *name, const char *const *texts,
                                 size_t count) {
    fprintf(stream, ", \"%s\": [", name);
    for (size_t i = 0; i < count; i++) {
        fputs(get_separator(i), stream);
        write_string(stream, texts[i]);
    }
    fputc(']', stream);
}

void write_html_report(FILE *stream, const run_profile *run) {
    fwrite(page_start, 1, sizeof page_start, stream);
    fputs("{\"kernels\": [", stream);
    text_list texts = {};
    for (size_t i = 0; i < run->kernels.count; i++) {
        fputs(get_separator(i), stream);
        write_kernel(stream, run->kernels.items[i], &texts);
    }
    fputc(']', stream);
    write_count_member(stream, "dispatch_count", (double)run->dispatch_count);
    write_real_member(stream, "modelled_seconds", run->sums.seconds);
    write_real_member(stream, "peak_operations_per_second", PEAK_OPERATIONS_PER_SECOND);
    write_real_member(stream, "dram_bytes_per_second", DRAM_BYTES_PER_SECOND);
    write_text_member(stream, "lesson_directory", get_lesson_directory());
    write_strings_member(stream, "notes", run->notes.items, run->notes.count);
    write_strings_member(stream, "texts", texts.items, texts.count);
    fputc('}', stream);
    fwrite(page_end, 1, sizeof page_end, stream);
    free((void *)texts.items);
}
