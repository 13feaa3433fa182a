// A stress test for data races between workgroups. It runs each subject for many rounds, with
// different data and sizes, and checks every result. The GPU generates the inputs and checks the
// results, so a round costs the host little.
//
//   races ROUNDS [SUBJECT...]    a subject is a name or a prefix: "scan", "graph/queue"
#include "sample.h"
#include "subjects.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr uint32_t ROUNDS_PER_READ = 256;
constexpr uint32_t MIN_SIZE_BITS = 8;
constexpr uint32_t SMALL_DEVICE_SIZE_SHIFT = 5;
constexpr uint32_t WORDS_PER_INVOCATION = 16; // in fill.comp and check.comp

static const race_subject *const subject_tables[] = {
    histogram_subjects, life_subjects, scan_subjects, sort_subjects, graph_subjects, nullptr};

// What all subjects share.
typedef struct race_context {
    gpu_context *gpu;
    gpu_pipeline *fill, *check;
    round_args buffers;
} race_context;

static uint32_t get_capacity(const gpu_context *gpu, uint32_t size_bits) {
    return 1u << (gpu_is_discrete(gpu) ? size_bits : size_bits - SMALL_DEVICE_SIZE_SHIFT);
}

static race_context open_context() {
    gpu_context *gpu = gpu_open(&(gpu_desc){.compute_only = true});
    const gpu_buffer_desc words = {get_capacity(gpu, MAX_SIZE_BITS) * sizeof(uint32_t)};
    const gpu_buffer_desc reports = {ROUNDS_PER_READ * sizeof(round_reports_element)};
    return (race_context){
        .gpu = gpu,
        .fill = gpu_make_pipeline(gpu, &(gpu_pipeline_desc){.shader = &fill_shader}),
        .check = gpu_make_pipeline(gpu, &(gpu_pipeline_desc){.shader = &check_shader}),
        .buffers = {.inputs = gpu_make_buffer(gpu, &words),
                    .values = gpu_make_buffer(gpu, &words),
                    .results = gpu_make_buffer(gpu, &words),
                    .result_values = gpu_make_buffer(gpu, &words),
                    .reports = gpu_make_buffer(gpu, &reports)},
    };
}

// A round's parameters are a function of its index. Round 0 has the largest count, and the others'
// are log-uniform. Half of the rounds mask out random bits, so that many inputs are equal.
static void set_round_parameters(race_run *run, uint32_t round_index) {
    const race_algorithm *algorithm = run->subject->algorithm;
    uint32_t random[6];
    for (size_t i = 0; i < sizeof random / sizeof *random; i++) {
        random[i] = (uint32_t)sample_get_random(round_index, i);
    }
    const double shift =
        round_index ? random[0] * 0x1p-32 * (log2(run->capacity) - MIN_SIZE_BITS) : 0;
    const uint32_t multiple = algorithm->count_multiple ? algorithm->count_multiple : 1;
    const uint32_t count = (uint32_t)(run->capacity / exp2(shift)) / multiple * multiple;
    const uint32_t masks[] = {UINT32_MAX, UINT32_MAX, random[1], random[1] & random[2] & random[3]};
    run->round.count = count ? count : multiple;
    run->round.fan_out = algorithm->max_fan_out ? 2 + random[4] % (algorithm->max_fan_out - 1) : 1;
    run->round.seed = random[5];
    run->round.mask = masks[round_index % 4] & UINT32_MAX >> (32 - run->subject->key_bits) % 32;
    run->round.report_index = round_index % ROUNDS_PER_READ;
}

static void record_round(const race_context *context, race_run *run, uint32_t round_index,
                         bool inject_fault) {
    set_round_parameters(run, round_index);
    const gpu_extent extent = {gpu_divide_up(run->round.count, WORDS_PER_INVOCATION)};
    round_dispatch(context->fill, extent, &run->round);
    run->subject->algorithm->record(run);
    if (inject_fault) {
        gpu_write(run->round.results, &(uint32_t){0x5A5A5A5B}, sizeof(uint32_t));
    }
    round_dispatch(context->check, extent, &run->round);
}

