#include "variants.h"

// Generated from the shaders.
#include "doubling.comp.h"
#include "look_back.comp.h"
#include "scan_tiles.comp.h"

#include <stdlib.h>

static constexpr uint32_t TILE_SIZE = 128; // as in shared_memory.comp and subgroups.comp
static constexpr uint32_t LOOK_BACK_TILE_SIZE = 128 * 32; // as in look_back.comp
static constexpr int MAX_LEVELS = 4; // of tile totals, since 128^5 exceeds SCAN_MAX_COUNT

struct variant_scan {
    gpu_context *gpu;
    variant_id variant;
    scan_desc desc;
    scan *library_scan;     // if set, nothing below is used
    gpu_pipeline *pipeline; // of a teaching variant

    gpu_buffer *ping_pong[2];                                    // doubling
    gpu_buffer *totals[MAX_LEVELS], *scanned_totals[MAX_LEVELS]; // shared-memory and subgroups
    gpu_buffer *progress, *timeout_count;                        // look-back
    gpu_callback *timeout_callback;
};

static gpu_buffer *make_word_buffer(gpu_context *gpu, uint32_t word_count, const char *name) {
    return gpu_make_buffer(gpu,
                           &(gpu_buffer_desc){.size = word_count * sizeof(uint32_t), .name = name});
}

// ---- doubling: one dispatch per step ----

static void make_doubling(variant_scan *scanner) {
    scanner->pipeline = gpu_make_pipeline(
        scanner->gpu, &(gpu_pipeline_desc){.shader = &doubling_shader,
                                           .constants = {doubling_with_op(scanner->desc.op)}});
    scanner->ping_pong[0] = make_word_buffer(scanner->gpu, scanner->desc.capacity, "ping");
    scanner->ping_pong[1] = make_word_buffer(scanner->gpu, scanner->desc.capacity, "pong");
}

static void record_doubling(const variant_scan *scanner, gpu_buffer *values, gpu_buffer *results,
                            uint32_t count) {
    constexpr uint32_t MAX_COUNT_PER_SUBMISSION = 1 << 24;
    doubling_args args = {.values = values, .count = count, .distance = 1};
    for (int step = 0; 2 * args.distance < (int32_t)count; step++) {
        args.results = scanner->ping_pong[step % 2];
        doubling_dispatch(scanner->pipeline, (gpu_extent){count}, &args);
        args.values = args.results;
        args.distance *= 2;
        if (count > MAX_COUNT_PER_SUBMISSION) {
            gpu_submit(scanner->gpu); // all steps in one submission could trigger a GPU watchdog
        }
    }

    // The last step writes `results`, shifted as the mode requires.
    args.results = results;
    if (scanner->desc.mode == SCAN_EXCLUSIVE) {
        args.shift = 1;
    } else if (scanner->desc.mode == SCAN_REDUCE) {
        args.shift = 1 - (int32_t)count;
        args.count = 1;
    }
    doubling_dispatch(scanner->pipeline, (gpu_extent){args.count}, &args);
}

// ---- shared-memory and subgroups: reduce, then scan ----

// Level 0 scans the values. Each further level scans the tile totals of the one before, until one
// tile holds them all: 1,000,000 values have 7,813 totals, which have 62.
static void make_reduce_then_scan(variant_scan *scanner, const gpu_shader *shader) {
    scanner->pipeline = gpu_make_pipeline(
        scanner->gpu, &(gpu_pipeline_desc){.shader = shader,
                                           .constants = {scan_tiles_with_op(scanner->desc.op)}});
    uint32_t count = scanner->desc.capacity;
    for (int level = 0; level < MAX_LEVELS && count > TILE_SIZE; level++) {
        count = gpu_divide_up(count, TILE_SIZE);
        scanner->totals[level] = make_word_buffer(scanner->gpu, count, "totals");
        scanner->scanned_totals[level] = make_word_buffer(scanner->gpu, count, "scanned_totals");
    }
}

static void record_level(const variant_scan *scanner, int level, gpu_buffer *values,
                         gpu_buffer *results, uint32_t count) {
    const scan_mode mode = scanner->desc.mode;
    const uint32_t tile_count = count > 0 ? gpu_divide_up(count, TILE_SIZE) : 1;
    const gpu_extent extent = gpu_workgroups(scanner->pipeline, tile_count);
    scan_tiles_args args = {
        .values = values,
        .scanned_totals = values, // a placeholder, for dispatches that do not read this binding
        .count = count,
        .tile_count = tile_count,
        .shift = mode == SCAN_EXCLUSIVE && level == 0,
    };

    if (tile_count > 1) {
        // 1. Reduce each tile.
        args.results = scanner->totals[level];
        args.reduce = true;
        scan_tiles_dispatch(scanner->pipeline, extent, &args);

        // 2. Scan the totals. A reduction only needs their total, and ends there.
        args.scanned_totals = mode == SCAN_REDUCE ? results : scanner->scanned_totals[level];
        record_level(scanner, level + 1, scanner->totals[level], args.scanned_totals, tile_count);
        if (mode == SCAN_REDUCE) {
            return;
        }
    }

    // 3. Scan each tile.
    args.results = results;
    args.reduce = mode == SCAN_REDUCE;
    scan_tiles_dispatch(scanner->pipeline, extent, &args);
}

// ---- look-back: a single pass ----

