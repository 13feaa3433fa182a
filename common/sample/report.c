// The report: a table for people, or one JSON object per line for programs.
#include "sample.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

static const char *const CHECK_NAMES[] = {"full", "sampled", "none", "failed", "skipped"};

// Standard output, unless that carries an output file.
static FILE *get_report_stream(sample_context *sample) {
    sample_end_progress(sample);
    return output_file_uses_stream(stdout) ? stderr : stdout;
}

static void write_json_text(FILE *stream, const char *name, const char *text) {
    fprintf(stream, "\"%s\": \"", name);
    for (; *text; text++) {
        if (*text == '"' || *text == '\\' || (unsigned char)*text < ' ') {
            fprintf(stream, "\\u%04x", (unsigned)*text);
        } else {
            fputc(*text, stream);
        }
    }
    fputc('"', stream);
}

// NAN for a number that the driver does not report, and in a row that was not timed.
static double get_statistic(uint64_t number, double seconds) {
    return number > 0 && isfinite(seconds) ? (double)number : NAN;
}

// ---- What --profile and the CPU reference add to a result ----

static const sample_profile *get_profile(const sample_context *sample,
                                         const sample_result *result) {
    return result->profile ? result->profile : &sample->timing.profile;
}

static uint64_t get_model_size(const sample_context *sample, const sample_result *result) {
    const uint64_t side = sample->desc->bench_size;
    return result->model_size               ? result->model_size
           : side == 0 || result->size == 0 ? result->size
           : sample->desc->two_dimensional  ? side * side
                                            : side;
}

static double get_model_scale(const sample_context *sample, const sample_result *result) {
    return result->size > 0 ? (double)get_model_size(sample, result) / (double)result->size : 1;
}

static bool has_profile(const sample_context *sample, const sample_result *result) {
    return sample->profile && result->check != CHECK_SKIPPED;
}

static bool has_field(const sample_result *result, const char *name) {
    const sample_field *field = result->fields;
    while (field->name && strcmp(field->name, name) != 0) {
        field++;
    }
    return field->name;
}

static bool is_copy(const sample_result *result) {
    return strcmp(result->variant, "copy") == 0;
}

static double get_reference_seconds(const sample_context *sample) {
    return sample->reference_fraction > 0 ? sample->reference_seconds / sample->reference_fraction
                                          : NAN;
}

void sample_set_reference_time(sample_context *sample, double seconds, double fraction) {
    sample->reference_seconds = seconds;
    sample->reference_fraction = fraction;
    sample->is_reference_row_due = true;
}

// ---- JSON ----

// `fields` end at one without a name.
static void write_json_fields(FILE *stream, const sample_field *fields) {
    for (const sample_field *field = fields; field->name; field++) {
        fputs(", ", stream);
        if (field->text) {
            write_json_text(stream, field->name, field->text);
        } else if (isfinite(field->number)) {
            const int digits = field->number == floor(field->number) ? 17 : 6;
            fprintf(stream, "\"%s\": %.*g", field->name, digits, field->number);
        } else {
            fprintf(stream, "\"%s\": null", field->name);
        }
    }
}

static void write_json_profile(FILE *stream, const sample_context *sample,
                               const sample_result *result) {
    const sample_profile *profile = get_profile(sample, result);
    const sample_cost cost = sample_estimate_cost(profile, get_model_scale(sample, result));
    write_json_fields(stream,
                      (sample_field[]){{"model_size", (double)get_model_size(sample, result)},
                                       {"model_seconds", cost.seconds},
                                       {"bottleneck", .text = cost.bottleneck},
                                       {}});
    for (sample_counter counter = 0; counter < COUNTER_COUNT; counter++) {
        const bool is_duplicate = has_field(result, SAMPLE_COUNTER_NAMES[counter]);
        write_json_fields(stream,
                          (sample_field[]){{is_duplicate ? nullptr : SAMPLE_COUNTER_NAMES[counter],
                                            profile->counters[counter]},
                                           {}});
    }
}

static void write_json(sample_context *sample, const sample_result *result, double seconds) {
    const sample_field common_fields[] = {
        {"variant", .text = result->variant},
        {"device", .text = gpu_get_info(sample->gpu)->properties.deviceName},
        {"size", (double)result->size},
        {"seconds", seconds},
        {"items_per_second", result->items / seconds},
        {"check", .text = CHECK_NAMES[result->check]},
        {"reference_seconds", is_copy(result) ? NAN : get_reference_seconds(sample)},
        {sample->bench ? "registers" : nullptr,
         get_statistic(sample->timing.statistics.registers, seconds)},
        {"code_size", get_statistic(sample->timing.statistics.code_size, seconds)},
        {nullptr},
    };
    FILE *stream = get_report_stream(sample);
    fputc('{', stream);
    write_json_text(stream, "sample", sample->desc->name);
    if (sample->skipped_lines.text[0]) {
        fputs(", ", stream);
        write_json_text(stream, "skipped_lines", sample->skipped_lines.text);
    }
    write_json_fields(stream, common_fields);
    write_json_fields(stream, result->fields);
    if (has_profile(sample, result)) {
        write_json_profile(stream, sample, result);
    }
    fputs("}\n", stream);
}

