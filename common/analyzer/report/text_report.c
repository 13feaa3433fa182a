// The summary for a terminal: the costliest kernels, dispatches and lines.
#define _POSIX_C_SOURCE 200809L

#include "run_profile.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

constexpr size_t MAX_KERNELS = 12;
constexpr size_t MAX_DISPATCHES = 3;
constexpr size_t MAX_LINES = 8;
constexpr size_t MAX_SOURCE_LENGTH = 100;

static const char table_header[] =
    "                   -------- global --------  -------- shared --------  --- atomics ---\n"
    "             time  requests sectors   coal.  requests wavefr.  confl.     count  cont. "
    "barriers lanes  op/B\n";

// A terminal would obey control characters.
static void write_printable(FILE *stream, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        fputc((uint8_t)text[i] < ' ' || text[i] == '\x7F' ? ' ' : text[i], stream);
    }
}

// Writes text that begins with a path, relative to the current directory if it is below that.
static void write_path(FILE *stream, const char *path) {
    char directory[PATH_MAX];
    const size_t length = getcwd(directory, sizeof directory) ? strlen(directory) : 0;
    if (length > 0 && strncmp(path, directory, length) == 0 && path[length] == '/') {
        path += length + 1;
    }
    write_printable(stream, path, strlen(path));
}

static void write_source_line(FILE *stream, const char *text, uint32_t line) {
    for (; text && line > 1; line--) {
        text = strchr(text, '\n');
        text = text ? text + 1 : nullptr;
    }
    if (text) {
        text += strspn(text, " \t");
        const size_t length = strcspn(text, "\n");
        fputs("    ", stream);
        write_printable(stream, text, length < MAX_SOURCE_LENGTH ? length : MAX_SOURCE_LENGTH);
        fputc('\n', stream);
    }
}

static void write_count(FILE *stream, int width, double count) {
    const char *prefix = " kMGTP";
    for (; count >= (*prefix == ' ' ? 99999.5 : 999.5) && prefix[1]; prefix++) {
        count /= 1000;
    }
    if (*prefix == ' ') {
        fprintf(stream, "%*.0f", width, count);
    } else {
        fprintf(stream, "%*.3g%c", width - 1, count, *prefix);
    }
}

static void write_ratio(FILE *stream, int width, int decimal_count, double ratio,
                        const char *unit) {
    if (isfinite(ratio)) {
        fprintf(stream, " %*.*f%s", width - 1 - (int)strlen(unit), decimal_count, ratio, unit);
    } else {
        fprintf(stream, "%*s", width, "-");
    }
}

static void write_time(FILE *stream, int width, double seconds) {
    static const char *const units[] = {"ns", "µs", "ms", "s "};
    size_t unit = 0;
    double time = seconds * 1e9;
    for (; time >= 999.5 && unit < 3; unit++) {
        time /= 1000;
    }
    fprintf(stream, "%*.*f %s", width, time < 9.995 ? 2 : time < 99.95 ? 1 : 0, time, units[unit]);
}

static void write_row(FILE *stream, const char *label, const profile_sums *sums) {
    const access_counts *counts = &sums->counts;
    fprintf(stream, "  %-7s%c", label, sums->is_sampled ? '~' : ' ');
    write_time(stream, 4, sums->seconds);
    write_count(stream, 10, counts->global_requests);
    write_count(stream, 8, counts->global_sectors);
    write_ratio(stream, 8, 0, 100 * get_coalescing(sums), "%");
    write_count(stream, 10, counts->shared_requests);
    write_count(stream, 8, counts->shared_wavefronts);
    write_count(stream, 8, counts->bank_conflicts);
    write_count(stream, 10, counts->atomics);
    write_ratio(stream, 7, 0, 100 * get_contention(sums), "%");
    write_count(stream, 9, counts->barriers);
    write_ratio(stream, 6, 1, get_active_lanes(sums), "");
    write_ratio(stream, 6, get_intensity(sums) < 99.95, get_intensity(sums), "");
    fputc('\n', stream);
}

