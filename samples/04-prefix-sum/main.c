// Scans a number file, or generated values, with each variant of the prefix sum.
#include "reference.h"
#include "sample.h"
#include "variants.h"

#include <string.h>

// The first three are indices into the choices of their options.
static int operator_option, type_option, mode_option;
static uint64_t withhold_option;
static bool sweep_option;

static const sample_desc desc = {
    .name = "04-prefix-sum",
    .summary = "prefix sums, from many dispatches to a single pass",
    .items = "values",
    .reads_numbers = true,
    .writes_numbers = true,
    .default_size = 1 << 20,
    .bench_size = 1 << 28,
    .tool_size = 20'011,
    .max_size = SCAN_MAX_COUNT,
    .variants = {{VARIANT_DOUBLING, "doubling", "one dispatch per doubling step"},
                 {VARIANT_SHARED_MEMORY, "shared-memory", "reduce-then-scan, in shared memory"},
                 {VARIANT_SUBGROUPS, "subgroups", "subgroup operations instead of barriers"},
                 {VARIANT_MANY_ITEMS, "many-items", "many values per invocation"},
                 {VARIANT_LOOK_BACK, "look-back", "a single pass that waits for earlier tiles",
                  .needs_forward_progress = true},
                 {VARIANT_FALLBACK, "fallback", "a single pass that needs no forward progress"}},
    .options = {{"op", "add|mul|min|max|and|or|xor", "the operator", .choice = &operator_option},
                {"type", "u32|i32|f32", "the type of the values", .choice = &type_option},
                {"mode", "inclusive|exclusive|reduce",
                 "whether a result includes its own value; reduce gives only the total",
                 .choice = &mode_option},
                {"sweep", nullptr, "run the default variant with many tunings",
                 .flag = &sweep_option},
                {"withhold", "N", "stall every N-th tile of the single-pass variants", .min = 2,
                 .max = UINT32_MAX, .number = &withhold_option}},
};

// What to compute, with the values and the results both on the host and on the GPU.
typedef struct scan_job {
    scan_desc desc;
    number_list values, results;
    gpu_buffer *values_buffer, *results_buffer;
} scan_job;

static number_list load_values(sample_context *sample, number_type type, uint32_t op) {
    if (sample->input) {
        return sample_read_numbers(sample, type, false, sample_get_binding_capacity(sample));
    }
    sample_require_binding(sample, sample->size * sizeof(uint32_t));
    uint32_t *words = sample_allocate(sample, sample->size, sizeof *words);
    generate_values(op, sample->seed, words, sample->size);
    return (number_list){.type = type, .words = words, .count = sample->size};
}

static scan_job make_job(sample_context *sample) {
    static const uint32_t op_types[] = {
        [NUMBER_U32] = TYPE_U32, [NUMBER_I32] = TYPE_I32, [NUMBER_F32] = TYPE_F32};
    const number_type type = (number_type)type_option;
    scan_job job = {.desc = {.op = (uint32_t)operator_option | op_types[type],
                             .mode = (scan_mode)mode_option,
                             .tuning.withhold = (uint32_t)withhold_option}};

    job.values = load_values(sample, type, job.desc.op);
    job.desc.capacity = (uint32_t)job.values.count;
    job.values_buffer =
        gpu_make_buffer(sample->gpu, &(gpu_buffer_desc){.size = job.values.count * sizeof(uint32_t),
                                                        .data = job.values.words,
                                                        .name = "values"});

    const size_t result_count = job.desc.mode == SCAN_REDUCE ? 1 : job.values.count;
    job.results = (number_list){.type = type, .count = result_count};
    job.results.words = sample_allocate(sample, result_count, sizeof(uint32_t));
    job.results_buffer =
        gpu_make_buffer(sample->gpu, &(gpu_buffer_desc){.size = result_count * sizeof(uint32_t),
                                                        .name = "results"});
    return job;
}

// Each variant overwrites these results.
static void time_reference(sample_context *sample, const scan_job *job) {
    memset(job->results.words, 0xFF, job->results.count * sizeof(uint32_t)); // maps the pages
    const double start_time = sample_get_time();
    scan_on_cpu(job->desc.op, job->desc.mode, job->values.words, job->values.count,
                job->results.words);
    sample_set_reference_time(sample, sample_get_time() - start_time, 1);
}

