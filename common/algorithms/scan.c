#include "scan.h"

#include "scan.comp.h"
#include "tuning.h"
#include "validation.h"

#include <stdlib.h>

constexpr int MAX_LEVEL_COUNT = 5;        // of reduce-then-scan, with the smallest tiles
constexpr uint32_t EPOCH_COUNT = 1 << 14; // that fit in a tile state's tag
constexpr uint32_t MAX_ITEMS = 128;
constexpr uint32_t MIN_WORKGROUP_SIZE = 64;

struct scan {
    gpu_context *gpu;
    scan_desc desc;
    scan_config config;
    gpu_pipeline *scan_pipeline, *reduce_pipeline;
    gpu_buffer *aggregates[MAX_LEVEL_COUNT], *prefixes[MAX_LEVEL_COUNT]; // reduce-then-scan
    gpu_buffer *tile_states;                                             // single-pass
    gpu_buffer *statistics; // only with collect_statistics
    uint32_t epoch;
};

// A reduction needs no look-back, so both variants run it as the first half of reduce-then-scan.
static bool is_single_pass(const scan_desc *desc) {
    return desc->mode != SCAN_REDUCE && desc->variant == SCAN_FALLBACK;
}

// An empty input has one tile, which stores the identity as its reduction.
static uint32_t count_tiles(const scan *scanner, uint32_t count) {
    return count ? gpu_divide_up(count, scanner->config.workgroup_size * scanner->config.items) : 1;
}

// ---- Creation ----

static bool validate_op(gpu_context *gpu, uint32_t op) {
    const uint32_t operation = op & OP_MASK, type = op & ~OP_MASK;
    if (operation > OP_XOR) {
        return gpu_fail(gpu, GPU_FAILED, "scan_make: desc.op (%u) has no valid OP_ constant.", op);
    }
    if (type != TYPE_U32 && type != TYPE_I32 && type != TYPE_F32) {
        return gpu_fail(gpu, GPU_FAILED, "scan_make: desc.op (%u) has no valid TYPE_ constant.",
                        op);
    }
    if (type == TYPE_F32 && operation >= OP_AND) {
        return gpu_fail(gpu, GPU_FAILED,
                        "scan_make: desc.op (%u) combines a bitwise operator with TYPE_F32.", op);
    }
    return true;
}

static bool validate_workgroup_size(gpu_context *gpu, uint32_t size) {
    if (size & (size - 1)) {
        return gpu_fail(gpu, GPU_FAILED,
                        "scan_make: desc.tuning.workgroup_size (%u) is not a power of two.", size);
    }
    if (size && size < MIN_WORKGROUP_SIZE) {
        return gpu_fail(gpu, GPU_FAILED,
                        "scan_make: desc.tuning.workgroup_size (%u) is less than %u.", size,
                        MIN_WORKGROUP_SIZE);
    }
    if (size && gpu_fit_workgroup(gpu, size) < size) {
        return gpu_fail(gpu, GPU_UNSUPPORTED,
                        "scan_make: desc.tuning.workgroup_size (%u) exceeds the device's %u.", size,
                        gpu_fit_workgroup(gpu, size));
    }
    return true;
}

static bool validate_desc(gpu_context *gpu, const scan_desc *desc) {
    const char *const function = "scan_make";
    return gpu_get_status(gpu) == GPU_OK &&
           validation_check_range(gpu, function, "desc.capacity", desc->capacity, 0,
                                  SCAN_MAX_COUNT) &&
           validate_op(gpu, desc->op) &&
           validation_check_range(gpu, function, "desc.mode", (int)desc->mode, 0, SCAN_REDUCE) &&
           validation_check_range(gpu, function, "desc.variant", (int)desc->variant, 0,
                                  SCAN_MANY_ITEMS) &&
           validation_check_range(gpu, function, "desc.tuning.build", (int)desc->tuning.build, 0,
                                  GPU_SUBGROUP_BUILDS - 1) &&
           validation_check_range(gpu, function, "desc.tuning.items", desc->tuning.items, 0,
                                  MAX_ITEMS) &&
           validate_workgroup_size(gpu, desc->tuning.workgroup_size);
}

