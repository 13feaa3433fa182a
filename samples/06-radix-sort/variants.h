// The host code of the teaching variants. They take the descriptor and the arguments of the
// library's radix_sort.h, and give the same results.
#ifndef RADIX_SORT_VARIANTS_H
#define RADIX_SORT_VARIANTS_H

#include "radix_sort.h"

typedef enum teaching_radix_sort_variant : int {
    TEACHING_ONE_BIT,
    TEACHING_DIGITS,
    TEACHING_REORDER,
    TEACHING_RADIX_SORT_VARIANT_COUNT,
} teaching_radix_sort_variant;

typedef struct teaching_radix_sort teaching_radix_sort;

// Returns the name of a feature that `variant` needs and the device lacks, or nullptr.
const char *teaching_radix_sort_get_missing_feature(gpu_context *gpu,
                                                    teaching_radix_sort_variant variant);

// Ignores desc->variant and desc->withhold. On failure, fails the context and returns nullptr.
[[nodiscard]] teaching_radix_sort *teaching_radix_sort_make(gpu_context *gpu,
                                                            teaching_radix_sort_variant variant,
                                                            const radix_sort_desc *desc);
void teaching_radix_sort_free(teaching_radix_sort *sort);

// args->count must not exceed desc->capacity, and each buffer of `args` must hold that many words.
// With args->counts, this waits and reads the count on the host.
void teaching_radix_sort_record(teaching_radix_sort *sort, const radix_sort_args *args);

#endif
