// Prefix scans and reductions of GPU buffers. An invalid argument fails the context.
//
// Integer results are exact, and wrap around. Float minima and maxima are exact and skip NaN. Float
// sums and products are associated differently than in a sequential loop: see docs/scan.md.
#ifndef SCAN_H
#define SCAN_H

#include "gpu.h"
#include "operators.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SCAN_MAX_COUNT = 1 << 29 };

typedef enum scan_mode {
    SCAN_INCLUSIVE, // result i combines values 0 to i
    SCAN_EXCLUSIVE, // result i combines values 0 to i - 1
    SCAN_REDUCE,    // a single result combines all values
} scan_mode;

typedef enum scan_variant {
    SCAN_FALLBACK,   // single-pass, by decoupled look-back with a fallback: the fastest
    SCAN_MANY_ITEMS, // reduce-then-scan: float results are deterministic
} scan_variant;

// For experiments and tests. Zero selects the default.
typedef struct scan_tuning { // NOLINT(*.Padding): initializers depend on the order
    bool choose_build;       // use `build` instead of the best supported one
    gpu_subgroup_build build;
    uint32_t workgroup_size; // a power of two, at least 64
    uint32_t items;          // per invocation, at most 128
    bool consecutive;        // an invocation's items are consecutive, not striped
    uint32_t withhold;       // fault injection: every n-th tile's state stays unpublished
    bool collect_statistics; // enables scan_get_fallback_count()
} scan_tuning;

typedef struct scan_desc {
    uint32_t capacity; // the largest count, at most SCAN_MAX_COUNT; determines the tile size
    uint32_t op;       // such as OP_MAX | TYPE_F32; default: the sum of unsigned integers
    scan_mode mode;
    scan_variant variant;
    scan_tuning tuning;
} scan_desc;

typedef struct scan scan;

// Creates the pipelines and scratch buffers. A NULL `desc` selects the defaults. After an error it
// returns NULL, which the other functions accept.
scan *scan_make(gpu_context *gpu, const scan_desc *desc);
void scan_free(scan *scanner); // call it before gpu_close()

// Records a scan.
//   values   holds at least `count` words
//   results  another buffer, of at least `count` words, or one word for SCAN_REDUCE
//   count    at most desc.capacity
void scan_record(scan *scanner, gpu_buffer *values, gpu_buffer *results, uint32_t count);

// Waits, and returns how many aggregates the fallback has recomputed since scan_make(). Requires
// desc.tuning.collect_statistics.
uint32_t scan_get_fallback_count(scan *scanner);

// Returns what the device lacks to run `build`, or NULL if it is supported.
const char *scan_missing(gpu_context *gpu, gpu_subgroup_build build);

#ifdef __cplusplus
}
#endif

#endif