// Reads the results back, and compares them with the CPU reference.
static sample_check check_results(sample_context *sample, const scan_job *job) {
    const number_list *results = &job->results;
    gpu_read(job->results_buffer, results->words, results->count * sizeof(uint32_t));
    sample_exit_if_gpu_failed(sample);
    const scan_comparison comparison = check_scan(job->desc.op, job->desc.mode, job->values.words,
                                                  job->values.count, results->words);
    if (comparison.status == SCAN_MATCH) {
        return comparison.coverage;
    }

    const number_text expected = number_to_text(results->type, comparison.expected);
    const number_text actual = number_to_text(results->type, results->words[comparison.index]);
    if (comparison.status == SCAN_MISMATCH) {
        return sample_report_mismatch(sample, comparison.index, expected.text, actual.text);
    }
    sample_exit(sample, SAMPLE_FAILURE,
                "f32 %s: result %zu is %s, not %s. A parallel scan regroups the values, and a "
                "partial result left the range of f32. Rescale the values",
                comparison.status == SCAN_OVERFLOW ? "overflow" : "underflow", comparison.index,
                actual.text, expected.text);
}

// Times one variant, checks its results, and prints its row of the report.
static void run_variant(sample_context *sample, const scan_job *job,
                        const sample_variant *variant) {
    const uint32_t count = job->desc.capacity;
    variant_scan *scanner = make_variant_scan(sample->gpu, (variant_id)variant->id, &job->desc);
    gpu_fill(job->results_buffer, 0xDEADBEEF); // so that no variant passes on another's results
    while (sample_repeat(sample)) {
        record_variant_scan(scanner, job->values_buffer, job->results_buffer,
                            sample_get_run_size(sample, count));
    }
    const sample_check check = check_results(sample, job);
    free_variant_scan(scanner);

    const size_t transferred_size = (count + job->results.count) * sizeof(uint32_t);
    sample_report(sample, &(sample_result){.variant = variant->name,
                                           .note = variant->idea,
                                           .check = check,
                                           .seconds = sample->timing.seconds,
                                           .size = count,
                                           .items = count,
                                           .bytes = (double)transferred_size,
                                           .fields = {{"note", .text = variant->idea}}});
}

static void run_selected_variants(sample_context *sample, const scan_job *job) {
    for (const sample_variant *variant; (variant = sample_get_next_variant(sample));) {
        const char *missing_feature = get_missing_feature(sample->gpu, (variant_id)variant->id);
        if (missing_feature) {
            sample_skip_variant(sample, variant, missing_feature);
        } else {
            run_variant(sample, job, variant);
        }
    }
}

// Runs the default variant in each subgroup build that the device supports, with few or many items
// per invocation. Up to four items, the striped and the consecutive layout are the same.
static void run_sweep(sample_context *sample, scan_job *job) {
    static const char *const build_names[] = {"native", "rotate", "shuffle", "shared"};
    static const struct {
        uint32_t item_count;
        bool consecutive;
    } layouts[] = {{1}, {4}, {16}, {16, true}, {48}, {48, true}};

    scan_tuning *tuning = &job->desc.tuning;
    tuning->choose_build = true;
    for (tuning->build = 0; tuning->build < GPU_SUBGROUP_BUILDS; tuning->build++) {
        if (scan_missing(sample->gpu, tuning->build)) {
            continue;
        }
        for (size_t i = 0; i < sizeof layouts / sizeof layouts[0]; i++) {
            tuning->items = layouts[i].item_count;
            tuning->consecutive = layouts[i].consecutive;
            char note[64];
            snprintf(note, sizeof note, "%-7s %2u items, %s", build_names[tuning->build],
                     tuning->items, tuning->consecutive ? "consecutive" : "striped");
            run_variant(sample, job, &(sample_variant){VARIANT_FALLBACK, "fallback", note});
        }
    }
}

int main(int argc, char **argv) {
    sample_context sample = sample_start(&desc, argc, argv);
    if (type_option == NUMBER_F32 && (uint32_t)operator_option >= OP_AND) {
        sample_exit(&sample, SAMPLE_BAD_INPUT,
                    "--op and, or and xor are bitwise: use --type u32 or i32");
    }
    if (sweep_option && sample.named) {
        sample_exit(&sample, SAMPLE_BAD_INPUT,
                    "--sweep runs the default variant: give it or --variant");
    }

    scan_job job = make_job(&sample);
    sample_bench_copy(&sample, job.values.count * sizeof(uint32_t));
    time_reference(&sample, &job);
    if (sweep_option) {
        run_sweep(&sample, &job);
    } else {
        run_selected_variants(&sample, &job);
    }

    sample_write_numbers(&sample, &job.results);
    number_list_free(&job.values);
    number_list_free(&job.results);
    return sample_finish(&sample);
}