// ---- The table ----

static const char *const TIME_UNITS[] = {"ns", "us", "ms", "s", "ks"};
static const char *const RATE_UNITS[] = {"/s", "k/s", "M/s", "G/s", "T/s"};

// Three digits and a unit, eleven characters wide. `units` go up by thousands from `first_unit`.
static void write_scaled(FILE *stream, double value, double first_unit,
                         const char *const units[5]) {
    if (!isfinite(value)) {
        fprintf(stream, "%11s", "-");
        return;
    }
    int unit = 0;
    value /= first_unit;
    for (; value >= 999.5 && unit < 4; unit++) {
        value /= 1000;
    }
    fprintf(stream, "%7.*f %-3s", (value < 99.95) + (value < 9.995), value, units[unit]);
}

static void write_number(FILE *stream, int width, int decimals, double value) {
    isfinite(value) ? fprintf(stream, "%*.*f", width, decimals, value)
                    : fprintf(stream, "%*s", width, "-");
}

static bool is_software_device(const sample_context *sample) {
    return gpu_get_info(sample->gpu)->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

// With --profile, each size has its own heading.
static void write_heading(FILE *stream, sample_context *sample, const sample_result *result) {
    if (!sample->header_printed) {
        fprintf(stream, "%s on %s\n", sample->desc->name,
                gpu_get_info(sample->gpu)->properties.deviceName);
    }
    if (sample->profile && (!sample->header_printed || (has_profile(sample, result) &&
                                                        result->size != sample->printed_size))) {
        sample->printed_size = result->size;
        fprintf(stream,
                "Counted on %" PRIu64 " %s. The time is modelled, for %" PRIu64 " on an H100.\n",
                result->size, sample->desc->items, get_model_size(sample, result));
        fprintf(stream, "%-16s%10s%11s%9s%9s%12s%10s\n", "", "sectors /", "bank", "global", "", "",
                "modelled");
        fprintf(stream, "%-16s%10s%11s%9s%9s%12s%10s   %-19scheck\n", "variant", "request",
                "conflicts", "atomics", "barriers", "dispatches", "time", "bottleneck");
    } else if (!sample->header_printed) {
        const gpu_statistics *code = &sample->timing.statistics;
        sample->code_columns = code->registers > 0 || code->code_size > 0;
        fprintf(stream, "%-16s%10s %11s%s%s  check\n", "variant",
                is_software_device(sample) ? "CPU time" : "GPU time", sample->desc->items,
                sample->bench ? "  of copy" : "",
                sample->code_columns ? "  registers  code bytes" : "");
    }
    sample->header_printed = true;
}

static void write_profile_columns(FILE *stream, const sample_profile *profile, sample_cost cost) {
    const struct {
        int width;
        sample_counter counter;
    } columns[] = {{11, COUNTER_BANK_CONFLICTS},
                   {9, COUNTER_GLOBAL_ATOMICS},
                   {9, COUNTER_BARRIERS},
                   {12, COUNTER_DISPATCHES}};
    write_number(stream, 10, 1,
                 profile ? profile->counters[COUNTER_GLOBAL_SECTORS] /
                               profile->counters[COUNTER_GLOBAL_REQUESTS]
                         : NAN);
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        write_number(stream, columns[i].width, 0,
                     profile ? profile->counters[columns[i].counter] : NAN);
    }
    write_scaled(stream, cost.seconds, 1e-9, TIME_UNITS);
    fprintf(stream, "  %-17s", cost.bottleneck);
}

// `code` may be nullptr.
static void write_time_columns(FILE *stream, const sample_context *sample,
                               const sample_result *result, double seconds,
                               const gpu_statistics *code) {
    write_scaled(stream, seconds, 1e-9, TIME_UNITS);
    write_scaled(stream, is_copy(result) ? NAN : result->items / seconds, 1, RATE_UNITS);
    if (sample->bench) {
        const double percent_of_copy =
            100 * result->bytes / seconds / sample->copy_bytes_per_second;
        isfinite(percent_of_copy) ? fprintf(stream, "%8.1f%%", percent_of_copy)
                                  : fprintf(stream, "%9s", "-");
    }
    if (sample->code_columns) {
        write_number(stream, 11, 0, get_statistic(code ? code->registers : 0, seconds));
        write_number(stream, 12, 0, get_statistic(code ? code->code_size : 0, seconds));
    }
}

