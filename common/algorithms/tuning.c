#include "tuning.h"

// A grid-stride kernel fills a compute unit with this many invocations.
constexpr uint32_t INVOCATIONS_PER_UNIT = 1024;

static uint32_t clamp(uint32_t value, uint32_t low, uint32_t high) {
    return value > high ? high : value < low ? low : value;
}

static uint32_t get_shared_memory_size(const gpu_context *gpu) {
    return gpu_get_info(gpu)->properties.limits.maxComputeSharedMemorySize;
}

static uint32_t get_unit_count(const gpu_context *gpu) {
    return gpu_get_info(gpu)->compute_units;
}

// NVIDIA's built-in subgroup scan is a subroutine, so several cannot overlap as shuffles can.
bool tuning_use_built_in_scan(const gpu_context *gpu) {
    return !gpu_is_from(gpu, GPU_NVIDIA);
}

// With a fallback, tickets only affect speed, and discrete GPUs start workgroups in order.
bool tuning_use_tickets(const gpu_context *gpu) {
    return !gpu_is_discrete(gpu);
}

// Each workgroup of a histogram clears and merges its own bins, so dispatch just enough to fill the
// GPU. Small inputs get fewer. Large inputs get more, which bounds each invocation's loop: a long
// one would trigger a watchdog or exceed lavapipe's limit of 65,535 iterations.
static uint32_t count_grid_stride_workgroups(const gpu_context *gpu, uint32_t workgroup_size,
                                             uint32_t item_count, uint32_t min_items) {
    constexpr uint32_t MAX_ITEMS = 8192; // per invocation
    const uint32_t resident_count = get_unit_count(gpu) * INVOCATIONS_PER_UNIT / workgroup_size;
    return clamp(resident_count, gpu_divide_up(item_count, workgroup_size * MAX_ITEMS),
                 gpu_divide_up(item_count, workgroup_size * min_items));
}

// ---- Histogram ----

histogram_config tuning_configure_histogram(const gpu_context *gpu) {
    constexpr uint32_t BANK_COUNT = 32;
    const bool fits = get_shared_memory_size(gpu) >= sizeof(uint32_t[BYTE_DIGITS][BANK_COUNT]);
    return (histogram_config){.workgroup_size = gpu_fit_workgroup(gpu, 1024),
                              .bin_copies = fits ? BANK_COUNT : BANK_COUNT / 2};
}

uint32_t tuning_count_histogram_workgroups(const gpu_context *gpu, uint32_t workgroup_size,
                                           uint32_t byte_count) {
    constexpr uint32_t BYTES_PER_LOAD = 16;
    return count_grid_stride_workgroups(gpu, workgroup_size, byte_count, BYTES_PER_LOAD);
}

// ---- Scan ----

constexpr uint32_t SMALL_SCAN_ITEMS = 16; // the maximum for a small input or a small GPU

// Large tiles amortize a workgroup's fixed costs, but a small input needs small ones to fill the
// GPU.
static uint32_t choose_scan_items(const gpu_context *gpu, uint32_t capacity, bool is_reduction,
                                  const scan_config *config) {
    if (gpu_is_discrete(gpu) && !is_reduction && !config->is_latency_bound) {
        return 40; // with 32 or 48, NVIDIA's compiler spills registers for some operators
    }
    const uint32_t max_items = gpu_is_discrete(gpu) && is_reduction ? 64 : SMALL_SCAN_ITEMS;
    const uint32_t invocation_count =
        (is_reduction ? 2 : 1) * get_unit_count(gpu) * config->workgroup_size;
    uint32_t items = 4;
    while (items < max_items && items * invocation_count < capacity) {
        items *= 2;
    }
    return items;
}

scan_config tuning_configure_scan(const gpu_context *gpu, uint32_t capacity, bool is_reduction,
                                  scan_config requested) {
    scan_config config = requested;
    if (!config.workgroup_size) {
        config.workgroup_size = gpu_fit_workgroup(gpu, 256);
    }
    config.is_latency_bound =
        capacity / config.workgroup_size / SMALL_SCAN_ITEMS <= 4 * get_unit_count(gpu);
    if (!config.items) {
        config.items = choose_scan_items(gpu, capacity, is_reduction, &config);
    }
    return config;
}

// ---- Both sorts ----

constexpr uint32_t MIN_SORT_ITEMS = 4;
constexpr uint32_t MAX_SORT_ITEMS = 44;       // with 256 invocations, about 48 KiB of shared memory
constexpr uint32_t MAX_TILES_PER_CHUNK = 128; // bounds a workgroup's run time and loop iterations

// The words of shared memory that remain for `staging` in sort_stage.glsl.
static uint32_t get_staging_capacity(const gpu_context *gpu, const sort_config *config,
                                     uint32_t extra_bits_per_key) {
    const uint32_t offset_words = config->digits, fallback_words = BYTE_DIGITS, scan_words = 64;
    const uint32_t emulation_words =
        config->build == GPU_SUBGROUP_SHARED ? 4 * config->digits + config->workgroup_size : 0;
    const uint32_t free_words = get_shared_memory_size(gpu) / 4 - offset_words - fallback_words -
                                scan_words - emulation_words;
    return free_words * 32 / (32 + extra_bits_per_key);
}