static gpu_pipeline *make_pipeline(const scan *scanner, const gpu_shader *builds, scan_mode mode) {
    gpu_context *gpu = scanner->gpu;
    const scan_tuning *tuning = &scanner->desc.tuning;
    const scan_config *config = &scanner->config;
    const gpu_pipeline_desc desc = {
        .shader = tuning->choose_build ? &builds[tuning->build] : gpu_best_build(gpu, builds),
        .constants =
            {
                scan_with_op(scanner->desc.op),
                scan_with_exclusive(mode == SCAN_EXCLUSIVE),
                scan_with_reduce(mode == SCAN_REDUCE),
                scan_with_workgroup_size(config->workgroup_size),
                scan_with_items(config->items),
                scan_with_run(tuning->consecutive || config->items % 4 ? config->items : 4),
                // An explicit request for the native build gets only native operations.
                scan_with_built_in_scan(tuning->choose_build || tuning_use_built_in_scan(gpu)),
                scan_with_tickets(tuning_use_tickets(gpu)),
                scan_with_publish_early(config->is_latency_bound),
                scan_with_poll_in_all_subgroups(config->is_latency_bound),
                scan_with_withhold(tuning->withhold),
                scan_with_count_fallbacks(tuning->collect_statistics),
            },
        .disable_robust_access = true,
    };
    return gpu_make_pipeline(gpu, &desc);
}

static gpu_buffer *make_buffer(const scan *scanner, uint64_t size, const char *name) {
    return gpu_make_buffer(scanner->gpu, &(gpu_buffer_desc){.size = size, .name = name});
}

static void initialize_single_pass(scan *scanner) {
    const uint32_t tile_count = count_tiles(scanner, scanner->desc.capacity);
    scanner->scan_pipeline = make_pipeline(scanner, fallback_builds, scanner->desc.mode);
    scanner->tile_states =
        make_buffer(scanner, sizeof(scan_states_block) + tile_count * sizeof(scan_states_element),
                    "tile_states");
}

static void initialize_reduce_then_scan(scan *scanner) {
    const bool is_scan = scanner->desc.mode != SCAN_REDUCE;
    scanner->reduce_pipeline = make_pipeline(scanner, many_items_builds, SCAN_REDUCE);
    if (is_scan) {
        scanner->scan_pipeline = make_pipeline(scanner, many_items_builds, scanner->desc.mode);
    }
    uint32_t count = scanner->desc.capacity;
    for (int level = 0; (count = count_tiles(scanner, count)) > 1; level++) {
        const uint64_t size = count * sizeof(uint32_t);
        scanner->aggregates[level] = make_buffer(scanner, size, "aggregates");
        scanner->prefixes[level] = is_scan ? make_buffer(scanner, size, "prefixes") : nullptr;
    }
}

scan *scan_make(gpu_context *gpu, const scan_desc *desc) {
    static const scan_desc default_desc;
    desc = desc ? desc : &default_desc;
    if (!validate_desc(gpu, desc)) {
        return nullptr;
    }
    scan *scanner = malloc(sizeof *scanner);
    if (!scanner) {
        gpu_fail(gpu, GPU_FAILED, "scan_make: out of memory.");
        return nullptr;
    }
    const scan_config requested = {desc->tuning.workgroup_size, desc->tuning.items};
    *scanner = (scan){
        .gpu = gpu,
        .desc = *desc,
        .config = tuning_configure_scan(gpu, desc->capacity, desc->mode == SCAN_REDUCE, requested),
    };
    if (is_single_pass(desc)) {
        initialize_single_pass(scanner);
    } else {
        initialize_reduce_then_scan(scanner);
    }
    if (desc->tuning.collect_statistics) {
        scanner->statistics = make_buffer(scanner, sizeof(uint32_t), "statistics");
    }
    if (gpu_get_status(gpu) != GPU_OK) {
        scan_free(scanner);
        return nullptr;
    }
    return scanner;
}

void scan_free(scan *scanner) {
    if (!scanner) {
        return;
    }
    gpu_free_pipeline(scanner->scan_pipeline);
    gpu_free_pipeline(scanner->reduce_pipeline);
    for (int level = 0; level < MAX_LEVEL_COUNT; level++) {
        gpu_free_buffer(scanner->aggregates[level]);
        gpu_free_buffer(scanner->prefixes[level]);
    }
    gpu_free_buffer(scanner->tile_states);
    gpu_free_buffer(scanner->statistics);
    free(scanner);
}

