// A histogram of bytes that are in a GPU buffer. An invalid argument fails the context.
#ifndef HISTOGRAM_H
#define HISTOGRAM_H

#include "gpu.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { HISTOGRAM_BINS = 256, HISTOGRAM_MAX_SIZE = 1 << 30 };

typedef enum histogram_variant {
    HISTOGRAM_BANKED, // a copy of each bin in every bank of shared memory
} histogram_variant;

typedef struct histogram {
    gpu_context *gpu;
    gpu_pipeline *clear, *pipeline; // freed by gpu_free_pipeline() or gpu_close()
    uint32_t workgroup_size;
} histogram;

// Creates the pipelines, which are NULL after an error.
histogram histogram_make(gpu_context *gpu, histogram_variant variant);

// Records a histogram.
//   data    holds at least `size` bytes
//   size    the number of bytes to count, at most HISTOGRAM_MAX_SIZE
//   counts  another buffer, whose first HISTOGRAM_BINS words are overwritten
void histogram_record(const histogram *counter, gpu_buffer *data, uint32_t size,
                      gpu_buffer *counts);

#ifdef __cplusplus
}
#endif

#endif
