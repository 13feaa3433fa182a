// The host code of the scan's variants. many-items and fallback are the library's scan.
#ifndef SCAN_VARIANTS_H
#define SCAN_VARIANTS_H

#include "scan.h"

typedef enum variant_id {
    VARIANT_DOUBLING,
    VARIANT_SHARED_MEMORY,
    VARIANT_SUBGROUPS,
    VARIANT_MANY_ITEMS,
    VARIANT_LOOK_BACK, // needs forward progress between workgroups: a timeout fails the next read
    VARIANT_FALLBACK,
} variant_id;

typedef struct variant_scan variant_scan;

// The feature that the device lacks to run `variant`, or nullptr.
const char *get_missing_feature(gpu_context *gpu, variant_id variant);

// Makes the pipeline and the scratch buffers. `variant` replaces desc->variant. Of desc->tuning,
// the teaching variants use only `withhold`. After an error, which the context reports, the result
// may be nullptr; the two functions below accept that.
[[nodiscard]] variant_scan *make_variant_scan(gpu_context *gpu, variant_id variant,
                                              const scan_desc *desc);
void free_variant_scan(variant_scan *scanner);

// Records a scan of the first `count` words of `values`, at most desc->capacity. `results` must be
// another buffer.
void record_variant_scan(variant_scan *scanner, gpu_buffer *values, gpu_buffer *results,
                         uint32_t count);

#endif
