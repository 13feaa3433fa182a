// Sorts a number file, or generated keys, with each variant of the counting sort.
#include "reference.h"
#include "sort_job.h"
#include "variants.h"

// The ladder ends in the library. A library variant's id is its enumerator plus this offset.
constexpr int LIBRARY = TEACHING_COUNTING_SORT_VARIANT_COUNT;

static uint64_t bucket_count = 1024;
static bool pairs;
static int pattern;

static const sample_desc description = {
    .name = "05-counting-sort",
    .summary = "sorting small keys, through device addresses",
    .items = "keys",
    .reads_numbers = true,
    .writes_numbers = true,
    .default_size = 1 << 18,
    .bench_size = 1 << 28,
    .tool_size = 16'411,
    .max_size = COUNTING_SORT_MAX_COUNT,
    .variants =
        {
            {TEACHING_GLOBAL_ATOMICS, "global-atomics", "unstable: one global atomic per key"},
            {TEACHING_RESERVED, "reserved", "unstable: a workgroup reserves ranges"},
            {TEACHING_STAGGERED, "staggered", "unstable: each starts at a different bucket"},
            {TEACHING_MASKED, "masked", "unstable: the same, with a mask for the %"},
            {LIBRARY + COUNTING_SORT_STABLE, "stable", "stable: a scan gives each tile its ranges"},
            {LIBRARY + COUNTING_SORT_VALUES_ONLY, "values-only",
             "stable: the keys are written, not moved"},
            {LIBRARY + COUNTING_SORT_PREFETCHED, "prefetched", "stable: the output is prefetched"},
        },
    .options = {{"buckets", "N", "every key is less than this; default: 1024", 1,
                 COUNTING_SORT_MAX_BUCKETS, .number = &bucket_count},
                {"pairs", nullptr, "each key has a value: key,value on a line", .flag = &pairs},
                {"data", KEY_PATTERN_NAMES, "the keys to generate", .choice = &pattern}},
};

// Exits unless every key is less than --buckets.
static void require_valid_keys(sample_context *sample, const number_list *input) {
    uint32_t max_key = 0;
    for (size_t i = 0; i < input->count; i++) {
        max_key = input->words[i] > max_key ? input->words[i] : max_key;
    }
    if (max_key >= bucket_count) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "the key %u is outside the buckets, 0 to %u. %s",
                    max_key, (uint32_t)bucket_count - 1,
                    max_key < COUNTING_SORT_MAX_BUCKETS ? "Raise --buckets" : "Use 06-radix-sort");
    }
}

// The arguments for one iteration of sample_repeat(). The warm-up sorts fewer keys.
static counting_sort_args get_args(sample_context *sample, const sort_job *job) {
    return (counting_sort_args){job->keys, job->sorted_keys, job->values, job->sorted_values,
                                sample_get_run_size(sample, sample->size)};
}

static void run_teaching_variant(sample_context *sample, const sort_job *job,
                                 counting_sort_desc desc, const sample_variant *variant) {
    teaching_counting_sort *sort = teaching_counting_sort_make(sample->gpu, variant->id, &desc);
    while (sample_repeat(sample)) {
        const counting_sort_args args = get_args(sample, job);
        teaching_counting_sort_record(sort, &args);
    }
    teaching_counting_sort_free(sort);
}

// Changes variant->idea if the library substitutes another variant.
static void run_library_variant(sample_context *sample, const sort_job *job,
                                counting_sort_desc desc, sample_variant *variant) {
    desc.variant = (counting_sort_variant)(variant->id - LIBRARY);
    counting_sort *sort = counting_sort_make(sample->gpu, &desc);
    if (counting_sort_get_variant(sort) != desc.variant) {
        variant->idea = "stable: too many buckets here, so it ran as the variant `stable`";
    }
    while (sample_repeat(sample)) {
        const counting_sort_args args = get_args(sample, job);
        counting_sort_record(sort, &args);
    }
    counting_sort_free(sort);
}

int main(int argc, char **argv) {
    sample_context sample = sample_parse(&description, argc, argv);
    sample_open(&sample, (gpu_desc){.compute_only = true});
    sort_job job = sort_job_start(&sample, NUMBER_U32, pairs, pattern, bucket_count);
    require_valid_keys(&sample, &job.input);
    sample.default_variant =
        LIBRARY + (int)counting_sort_best_variant(sample.gpu, sample.size, pairs);

    number_list expected = sort_job_allocate_list(&sample, &job);
    const double start_time = sample_get_time();
    sort_on_cpu(&job.input, &expected);
    sample_set_reference_time(&sample, sample_get_time() - start_time, 1);

    const counting_sort_desc desc = {
        .capacity = sample.size, .buckets = (uint32_t)bucket_count, .pairs = pairs};
    for (const sample_variant *next; (next = sample_get_next_variant(&sample));) {
        sample_variant variant = *next;
        const bool stable = variant.id >= LIBRARY; // only the library's variants are
        if (stable) {
            run_library_variant(&sample, &job, desc, &variant);
        } else {
            run_teaching_variant(&sample, &job, desc, &variant);
        }
        sort_job_read_result(&job);
        sort_job_report(&sample, &job, &variant,
                        sort_job_compare(&sample, &job, &expected, stable));
    }
    number_list_free(&expected);
    return sort_job_finish(&sample, &job);
}