// Runs `round_count` rounds from `first_round`, a multiple of ROUNDS_PER_READ. Returns how many
// passed before the first failure.
static uint32_t run_rounds(const race_context *context, race_run *run, uint32_t first_round,
                           uint32_t round_count, bool inject_fault) {
    round_reports_element reports[ROUNDS_PER_READ];
    gpu_fill(run->round.reports, 0);
    for (uint32_t i = 0; i < round_count; i++) {
        record_round(context, run, first_round + i, inject_fault);
    }
    uint32_t passed_count = 0;
    if (gpu_read(run->round.reports, reports, sizeof reports)) {
        while (passed_count < round_count && reports[passed_count].mismatch_count == 0 &&
               reports[passed_count].checksum == 0) {
            passed_count++;
        }
    }
    return passed_count;
}

// Prints the rest of the subject's line.
static bool check_all_rounds(const race_context *context, race_run *run, uint32_t round_count) {
    const double start = sample_get_time();
    if (run_rounds(context, run, 0, 1, true) > 0) {
        printf("FAILED: the check accepted an injected fault\n");
        return false;
    }
    for (uint32_t first = 0; first < round_count; first += ROUNDS_PER_READ) {
        const uint32_t remaining = round_count - first;
        const uint32_t count = remaining < ROUNDS_PER_READ ? remaining : ROUNDS_PER_READ;
        const uint32_t passed_count = run_rounds(context, run, first, count, false);
        if (passed_count < count) {
            set_round_parameters(run, first + passed_count);
            printf("FAILED in round %u, on %u words\n", first + passed_count, run->round.count);
            return false;
        }
    }
    printf("%u rounds passed, on up to %u words, in %.1f s\n", round_count, run->capacity,
           sample_get_time() - start);
    return true;
}

static bool run_subject(const race_context *context, const race_subject *subject,
                        uint32_t round_count, bool is_named) {
    printf("%-26s", subject->name);
    fflush(stdout); // identifies the subject if it hangs
    if (subject->needs_forward_progress && !gpu_is_discrete(context->gpu) && !is_named) {
        printf("skipped: it needs forward progress, so on this device it runs only when named\n");
        return true;
    }
    race_run run = {context->gpu, subject, get_capacity(context->gpu, subject->size_bits),
                    context->buffers};
    run.round.job = subject->job;
    subject->algorithm->make(&run);
    const bool passed = check_all_rounds(context, &run, round_count);
    if (subject->algorithm->free) {
        subject->algorithm->free();
    }
    return passed;
}

// Returns the subject at `index` in the concatenated tables, or nullptr past their end.
static const race_subject *get_subject(uint32_t index) {
    for (const race_subject *const *table = subject_tables; *table; table++) {
        for (const race_subject *subject = *table; subject->name; subject++) {
            if (index-- == 0) {
                return subject;
            }
        }
    }
    return nullptr;
}

static bool matches_any_prefix(const race_subject *subject, char **prefixes, int prefix_count) {
    for (int i = 0; i < prefix_count; i++) {
        if (strncmp(subject->name, prefixes[i], strlen(prefixes[i])) == 0) {
            return true;
        }
    }
    return false;
}

static bool validate_prefix(char *prefix) {
    for (uint32_t i = 0; get_subject(i); i++) {
        if (matches_any_prefix(get_subject(i), &prefix, 1)) {
            return true;
        }
    }
    return false;
}

static int print_usage() {
    fputs("usage: races ROUNDS [SUBJECT...], where a subject is a prefix of any of these:\n",
          stderr);
    for (uint32_t i = 0; get_subject(i); i++) {
        fprintf(stderr, "  %s\n", get_subject(i)->name);
    }
    return SAMPLE_BAD_INPUT;
}

int main(int argc, char **argv) {
    char *end = nullptr;
    const long round_count = argc > 1 ? strtol(argv[1], &end, 10) : 0;
    if (round_count < 1 || round_count > INT32_MAX || *end) {
        return print_usage();
    }
    for (int i = 2; i < argc; i++) {
        if (!validate_prefix(argv[i])) {
            return print_usage();
        }
    }

    const race_context context = open_context();
    bool passed = true;
    for (uint32_t i = 0; get_subject(i) && gpu_get_status(context.gpu) == GPU_OK; i++) {
        const bool is_named = matches_any_prefix(get_subject(i), argv + 2, argc - 2);
        if (is_named || argc == 2) {
            passed &= run_subject(&context, get_subject(i), (uint32_t)round_count, is_named);
        }
    }
    return gpu_close(context.gpu) && passed ? SAMPLE_SUCCESS : SAMPLE_FAILURE;
}
