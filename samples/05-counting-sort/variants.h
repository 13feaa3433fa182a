// The host code of the teaching variants. They take the descriptor and the arguments of the
// library's counting_sort.h, but are not stable.
#ifndef COUNTING_SORT_VARIANTS_H
#define COUNTING_SORT_VARIANTS_H

#include "counting_sort.h"

typedef enum teaching_counting_sort_variant : int {
    TEACHING_GLOBAL_ATOMICS,
    TEACHING_RESERVED,
    TEACHING_STAGGERED,
    TEACHING_MASKED,
    TEACHING_COUNTING_SORT_VARIANT_COUNT,
} teaching_counting_sort_variant;

typedef struct teaching_counting_sort teaching_counting_sort;

// Uses desc->buckets and desc->pairs. On failure, fails the context and returns nullptr.
[[nodiscard]] teaching_counting_sort *
teaching_counting_sort_make(gpu_context *gpu, teaching_counting_sort_variant variant,
                            const counting_sort_desc *desc);
void teaching_counting_sort_free(teaching_counting_sort *sort);

// Each buffer of `args` must hold args->count words. A key that is not less than desc->buckets
// fails the context at the next read, or when the sort is freed.
void teaching_counting_sort_record(teaching_counting_sort *sort, const counting_sort_args *args);

#endif
