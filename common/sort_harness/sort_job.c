#include "sort_job.h"

static uint32_t generate_random_key(key_pattern pattern, uint64_t seed, size_t index) {
    const uint64_t bits = sample_get_random(seed, index);
    switch (pattern) {
    case KEYS_EQUAL: return (uint32_t)sample_get_random(seed, 0);
    case KEYS_FEW: return (uint32_t)sample_get_random(seed, bits % 5);
    case KEYS_SKEWED: return (uint32_t)(bits & bits >> 32 & sample_get_random(~seed, index));
    default: return (uint32_t)bits;
    }
}

void generate_keys(key_pattern pattern, uint64_t seed, uint64_t key_limit,
                   const number_list *list) {
    const size_t count = list->count;
    for (size_t i = 0; i < count; i++) {
        list->words[i] = (uint32_t)(pattern == KEYS_SORTED ? i * key_limit / count
                                    : pattern == KEYS_REVERSED
                                        ? (count - 1 - i) * key_limit / count
                                        : generate_random_key(pattern, seed, i) * key_limit >> 32);
        if (list->pairs) {
            list->values[i] = (uint32_t)i;
        }
    }
}

uint64_t compute_unordered_checksum(const number_list *list) {
    uint64_t checksum = 0;
    for (size_t i = 0; i < list->count; i++) {
        checksum += sample_get_random(0, (uint64_t)(list->pairs ? list->values[i] : 0) << 32 |
                                             list->words[i]);
    }
    return checksum;
}

number_list sort_job_allocate_list(sample_context *sample, const sort_job *job) {
    number_list list = job->input;
    list.words = sample_allocate(sample, list.count, sizeof(uint32_t));
    list.values = list.pairs ? sample_allocate(sample, list.count, sizeof(uint32_t)) : nullptr;
    return list;
}

sort_job sort_job_start(sample_context *sample, number_type type, bool pairs, key_pattern pattern,
                        uint64_t key_limit) {
    sort_job job = {.input = {.type = type, .pairs = pairs, .count = sample->size}};
    if (sample->input) {
        job.input = sample_read_numbers(sample, type, pairs,
                                        sample_get_memory_capacity(sample, pairs ? 4 : 2));
    }

    // Allocate the GPU buffers first, so that a size beyond the device's memory fails immediately.
    const size_t size = sample->size * sizeof(uint32_t);
    job.keys = gpu_make_buffer(sample->gpu, &(gpu_buffer_desc){size, .name = "keys"});
    job.sorted_keys = gpu_make_buffer(sample->gpu, &(gpu_buffer_desc){size, .name = "sorted_keys"});
    if (pairs) {
        job.values = gpu_make_buffer(sample->gpu, &(gpu_buffer_desc){size, .name = "values"});
        job.sorted_values =
            gpu_make_buffer(sample->gpu, &(gpu_buffer_desc){size, .name = "sorted_values"});
    }
    sample_exit_if_gpu_failed(sample);

    if (!sample->input) {
        job.input = sort_job_allocate_list(sample, &job);
        generate_keys(pattern, sample->seed, key_limit, &job.input);
    }
    gpu_write(job.keys, job.input.words, size);
    gpu_write(job.values, job.input.values, size);
    job.result = sort_job_allocate_list(sample, &job);
    sample_bench_copy(sample, pairs ? 2 * size : size);
    return job;
}

void sort_job_read_result(const sort_job *job) {
    const size_t size = job->result.count * sizeof(uint32_t);
    gpu_read(job->sorted_keys, job->result.words, size);
    gpu_read(job->sorted_values, job->result.values, size);
    gpu_fill(job->sorted_keys, 0xDEADBEEF);
    gpu_fill(job->sorted_values, 0xDEADBEEF);
}

bool sort_job_check_permutation(sample_context *sample, const sort_job *job) {
    const bool is_permutation =
        compute_unordered_checksum(&job->result) == compute_unordered_checksum(&job->input);
    if (!is_permutation) {
        sample_exit_if_gpu_failed(sample);
        fprintf(stderr, "%s: wrong result: the output is not a permutation of the input\n",
                sample->desc->name);
    }
    return is_permutation;
}

sample_check sort_job_compare(sample_context *sample, const sort_job *job,
                              const number_list *expected, bool stable) {
    const number_list *result = &job->result;
    const sample_check key_check =
        sample_compare(sample, result->type, expected->words, result->words, result->count);
    if (key_check == CHECK_FAILED || !result->pairs) {
        return key_check;
    }
    if (stable) {
        return sample_compare(sample, NUMBER_U32, expected->values, result->values, result->count);
    }
    return sort_job_check_permutation(sample, job) ? CHECK_FULL : CHECK_FAILED;
}

void sort_job_report(sample_context *sample, const sort_job *job, const sample_variant *variant,
                     sample_check check) {
    sample_report(sample,
                  &(sample_result){.variant = variant->name,
                                   .note = variant->idea,
                                   .check = check,
                                   .seconds = sample->timing.seconds,
                                   .size = sample->size,
                                   .items = sample->size,
                                   .bytes = (job->input.pairs ? 16.0 : 8.0) * sample->size});
}

int sort_job_finish(sample_context *sample, sort_job *job) {
    sample_write_numbers(sample, &job->result);
    number_list_free(&job->input);
    number_list_free(&job->result);
    return sample_finish(sample);
}