typedef struct text_report {
    FILE *stream;
    const run_profile *run;
    size_t diagnosis_count;
    const diagnosis *diagnoses[MAX_KERNELS + MAX_LINES]; // those named so far, for their lessons
} text_report;

// Ends a heading with the share of the run's time, and the bottleneck.
static void write_diagnosis(text_report *report, const profile_sums *sums) {
    if (sums->seconds > 0) {
        const diagnosis *cause = diagnose_bottleneck(sums);
        fprintf(report->stream, ": %.0f%% of the time, bound by %s",
                100 * sums->seconds / report->run->sums.seconds, cause->name);
        size_t index = 0;
        while (index < report->diagnosis_count && report->diagnoses[index] != cause) {
            index++;
        }
        report->diagnoses[index] = cause;
        report->diagnosis_count += index == report->diagnosis_count;
    }
    fputc('\n', report->stream);
}

static void write_kernel(text_report *report, const kernel_profile *kernel) {
    FILE *stream = report->stream;
    write_path(stream, kernel->name);
    fprintf(stream, ", %" PRIu64 " dispatch%s", kernel->dispatch_count,
            kernel->dispatch_count == 1 ? "" : "es");
    write_diagnosis(report, &kernel->sums);
    if (kernel->listed_count > 1) {
        write_row(stream, "all", &kernel->sums);
    }
    for (size_t i = 0; i < kernel->listed_count && i < MAX_DISPATCHES; i++) {
        char label[32];
        snprintf(label, sizeof label, "#%" PRIu64, kernel->dispatches[i].number);
        write_row(stream, label, &kernel->dispatches[i].sums);
    }
}

static void write_line(text_report *report, const line_profile *line) {
    const source_location *location = &line->location;
    write_path(report->stream, location->file);
    if (location->line) {
        fprintf(report->stream, ":%u", location->line);
    } else if (location->instruction) {
        fprintf(report->stream, ", instruction %u", location->instruction);
    }
    write_diagnosis(report, &line->sums);
    write_source_line(report->stream, line->source_text, location->line);
    write_row(report->stream, "", &line->sums);
}

void write_text_report(FILE *stream, const run_profile *run) {
    text_report report = {stream, run};
    fprintf(stream, "\nvkladder-profile: %" PRIu64 " dispatch%s of %zu kernel%s, ",
            run->dispatch_count, run->dispatch_count == 1 ? "" : "es", run->kernels.count,
            run->kernels.count == 1 ? "" : "s");
    write_time(stream, 0, run->sums.seconds);
    fprintf(stream,
            " on the model GPU without fixed costs\n\nKernels, with their costliest dispatches\n%s",
            table_header);
    for (size_t i = 0; i < run->kernels.count && i < MAX_KERNELS; i++) {
        write_kernel(&report, run->kernels.items[i]);
    }
    if (run->kernels.count > MAX_KERNELS) {
        fprintf(stream, "and %zu more, which --html shows\n", run->kernels.count - MAX_KERNELS);
    }
    fprintf(stream, "\nHottest lines\n%s", table_header);
    for (size_t i = 0; i < run->lines.list.count && i < MAX_LINES; i++) {
        write_line(&report, &run->lines.list.items[i]);
    }
    fputs("\ncoal.: coalescing efficiency; wavefr.: wavefronts; confl.: bank conflicts; cont.: "
          "contended;\n"
          "lanes: active, of 32; op/B: operations per byte of DRAM traffic; ~: sampled\n\n",
          stream);
    for (size_t i = 0; i < report.diagnosis_count; i++) {
        const diagnosis *cause = report.diagnoses[i];
        fprintf(stream, "%s: %s\n    %s%s\n", cause->name, cause->advice, get_lesson_directory(),
                cause->lesson);
    }
    for (size_t i = 0; i < run->notes.count; i++) {
        write_path(stream, run->notes.items[i]);
        fputc('\n', stream);
    }
}
