// A stable sort of 32-bit keys in GPU buffers, with optional 32-bit values. Open the context with
// .compute_only for full speed. An invalid argument fails the context. See docs/sorting.md.
//
// Floats follow the total order of IEEE 754: -NaN, -inf, negatives, -0, +0, positives, +inf, +NaN.
// The bits of the keys are preserved.
#ifndef RADIX_SORT_H
#define RADIX_SORT_H

#include "gpu.h"
#include "operators.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { RADIX_SORT_MAX_COUNT = 1 << 29 };

typedef enum radix_sort_variant {
    RADIX_SORT_ONESWEEP, // one dispatch per 8 bits, by decoupled look-back with a fallback
} radix_sort_variant;

typedef struct radix_sort_desc {
    uint32_t capacity;  // the largest count, at most RADIX_SORT_MAX_COUNT; determines the tile size
    uint32_t type;      // TYPE_U32, TYPE_I32 or TYPE_F32
    bool pairs;         // each key has a value
    bool descending;    // equal keys still keep their input order
    uint32_t first_bit; // the lowest bit to sort by, at most 31
    uint32_t bits;      // the number of bits to sort by; default: 32 - first_bit
    radix_sort_variant variant;
    uint32_t withhold;       // fault injection: every n-th tile's state stays unpublished
    bool collect_statistics; // enables radix_sort_get_fallback_count()
} radix_sort_desc;

// Each buffer holds at least `count` words. To sort in place, pass an input as its own output.
// Otherwise the input is preserved.
typedef struct radix_sort_args {
    gpu_buffer *keys, *sorted_keys;
    gpu_buffer *values, *sorted_values; // NULL unless desc.pairs is set
    uint32_t count;                     // at most desc.capacity
    gpu_buffer *counts;   // optional: the GPU reads the count from here, clamped to `count`
    uint32_t count_index; // the index of that word in `counts`
} radix_sort_args;

typedef struct radix_sort radix_sort;

// Returns the bytes of GPU memory that radix_sort_make() allocates, or 0 after an error.
uint64_t radix_sort_scratch_size(gpu_context *gpu, const radix_sort_desc *desc);

// Creates the pipelines and scratch buffers. A NULL `desc` selects the defaults. After an error it
// returns NULL, which the other functions accept.
radix_sort *radix_sort_make(gpu_context *gpu, const radix_sort_desc *desc);
void radix_sort_free(radix_sort *sort); // call it before gpu_close()

void radix_sort_record(radix_sort *sort, const radix_sort_args *args);

// Waits, and returns how many tiles the fallback has recounted since radix_sort_make(). Requires
// desc.collect_statistics.
uint32_t radix_sort_get_fallback_count(radix_sort *sort);

#ifdef __cplusplus
}
#endif

#endif
