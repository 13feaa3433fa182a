// A stable sort of small keys in GPU buffers, with optional 32-bit values. An invalid argument
// fails the context. See docs/sorting.md.
//
// A key that is not less than desc.buckets fails the context too: at the next read, or in
// counting_sort_free() or gpu_close(). To handle it yourself, call counting_sort_bad_key() first.
#ifndef COUNTING_SORT_H
#define COUNTING_SORT_H

#include "gpu.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { COUNTING_SORT_MAX_COUNT = 1 << 29, COUNTING_SORT_MAX_BUCKETS = 1 << 16 };

typedef enum counting_sort_variant {
    COUNTING_SORT_BEST,        // the result of counting_sort_best_variant()
    COUNTING_SORT_STABLE,      // scatters the keys and the values
    COUNTING_SORT_VALUES_ONLY, // generates the keys, and scatters only the values
    COUNTING_SORT_PREFETCHED,  // also prefetches the output
} counting_sort_variant;

// Returns the fastest variant on this device for these members of counting_sort_desc.
counting_sort_variant counting_sort_best_variant(const gpu_context *gpu, uint32_t capacity,
                                                 bool pairs);

typedef struct counting_sort_desc {
    uint32_t capacity; // the largest count, at most COUNTING_SORT_MAX_COUNT
    uint32_t buckets;  // required: from 1 to COUNTING_SORT_MAX_BUCKETS; every key must be less
    bool pairs;        // each key has a value
    counting_sort_variant variant;
    bool collect_statistics; // enables counting_sort_get_prefetch_count()
} counting_sort_desc;

// The buffers are distinct, and each holds at least `count` words.
typedef struct counting_sort_args {
    gpu_buffer *keys, *sorted_keys;
    gpu_buffer *values, *sorted_values; // NULL unless desc.pairs is set
    uint32_t count;                     // at most desc.capacity
} counting_sort_args;

typedef struct counting_sort counting_sort;

// Creates the pipelines and scratch buffers. After an error it returns NULL, which the other
// functions accept.
counting_sort *counting_sort_make(gpu_context *gpu, const counting_sort_desc *desc);
void counting_sort_free(counting_sort *sort); // call it before gpu_close()

// Returns the variant that runs: COUNTING_SORT_STABLE if the buckets need two passes.
counting_sort_variant counting_sort_get_variant(const counting_sort *sort);

void counting_sort_record(counting_sort *sort, const counting_sort_args *args);

// Waits, and returns the largest key outside the buckets since the previous call, or 0 if there was
// none. That key then does not fail the context; if it already has, it is still returned. The
// output of a sort with such a key is undefined, but nothing beyond args.count is written.
uint32_t counting_sort_bad_key(counting_sort *sort);

// Waits, and returns the number of prefetches since counting_sort_make(). Requires
// desc.collect_statistics.
uint32_t counting_sort_get_prefetch_count(counting_sort *sort);

#ifdef __cplusplus
}
#endif

#endif