// Where the driver limits a shader's loop iterations, the timeout must come before that limit.
static uint32_t get_max_poll_count(gpu_context *gpu) {
    const uint32_t loop_limit = gpu_get_loop_limit(gpu);
    return loop_limit > 0 ? loop_limit - loop_limit / 8 : 1 << 18;
}

// Runs before every read, so that the program never receives the results of a scan that timed out.
static void fail_after_timeout(void *user_data) {
    const variant_scan *scanner = user_data;
    uint32_t timeout_count = 0;
    gpu_read(scanner->timeout_count, &timeout_count, sizeof timeout_count);
    if (timeout_count > 0) {
        gpu_fail(scanner->gpu, GPU_FAILED,
                 "look-back gave up waiting for an earlier tile: timeout after %u polls. The "
                 "variant fallback needs no forward progress.",
                 get_max_poll_count(scanner->gpu));
    }
}

static void make_look_back(variant_scan *scanner) {
    gpu_context *gpu = scanner->gpu;
    const scan_desc *desc = &scanner->desc;
    scanner->pipeline = gpu_make_pipeline(
        gpu, &(gpu_pipeline_desc){
                 .shader = gpu_best_build(gpu, look_back_builds),
                 .constants = {look_back_with_op(desc->op),
                               look_back_with_exclusive(desc->mode == SCAN_EXCLUSIVE)}});
    const uint32_t tile_count = gpu_divide_up(desc->capacity, LOOK_BACK_TILE_SIZE);
    const uint64_t progress_size =
        sizeof(look_back_progress_block) + tile_count * sizeof(look_back_progress_element);
    scanner->progress =
        gpu_make_buffer(gpu, &(gpu_buffer_desc){.size = progress_size, .name = "progress"});
    scanner->timeout_count = make_word_buffer(gpu, 1, "timeout_count");
    scanner->timeout_callback = gpu_make_read_callback(gpu, fail_after_timeout, scanner);
}

static void record_look_back(const variant_scan *scanner, gpu_buffer *values, gpu_buffer *results,
                             uint32_t count) {
    const look_back_args args = {
        .values = values,
        .results = results,
        .progress = scanner->progress,
        .timeout_count = scanner->timeout_count,
        .count = count,
        .tile_count = gpu_divide_up(count, LOOK_BACK_TILE_SIZE),
        .max_poll_count = get_max_poll_count(scanner->gpu),
        .withhold = scanner->desc.tuning.withhold,
    };
    gpu_fill(scanner->progress, 0); // every tile is NOT_READY, and tile 0 is next
    look_back_dispatch(scanner->pipeline, gpu_workgroups(scanner->pipeline, args.tile_count),
                       &args);
}

// ---- Any variant ----

const char *get_missing_feature(gpu_context *gpu, variant_id variant) {
    return variant == VARIANT_SUBGROUPS ? gpu_missing(gpu, &subgroups_shader) : nullptr;
}

variant_scan *make_variant_scan(gpu_context *gpu, variant_id variant, const scan_desc *desc) {
    variant_scan *scanner = malloc(sizeof *scanner);
    if (!scanner) {
        gpu_fail(gpu, GPU_FAILED, "make_variant_scan: out of host memory.");
        return nullptr;
    }
    if (variant == VARIANT_LOOK_BACK && desc->mode == SCAN_REDUCE) {
        variant = VARIANT_MANY_ITEMS; // a reduction needs no prefixes, and so no look-back
    }
    *scanner = (variant_scan){.gpu = gpu, .variant = variant, .desc = *desc};
    switch (variant) {
    case VARIANT_DOUBLING: make_doubling(scanner); break;
    case VARIANT_SHARED_MEMORY: make_reduce_then_scan(scanner, &shared_memory_shader); break;
    case VARIANT_SUBGROUPS: make_reduce_then_scan(scanner, &subgroups_shader); break;
    case VARIANT_LOOK_BACK: make_look_back(scanner); break;
    default:
        scanner->desc.variant = variant == VARIANT_MANY_ITEMS ? SCAN_MANY_ITEMS : SCAN_FALLBACK;
        scanner->library_scan = scan_make(gpu, &scanner->desc);
    }
    return scanner;
}

void record_variant_scan(variant_scan *scanner, gpu_buffer *values, gpu_buffer *results,
                         uint32_t count) {
    if (!scanner) {
        return;
    }
    switch (scanner->variant) {
    case VARIANT_DOUBLING: record_doubling(scanner, values, results, count); break;
    case VARIANT_SHARED_MEMORY:
    case VARIANT_SUBGROUPS: record_level(scanner, 0, values, results, count); break;
    case VARIANT_LOOK_BACK: record_look_back(scanner, values, results, count); break;
    default: scan_record(scanner->library_scan, values, results, count);
    }
}

void free_variant_scan(variant_scan *scanner) {
    if (!scanner) {
        return;
    }
    scan_free(scanner->library_scan);
    gpu_free_pipeline(scanner->pipeline);
    gpu_free_buffer(scanner->ping_pong[0]);
    gpu_free_buffer(scanner->ping_pong[1]);
    for (int level = 0; level < MAX_LEVELS; level++) {
        gpu_free_buffer(scanner->totals[level]);
        gpu_free_buffer(scanner->scanned_totals[level]);
    }
    gpu_free_callback(scanner->timeout_callback);
    gpu_free_buffer(scanner->progress);
    gpu_free_buffer(scanner->timeout_count);
    free(scanner);
}
