// The harness that the sorting samples share: input, GPU buffers, checks and output.
#ifndef SORT_JOB_H
#define SORT_JOB_H

#include "sample.h"

// The choices of --data, in the order of key_pattern.
#define KEY_PATTERN_NAMES "uniform|equal|few|skewed|sorted|reversed"

typedef enum key_pattern : int {
    KEYS_UNIFORM,
    KEYS_EQUAL,
    KEYS_FEW,    // five distinct keys
    KEYS_SKEWED, // each bit is set with probability 1/8
    KEYS_SORTED,
    KEYS_REVERSED,
    KEY_PATTERN_COUNT,
} key_pattern;

// Fills `list` with keys less than `key_limit`, which is at most 2^32. A pair's value is its index.
void generate_keys(key_pattern pattern, uint64_t seed, uint64_t key_limit, const number_list *list);

// Returns a checksum of the keys or pairs of `list` that does not depend on their order.
uint64_t compute_unordered_checksum(const number_list *list);

typedef struct sort_job {
    number_list input, result;
    gpu_buffer *keys, *sorted_keys;
    gpu_buffer *values, *sorted_values; // nullptr unless input.pairs
} sort_job;

// Reads --input, or else calls generate_keys() with `pattern` and `key_limit`. Uploads the input
// and sets sample->size to its count.
[[nodiscard]] sort_job sort_job_start(sample_context *sample, number_type type, bool pairs,
                                      key_pattern pattern, uint64_t key_limit);

// Allocates a list with the input's type and count. Free it with number_list_free().
[[nodiscard]] number_list sort_job_allocate_list(sample_context *sample, const sort_job *job);

// Reads the output buffers into job->result. Then overwrites them, so that the next variant cannot
// pass its check with this one's output.
void sort_job_read_result(const sort_job *job);

// Compares job->result with `expected`, the output of a stable sort. Unless `stable`, the values of
// equal keys may be in any order.
sample_check sort_job_compare(sample_context *sample, const sort_job *job,
                              const number_list *expected, bool stable);

// Returns whether job->result is a permutation of the input, by checksum. Prints an error if not.
bool sort_job_check_permutation(sample_context *sample, const sort_job *job);

// Prints the report's row for the run that sample_repeat() timed last.
void sort_job_report(sample_context *sample, const sort_job *job, const sample_variant *variant,
                     sample_check check);

// Writes --output, frees the job's lists and calls sample_finish(). Returns the exit status.
int sort_job_finish(sample_context *sample, sort_job *job);

#endif