// Large tiles write long runs, but a small input needs small ones to fill the GPU. Ten keys per
// digit keep the tile table within a tenth of the keys. Small GPUs lack the registers for more.
static uint32_t choose_sort_items(const gpu_context *gpu, uint32_t capacity,
                                  uint32_t workgroup_size) {
    const uint32_t items_to_fill = gpu_divide_up(capacity, get_unit_count(gpu) * workgroup_size);
    const uint32_t items_for_table = clamp(10 * BYTE_DIGITS / workgroup_size, 1, MAX_SORT_ITEMS);
    return gpu_is_discrete(gpu) ? clamp(items_to_fill, items_for_table, MAX_SORT_ITEMS)
                                : clamp(items_to_fill, MIN_SORT_ITEMS, items_for_table);
}

sort_config tuning_configure_sort(gpu_context *gpu, gpu_subgroup_build build, uint32_t capacity,
                                  uint32_t digits, uint32_t extra_bits_per_key) {
    const bool has_subgroups = build != GPU_SUBGROUP_SHARED;
    sort_config config = {
        .build = build,
        .digits = digits,
        .workgroup_size = has_subgroups ? gpu_fit_workgroup(gpu, BYTE_DIGITS) : 128,
    };
    const uint32_t subgroup_size = has_subgroups ? gpu_subgroup_size(gpu) : config.workgroup_size;

    // `staging` must hold a counter per subgroup and digit, and later the tile.
    const uint32_t staging_words = get_staging_capacity(gpu, &config, extra_bits_per_key);
    while (config.workgroup_size / subgroup_size * digits > staging_words) {
        config.workgroup_size /= 2;
    }
    const uint32_t max_items = clamp(staging_words / config.workgroup_size, 1, MAX_SORT_ITEMS);
    config.items = clamp(choose_sort_items(gpu, capacity, config.workgroup_size), 1, max_items);

    const uint32_t tile_count = tuning_count_sort_tiles(&config, capacity);
    config.tiles_per_chunk =
        clamp(gpu_divide_up(tile_count, 4 * get_unit_count(gpu)), 1, MAX_TILES_PER_CHUNK);
    return config;
}

uint32_t tuning_count_sort_tiles(const sort_config *config, uint32_t key_count) {
    return gpu_divide_up(key_count, config->workgroup_size * config->items);
}

uint32_t tuning_count_sort_chunks(const sort_config *config, uint32_t key_count) {
    return gpu_divide_up(tuning_count_sort_tiles(config, key_count), config->tiles_per_chunk);
}

// ---- Counting sort ----

// For few pairs, the extra dispatch costs more than it saves.
bool tuning_use_key_generation(uint32_t capacity, bool pairs) {
    return !pairs || capacity >= 1 << 21;
}

// Prefetching is measured only on NVIDIA. Where a partial write needs no read, it would add reads.
bool tuning_use_prefetch(const gpu_context *gpu) {
    return gpu_is_from(gpu, GPU_NVIDIA);
}

uint32_t tuning_choose_counting_sort_digits(const gpu_context *gpu, gpu_subgroup_build build,
                                            uint32_t bucket_count) {
    const bool has_capacity = gpu_is_discrete(gpu) && get_shared_memory_size(gpu) >= 32 * 1024 &&
                              build != GPU_SUBGROUP_SHARED;
    const uint32_t max_digits = has_capacity ? 1024 : BYTE_DIGITS;
    uint32_t digits = BYTE_DIGITS;
    while (digits < bucket_count && bucket_count <= max_digits) {
        digits *= 2;
    }
    return digits;
}

// ---- Radix sort ----

// For few keys, clearing and merging copies of the bins costs more than the conflicts that they
// avoid.
histogram_config tuning_configure_digit_histogram(const gpu_context *gpu, const sort_config *sort,
                                                  uint32_t capacity) {
    if (gpu_is_discrete(gpu) && sort->workgroup_size == BYTE_DIGITS && capacity > 1 << 18 &&
        get_shared_memory_size(gpu) >= 40 * 1024) {
        return (histogram_config){.workgroup_size = gpu_fit_workgroup(gpu, 1024), .bin_copies = 8};
    }
    return (histogram_config){.workgroup_size = sort->workgroup_size, .bin_copies = 1};
}

uint32_t tuning_count_digit_histogram_workgroups(const gpu_context *gpu, uint32_t workgroup_size,
                                                 uint32_t key_count) {
    constexpr uint32_t KEYS_PER_LOAD = 4;
    return count_grid_stride_workgroups(gpu, workgroup_size, key_count, KEYS_PER_LOAD);
}
