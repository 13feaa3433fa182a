// Sorts a number file, or generated keys, with each variant of the radix sort.
#include "reference.h"
#include "sort_job.h"
#include "variants.h"

// The ladder ends in the library's sort.
constexpr int LIBRARY_ONESWEEP = TEACHING_RADIX_SORT_VARIANT_COUNT;

// Above this many keys, the CPU reference would dominate the run time.
constexpr uint32_t MAX_FULL_CHECK_COUNT = 1 << 22;

static int type_choice, pattern;
static bool pairs, descending;
static uint64_t first_bit, bit_count, withhold_interval;

static const sample_desc description = {
    .name = "06-radix-sort",
    .summary = "a stable sort of 32-bit keys, from one bit per pass to Onesweep",
    .items = "keys",
    .reads_numbers = true,
    .writes_numbers = true,
    .default_size = 1 << 17,
    .bench_size = 1 << 28,
    .tool_size = 8'221,
    .profile_size = 32'771,
    .max_size = RADIX_SORT_MAX_COUNT,
    .variants = {{TEACHING_ONE_BIT, "one-bit", "one bit per pass, ranked by a ballot"},
                 {TEACHING_DIGITS, "digits", "eight bits per pass, ranked by eight ballots"},
                 {TEACHING_REORDER, "reorder", "tiles are reordered in shared memory first"},
                 {LIBRARY_ONESWEEP, "onesweep", "one dispatch per pass, with look-back"}},
    .options = {{"type", "u32|i32|f32", "of the keys", .choice = &type_choice},
                {"pairs", nullptr, "each key has a value: key,value on a line", .flag = &pairs},
                {"descending", nullptr, "put the largest key first", .flag = &descending},
                {"first-bit", "N", "ignore the bits below this one", 0, 31, .number = &first_bit},
                {"bits", "N", "sort by only this many bits", 1, 32, .number = &bit_count},
                {"data", KEY_PATTERN_NAMES, "the keys to generate", .choice = &pattern},
                {"withhold", "N", "stall every N-th tile of onesweep, to exercise its fallback", 2,
                 UINT32_MAX, .number = &withhold_interval}},
};

// The arguments for one iteration of sample_repeat(). The warm-up sorts fewer keys.
static radix_sort_args get_args(sample_context *sample, const sort_job *job) {
    return (radix_sort_args){job->keys, job->sorted_keys, job->values, job->sorted_values,
                             sample_get_run_size(sample, sample->size)};
}

static void run_teaching_variant(sample_context *sample, const sort_job *job,
                                 const radix_sort_desc *desc, teaching_radix_sort_variant variant) {
    teaching_radix_sort *sort = teaching_radix_sort_make(sample->gpu, variant, desc);
    while (sample_repeat(sample)) {
        const radix_sort_args args = get_args(sample, job);
        teaching_radix_sort_record(sort, &args);
    }
    teaching_radix_sort_free(sort);
}

static void run_library_sort(sample_context *sample, const sort_job *job,
                             const radix_sort_desc *desc) {
    radix_sort *sort = radix_sort_make(sample->gpu, desc);
    while (sample_repeat(sample)) {
        const radix_sort_args args = get_args(sample, job);
        radix_sort_record(sort, &args);
    }
    radix_sort_free(sort);
}

// Checks without a reference that the result is an ordered permutation of the input. A generated
// pair's value is its index, so in a stable sort the values of equal keys ascend.
static sample_check check_order(sample_context *sample, const sort_job *job,
                                const radix_sort_desc *desc) {
    const number_list *result = &job->result;
    uint64_t previous = 0;
    for (size_t i = 0; i < result->count; i++) {
        const uint64_t sort_key = get_sort_key(desc, result->words[i]);
        const uint64_t current = sort_key << 32 | (pairs ? result->values[i] : 0);
        if (current < previous) {
            return sample_report_mismatch(sample, i, "a key that sorts after the previous one",
                                          number_to_text(result->type, result->words[i]).text);
        }
        previous = current;
    }
    return sort_job_check_permutation(sample, job) ? CHECK_SAMPLED : CHECK_FAILED;
}

int main(int argc, char **argv) {
    sample_context sample = sample_parse(&description, argc, argv);
    sample_open(&sample, (gpu_desc){.compute_only = true});
    if (first_bit + bit_count > 32) {
        sample_exit(&sample, SAMPLE_BAD_INPUT,
                    "--first-bit (%u) and --bits (%u) must add up to 32 at most",
                    (uint32_t)first_bit, (uint32_t)bit_count);
    }
    sort_job job =
        sort_job_start(&sample, (number_type)type_choice, pairs, pattern, UINT64_C(1) << 32);

    static const uint32_t key_types[] = {TYPE_U32, TYPE_I32, TYPE_F32};
    const radix_sort_desc desc = {.capacity = sample.size,
                                  .type = key_types[type_choice],
                                  .pairs = pairs,
                                  .descending = descending,
                                  .first_bit = (uint32_t)first_bit,
                                  .bits = (uint32_t)bit_count,
                                  .withhold = (uint32_t)withhold_interval};

    // If a file's elements can tie and yet differ, only the reference can check their stability.
    const bool has_distinct_ties = sample.input && (pairs || first_bit || bit_count);
    const bool full_check = has_distinct_ties || sample.size <= MAX_FULL_CHECK_COUNT;
    number_list expected = {};
    if (full_check) {
        expected = sort_job_allocate_list(&sample, &job);
        const double start_time = sample_get_time();
        sort_on_cpu(&desc, &job.input, &job.result, &expected);
        sample_set_reference_time(&sample, sample_get_time() - start_time, 1);
    } else {
        sample_set_reference_time(&sample, 0, 0);
    }

    for (const sample_variant *variant; (variant = sample_get_next_variant(&sample));) {
        if (variant->id == LIBRARY_ONESWEEP) {
            run_library_sort(&sample, &job, &desc);
        } else {
            const char *missing = teaching_radix_sort_get_missing_feature(sample.gpu, variant->id);
            if (missing) {
                sample_skip_variant(&sample, variant, missing);
                continue;
            }
            run_teaching_variant(&sample, &job, &desc, variant->id);
        }
        sort_job_read_result(&job);
        sort_job_report(&sample, &job, variant,
                        full_check ? sort_job_compare(&sample, &job, &expected, true)
                                   : check_order(&sample, &job, &desc));
    }
    number_list_free(&expected);
    return sort_job_finish(&sample, &job);
}
