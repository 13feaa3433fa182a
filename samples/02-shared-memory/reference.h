// Generated input for a histogram, and the CPU reference.
#ifndef HISTOGRAM_REFERENCE_H
#define HISTOGRAM_REFERENCE_H

#include "histogram.h"

typedef enum byte_distribution {
    BYTES_RANDOM, // uniform over all 256 values
    BYTES_TEXT,   // letters and spaces, about as frequent as in English
    BYTES_EQUAL,  // one value
} byte_distribution;

void generate_bytes(byte_distribution distribution, uint64_t seed, uint8_t *bytes, size_t size);

// Overwrites `counts` with the histogram of `size` bytes.
void count_bytes_on_cpu(const uint8_t *bytes, size_t size, uint32_t counts[HISTOGRAM_BINS]);

#endif