// The reference does the same work as `result`.
static void write_reference_row(FILE *stream, const sample_context *sample,
                                const sample_result *result) {
    const double seconds = get_reference_seconds(sample), fraction = sample->reference_fraction;
    fprintf(stream, "%-16s", "CPU reference");
    if (sample->profile) {
        write_profile_columns(
            stream, nullptr,
            (sample_cost){seconds * get_model_scale(sample, result), "this CPU, scaled"});
        fputs("  -\n", stream);
        return;
    }
    write_time_columns(stream, sample, result, seconds, nullptr);
    fprintf(stream, "  %-9s%s\n", "-",
            fraction == 0   ? "not run at this size"
            : fraction != 1 ? "plain C on one core, scaled from a sample of the work"
                            : "plain C on one core");
}

static void write_row(sample_context *sample, const sample_result *result, double seconds) {
    FILE *stream = get_report_stream(sample);
    write_heading(stream, sample, result);
    if (sample->is_reference_row_due && !is_copy(result) && result->check != CHECK_SKIPPED) {
        sample->is_reference_row_due = false;
        write_reference_row(stream, sample, result);
    }
    fprintf(stream, "%-16s", result->variant);
    if (has_profile(sample, result)) {
        const sample_profile *profile = get_profile(sample, result);
        write_profile_columns(stream, profile,
                              sample_estimate_cost(profile, get_model_scale(sample, result)));
        fprintf(stream, "  %s\n", CHECK_NAMES[result->check]);
        return;
    }
    if (!sample->profile) {
        write_time_columns(stream, sample, result, seconds, &sample->timing.statistics);
    }
    fprintf(stream, "  %-9s", CHECK_NAMES[result->check]);
    for (const sample_field *field = result->fields; field->name; field++) {
        if (field->in_table) {
            fprintf(stream, "%s %.0f  ", field->name, field->number);
        }
    }
    fprintf(stream, "%s\n", result->note ? result->note : "");
}

void sample_end_report(sample_context *sample) {
    const sample_desc *desc = sample->desc;
    if (!sample->header_printed) {
        return;
    }
    if (sample->profile) {
        if (sample->size_given &&
            sample->size < (desc->profile_size ? desc->profile_size : desc->tool_size)) {
            sample_print_note(sample,
                              "A small --size can exaggerate fixed costs in the modelled time.");
        }
    } else if (sample->is_instrumented) {
        sample_print_note(sample, "The variants' times include the instrumentation.");
    } else if (is_software_device(sample) && desc->variants[0].name) {
        sample_print_note(
            sample,
            "This device is a CPU, so the times say little about a GPU. --profile models one.");
    }
}

// ---- Both ----

void sample_report(sample_context *sample, const sample_result *result) {
    sample_exit_if_gpu_failed(sample);
    const double seconds = result->check == CHECK_SKIPPED ? NAN : result->seconds;
    (sample->json ? write_json : write_row)(sample, result, seconds);
    if (fflush(get_report_stream(sample)) != 0 && errno != EBADF) { // EBADF: the user closed it
        sample_exit(sample, SAMPLE_FAILURE, "cannot write the report: %s", strerror(errno));
    }
    if (result->check == CHECK_FAILED) {
        sample->status = SAMPLE_FAILURE;
    }
}

void sample_skip_variant(sample_context *sample, const sample_variant *variant,
                         const char *missing) {
    char note[256];
    snprintf(note, sizeof note, "needs %s", missing);
    const uint64_t rows = sample->desc->two_dimensional ? sample->height : 1;
    sample_report(sample, &(sample_result){.variant = variant->name,
                                           .note = note,
                                           .check = CHECK_SKIPPED,
                                           .size = sample->size * rows,
                                           .fields = {{"reason", .text = note}}});
    const bool named = sample->named >> (variant - sample->desc->variants) & 1;
    if ((named || sample->run_default) && sample->status == SAMPLE_SUCCESS) {
        sample->status = SAMPLE_UNSUPPORTED;
    }
}

void sample_print_note(sample_context *sample, const char *format, ...) {
    if (!sample->json) {
        va_list arguments;
        va_start(arguments, format);
        vfprintf(get_report_stream(sample), format, arguments);
        fputc('\n', get_report_stream(sample));
        va_end(arguments);
        fflush(get_report_stream(sample));
    }
}

sample_check sample_report_mismatch(sample_context *sample, uint64_t index, const char *expected,
                                    const char *actual) {
    sample_exit_if_gpu_failed(sample); // then nothing was read back, and the comparison is void
    fflush(get_report_stream(sample));
    fprintf(stderr, "%s: wrong result at index %" PRIu64 ": expected %s, got %s\n",
            sample->desc->name, index, expected, actual);
    return CHECK_FAILED;
}

sample_check sample_compare(sample_context *sample, number_type type, const uint32_t *expected,
                            const uint32_t *actual, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (expected[i] != actual[i]) {
            return sample_report_mismatch(sample, i, number_to_text(type, expected[i]).text,
                                          number_to_text(type, actual[i]).text);
        }
    }
    return CHECK_FULL;
}
