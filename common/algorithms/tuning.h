// Every choice that depends on the device: workgroup sizes, tile sizes and code paths. None affects
// an integer result. Private to the library.
#ifndef TUNING_H
#define TUNING_H

#include "gpu.h"

// The specialization constants BUILT_IN_SCAN (subgroup.glsl) and TICKETS (look_back.glsl).
bool tuning_use_built_in_scan(const gpu_context *gpu);
bool tuning_use_tickets(const gpu_context *gpu);

// ---- Histogram ----

typedef struct histogram_config {
    uint32_t workgroup_size;
    uint32_t bin_copies;
} histogram_config;

histogram_config tuning_configure_histogram(const gpu_context *gpu);
uint32_t tuning_count_histogram_workgroups(const gpu_context *gpu, uint32_t workgroup_size,
                                           uint32_t byte_count);

// ---- Scan ----

typedef struct scan_config {
    uint32_t workgroup_size;
    uint32_t items;        // per invocation
    bool is_latency_bound; // all tiles run at once
} scan_config;

// Completes `requested`, in which a workgroup_size or items of 0 asks for the default.
scan_config tuning_configure_scan(const gpu_context *gpu, uint32_t capacity, bool is_reduction,
                                  scan_config requested);

// ---- Both sorts ----

constexpr uint32_t BYTE_BITS = 8;
constexpr uint32_t BYTE_DIGITS = 1 << BYTE_BITS;

typedef struct sort_config {
    gpu_subgroup_build build;
    uint32_t digits;         // the radix of a pass
    uint32_t workgroup_size; // at most BYTE_DIGITS, so that every invocation has a digit
    uint32_t items;          // per invocation
    uint32_t tiles_per_chunk;
} sort_config;

// `build` is the subgroup build that the kernels use. A key occupies one word of shared memory and
// `extra_bits_per_key` bits.
sort_config tuning_configure_sort(gpu_context *gpu, gpu_subgroup_build build, uint32_t capacity,
                                  uint32_t digits, uint32_t extra_bits_per_key);
uint32_t tuning_count_sort_tiles(const sort_config *config, uint32_t key_count);
uint32_t tuning_count_sort_chunks(const sort_config *config, uint32_t key_count);

// ---- Counting sort ----

// Whether to generate the sorted keys from the bucket sizes instead of scattering them.
bool tuning_use_key_generation(uint32_t capacity, bool pairs);
bool tuning_use_prefetch(const gpu_context *gpu);

// The radix: at least `bucket_count` if one pass suffices, and otherwise BYTE_DIGITS.
uint32_t tuning_choose_counting_sort_digits(const gpu_context *gpu, gpu_subgroup_build build,
                                            uint32_t bucket_count);

// ---- Radix sort: the histogram of all passes, count_all.comp ----

histogram_config tuning_configure_digit_histogram(const gpu_context *gpu, const sort_config *sort,
                                                  uint32_t capacity);
uint32_t tuning_count_digit_histogram_workgroups(const gpu_context *gpu, uint32_t workgroup_size,
                                                 uint32_t key_count);

#endif
