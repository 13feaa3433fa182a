// The host code of the histogram's variants. The last variant is the library's histogram.
#ifndef HISTOGRAM_VARIANTS_H
#define HISTOGRAM_VARIANTS_H

#include "histogram.h"

typedef enum variant_id {
    VARIANT_GLOBAL_ATOMICS,
    VARIANT_SHARED_BINS,
    VARIANT_WIDE_LOADS,
    VARIANT_BANKED,
} variant_id;

typedef struct byte_counter {
    gpu_context *gpu; // owns the pipelines
    variant_id variant;
    gpu_pipeline *pipeline;      // of a teaching variant
    histogram library_histogram; // of VARIANT_BANKED
} byte_counter;

[[nodiscard]] byte_counter make_byte_counter(gpu_context *gpu, variant_id variant);

// Records a count of the first `size` bytes of `data`, at most HISTOGRAM_MAX_SIZE. It overwrites
// the HISTOGRAM_BINS words of `counts`.
void record_byte_count(const byte_counter *counter, gpu_buffer *data, uint32_t size,
                       gpu_buffer *counts);

#endif
