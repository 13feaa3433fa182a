// Checks an answer at the device's other subgroup sizes. A GPU may offer a range, of which a
// pipeline requires one. lavapipe has one size per process, which it reads from the environment.
// So each size is checked by a child process: `10-puzzles PUZZLE FILE --subgroup-size N --quiet`.
#ifndef SUBGROUP_SIZES_H
#define SUBGROUP_SIZES_H

#include "sample.h"

// The puzzles' limits on atomics assume the minimum.
constexpr uint32_t MIN_SUBGROUP_SIZE = 4;
constexpr uint32_t MAX_SUBGROUP_SIZE = 128;

// Like sample_open(). Exits unless a pipeline can require `subgroup_size`, or that is 0.
void open_device_with_subgroup_size(sample_context *sample, gpu_desc desc, uint32_t subgroup_size);

typedef struct subgroup_failure {
    uint32_t subgroup_size;
    char diagnosis[4096];
} subgroup_failure;

// `program` is argv[0], and `path` the answer's file. Returns false, and fills in `failure`, at the
// first size at which the answer fails. Exits if the child process cannot check it.
[[nodiscard]] bool check_other_subgroup_sizes(sample_context *sample, const char *program,
                                              const char *puzzle_name, const char *path,
                                              subgroup_failure *failure);

#endif