const char *scan_missing(gpu_context *gpu, gpu_subgroup_build build) {
    return validation_check_range(gpu, __func__, "build", (int)build, 0, GPU_SUBGROUP_BUILDS - 1)
               ? gpu_missing(gpu, &fallback_builds[build])
               : "a valid subgroup build";
}

// ---- Recording ----

static void dispatch_tiles(const scan *scanner, gpu_pipeline *pipeline, scan_args args) {
    args.tile_count = count_tiles(scanner, args.count);
    scan_dispatch(pipeline, gpu_workgroups(pipeline, args.tile_count), &args);
}

// Each level has one aggregate per tile of the level below, until a single tile holds them all.
static void record_reduce_then_scan(const scan *scanner, int level, gpu_buffer *values,
                                    gpu_buffer *results, uint32_t count) {
    const bool is_scan = scanner->desc.mode != SCAN_REDUCE;
    const uint32_t tile_count = count_tiles(scanner, count);
    // Tile 0 and reductions do not read `prefixes`, but the binding needs a buffer.
    scan_args args = {.values = values, .results = results, .prefixes = values, .count = count};
    if (tile_count > 1) {
        scan_args reduce_args = args;
        reduce_args.results = scanner->aggregates[level];
        dispatch_tiles(scanner, scanner->reduce_pipeline, reduce_args);
        args.prefixes = is_scan ? scanner->prefixes[level] : results;
        record_reduce_then_scan(scanner, level + 1, scanner->aggregates[level], args.prefixes,
                                tile_count);
    }
    if (is_scan) {
        dispatch_tiles(scanner, scanner->scan_pipeline, args);
    } else if (tile_count == 1) {
        dispatch_tiles(scanner, scanner->reduce_pipeline, args);
    }
}

// Returns an epoch that no tag in `tile_states` has. The tags are cleared when the epochs wrap
// around. Commands that may be replayed cannot count their runs: they always clear, and use 0.
static uint32_t start_epoch(scan *scanner) {
    const bool may_replay = gpu_may_replay(scanner->gpu);
    if (may_replay || scanner->epoch == EPOCH_COUNT - 1) {
        gpu_fill(scanner->tile_states, 0);
    }
    if (may_replay) {
        return 0;
    }
    scanner->epoch = scanner->epoch % (EPOCH_COUNT - 1) + 1;
    return scanner->epoch;
}

static void record_single_pass(scan *scanner, gpu_buffer *values, gpu_buffer *results,
                               uint32_t count) {
    const scan_args args = {
        .values = values,
        .results = results,
        .states = scanner->tile_states,
        // The binding needs a buffer even if it is not accessed.
        .statistics = scanner->statistics ? scanner->statistics : scanner->tile_states,
        .count = count,
        .epoch = start_epoch(scanner),
    };
    dispatch_tiles(scanner, scanner->scan_pipeline, args);
}

// A scan cannot run in place, because the fallback reads the values of tiles that have finished.
static bool validate_args(const scan *scanner, gpu_buffer *values, gpu_buffer *results,
                          uint32_t count) {
    const char *const function = "scan_record";
    gpu_context *gpu = scanner->gpu;
    const uint32_t result_count = scanner->desc.mode == SCAN_REDUCE ? 1 : count;
    return validation_check_count(gpu, function, "count", count, scanner->desc.capacity) &&
           validation_check_buffer(gpu, function, "values", values, count * sizeof(uint32_t)) &&
           validation_check_buffer(gpu, function, "results", results,
                                   result_count * sizeof(uint32_t)) &&
           validation_check_distinct(gpu, function, "values", values, "results", results);
}

void scan_record(scan *scanner, gpu_buffer *values, gpu_buffer *results, uint32_t count) {
    if (!scanner || !validate_args(scanner, values, results, count)) {
        return;
    }
    if (is_single_pass(&scanner->desc)) {
        record_single_pass(scanner, values, results, count);
    } else {
        record_reduce_then_scan(scanner, 0, values, results, count);
    }
}

uint32_t scan_get_fallback_count(scan *scanner) {
    uint32_t fallback_count = 0;
    if (scanner &&
        validation_check_enabled(scanner->gpu, __func__, "desc.tuning.collect_statistics",
                                 scanner->desc.tuning.collect_statistics)) {
        gpu_read(scanner->statistics, &fallback_count, sizeof fallback_count);
    }
    return fallback_count;
}
