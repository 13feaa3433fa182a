// Generated input for a scan, and the CPU reference that checks its results.
#ifndef SCAN_REFERENCE_H
#define SCAN_REFERENCE_H

#include "sample.h"
#include "scan.h"

// Fills `values` with `count` random values that keep the running result of `op` changing up to the
// last tile. Uniform random bits would not: their running minimum soon becomes constant, which
// hides a lost tile. Float sums of these values are exact in any order.
void generate_values(uint32_t op, uint64_t seed, uint32_t *values, size_t count);

// The sequential loop. `results` receives `count` values, or one for SCAN_REDUCE.
void scan_on_cpu(uint32_t op, scan_mode mode, const uint32_t *values, size_t count,
                 uint32_t *results);

typedef struct scan_comparison {
    enum {
        SCAN_MATCH,
        SCAN_MISMATCH,
        SCAN_OVERFLOW,  // a mismatch that a partial result above FLT_MAX explains
        SCAN_UNDERFLOW, // a mismatch that a partial product below FLT_MIN explains
    } status;
    size_t index;          // of the first mismatch
    uint32_t expected;     // the reference's result at `index`
    sample_check coverage; // of a match: CHECK_FULL only if any lost tile would have been detected
} scan_comparison;

// Compares `results` with a sequential scan of `count` values. docs/scan.md states the tolerances
// for float sums and products. All other results must be equal bit for bit.
[[nodiscard]] scan_comparison check_scan(uint32_t op, scan_mode mode, const uint32_t *values,
                                         size_t count, const uint32_t *results);

#endif
