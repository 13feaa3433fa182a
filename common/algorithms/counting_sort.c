// A pass is three dispatches: count, scan and scatter. One pass sorts by the whole key if the
// buckets fit in shared memory. Otherwise two passes sort by one byte each.
#include "counting_sort.h"

#include "counting.comp.h"
#include "tuning.h"
#include "validation.h"

#include <stdlib.h>

constexpr uint32_t TAIL_FLAG_BITS = 2; // of shared memory per key: see stage_values.glsl

// The layout of the buffer `status`: see counting.glsl.
typedef struct sort_status {
    uint32_t max_invalid_key;
    uint32_t prefetch_count;
} sort_status;

struct counting_sort {
    gpu_context *gpu;
    counting_sort_desc desc; // with `variant` resolved
    sort_config config;
    gpu_pipeline *count_pipeline, *scan_pipeline;
    gpu_pipeline *fill_pipeline, *scatter_pipeline; // one of them may be null
    gpu_buffer *status, *tile_table, *chunk_table;
    gpu_buffer *temporary_keys, *temporary_values; // only for two passes
    gpu_callback *read_callback;
    bool has_unchecked_keys; // a sort was recorded since `status` was read
    bool may_replay;         // recorded commands may run at any time, so always read `status`
    uint32_t reported_key;   // the invalid key that failed the context
};

// ---- Invalid keys ----

// Set while counting_sort_bad_key() reads, so that no sort's callback fails the context: the
// program may be about to query the other sorts too.
static thread_local bool is_querying_key;

// Returns the largest invalid key since the previous call, or 0.
static uint32_t take_invalid_key(counting_sort *sort) {
    if (!sort->has_unchecked_keys && !sort->may_replay) {
        return 0;
    }
    sort->has_unchecked_keys = false;
    uint32_t key = 0;
    is_querying_key = true;
    if (gpu_read(sort->status, &key, sizeof key) && key != 0) {
        gpu_write(sort->status, &(uint32_t){0}, sizeof key);
    }
    is_querying_key = false;
    return key;
}

static void fail_on_invalid_key(void *user_data) {
    counting_sort *sort = user_data;
    const uint32_t key = is_querying_key ? 0 : take_invalid_key(sort);
    if (key != 0) {
        sort->reported_key = key;
        gpu_fail(sort->gpu, GPU_FAILED,
                 "counting_sort_record: args.keys contains the key %u, which is not less than "
                 "desc.buckets (%u).",
                 key, sort->desc.buckets);
    }
}

uint32_t counting_sort_bad_key(counting_sort *sort) {
    if (!sort) {
        return 0;
    }
    return sort->reported_key ? sort->reported_key : take_invalid_key(sort);
}

// ---- Creation ----

counting_sort_variant counting_sort_best_variant(const gpu_context *gpu, uint32_t capacity,
                                                 bool pairs) {
    if (!tuning_use_key_generation(capacity, pairs)) {
        return COUNTING_SORT_STABLE;
    }
    return tuning_use_prefetch(gpu) ? COUNTING_SORT_PREFETCHED : COUNTING_SORT_VALUES_ONLY;
}

static bool validate_desc(gpu_context *gpu, const counting_sort_desc *desc) {
    const char *const function = "counting_sort_make";
    return gpu_get_status(gpu) == GPU_OK &&
           validation_check_not_null(gpu, function, "desc", desc) && // `buckets` has no default
           validation_check_range(gpu, function, "desc.capacity", desc->capacity, 0,
                                  COUNTING_SORT_MAX_COUNT) &&
           validation_check_range(gpu, function, "desc.buckets", desc->buckets, 1,
                                  COUNTING_SORT_MAX_BUCKETS) &&
           validation_check_range(gpu, function, "desc.variant", (int)desc->variant, 0,
                                  COUNTING_SORT_PREFETCHED);
}

static void configure_sort(counting_sort *sort) {
    gpu_context *gpu = sort->gpu;
    counting_sort_desc *desc = &sort->desc;
    const gpu_subgroup_build build =
        (gpu_subgroup_build)(gpu_best_build(gpu, stable_builds) - stable_builds);
    const uint32_t digits = tuning_choose_counting_sort_digits(gpu, build, desc->buckets);
    if (desc->buckets > digits) {
        desc->variant = COUNTING_SORT_STABLE; // the second pass needs the first pass's keys
    } else if (desc->variant == COUNTING_SORT_BEST) {
        desc->variant = counting_sort_best_variant(gpu, desc->capacity, desc->pairs);
    }
    sort->config =
        tuning_configure_sort(gpu, build, desc->capacity, digits,
                              desc->variant == COUNTING_SORT_STABLE ? 0 : TAIL_FLAG_BITS);
}

static gpu_pipeline *make_pipeline(const counting_sort *sort, const gpu_shader *builds) {
    const gpu_pipeline_desc desc = {
        .shader = &builds[sort->config.build],
        .constants =
            {
                counting_with_workgroup_size(sort->config.workgroup_size),
                counting_with_items(sort->config.items),
                counting_with_digits(sort->config.digits),
                counting_with_pairs(sort->desc.pairs),
                counting_with_built_in_scan(tuning_use_built_in_scan(sort->gpu)),
                counting_with_count_prefetches(sort->desc.collect_statistics),
            },
        .disable_robust_access = true,
    };
    return gpu_make_pipeline(sort->gpu, &desc);
}

static void make_pipelines(counting_sort *sort) {
    sort->count_pipeline = make_pipeline(sort, count_chunks_builds);
    sort->scan_pipeline = make_pipeline(sort, scan_chunks_builds);
    if (sort->desc.variant == COUNTING_SORT_STABLE) {
        sort->scatter_pipeline = make_pipeline(sort, stable_builds);
        return;
    }
    sort->fill_pipeline = make_pipeline(sort, fill_keys_builds);
    if (sort->desc.pairs) {
        const bool prefetches = sort->desc.variant == COUNTING_SORT_PREFETCHED;
        sort->scatter_pipeline =
            make_pipeline(sort, prefetches ? prefetched_builds : values_only_builds);
    }
}

static gpu_buffer *make_buffer(const counting_sort *sort, uint64_t size, const char *name) {
    return gpu_make_buffer(sort->gpu, &(gpu_buffer_desc){.size = size, .name = name});
}

static void make_buffers(counting_sort *sort) {
    const uint32_t capacity = sort->desc.capacity;
    const uint64_t row_size = sort->config.digits * sizeof(uint32_t);
    sort->status = make_buffer(sort, sizeof(sort_status), "status");
    sort->tile_table = make_buffer(
        sort, row_size * tuning_count_sort_tiles(&sort->config, capacity), "tile_table");
    sort->chunk_table = make_buffer(
        sort, 2 * row_size * tuning_count_sort_chunks(&sort->config, capacity), "chunk_table");
    if (sort->desc.buckets > sort->config.digits) {
        const uint64_t size = capacity * sizeof(uint32_t);
        sort->temporary_keys = make_buffer(sort, size, "temporary_keys");
        sort->temporary_values = make_buffer(sort, sort->desc.pairs ? size : 0, "temporary_values");
    }
}

counting_sort *counting_sort_make(gpu_context *gpu, const counting_sort_desc *desc) {
    if (!validate_desc(gpu, desc)) {
        return nullptr;
    }
    counting_sort *sort = malloc(sizeof *sort);
    if (!sort) {
        gpu_fail(gpu, GPU_FAILED, "counting_sort_make: out of memory.");
        return nullptr;
    }
    *sort = (counting_sort){.gpu = gpu, .desc = *desc};
    configure_sort(sort);
    make_pipelines(sort);
    make_buffers(sort);
    sort->read_callback = gpu_make_read_callback(gpu, fail_on_invalid_key, sort);
    if (gpu_get_status(gpu) != GPU_OK) {
        counting_sort_free(sort);
        return nullptr;
    }
    return sort;
}

void counting_sort_free(counting_sort *sort) {
    if (!sort) {
        return;
    }
    fail_on_invalid_key(sort);
    gpu_free_callback(sort->read_callback);
    gpu_free_pipeline(sort->count_pipeline);
    gpu_free_pipeline(sort->scan_pipeline);
    gpu_free_pipeline(sort->fill_pipeline);
    gpu_free_pipeline(sort->scatter_pipeline);
    gpu_free_buffer(sort->status);
    gpu_free_buffer(sort->tile_table);
    gpu_free_buffer(sort->chunk_table);
    gpu_free_buffer(sort->temporary_keys);
    gpu_free_buffer(sort->temporary_values);
    free(sort);
}

counting_sort_variant counting_sort_get_variant(const counting_sort *sort) {
    return sort ? sort->desc.variant : COUNTING_SORT_BEST;
}

// ---- Recording ----

// The helper writes each buffer's device address into the push constants, and inserts the barriers.
static void dispatch_workgroups(gpu_pipeline *pipeline, uint32_t workgroup_count,
                                const counting_args *args) {
    counting_dispatch(pipeline, gpu_workgroups(pipeline, workgroup_count), args);
}

static void record_pass(const counting_sort *sort, const counting_args *args) {
    const uint32_t tile_count = tuning_count_sort_tiles(&sort->config, args->count);
    dispatch_workgroups(sort->count_pipeline, tuning_count_sort_chunks(&sort->config, args->count),
                        args);
    dispatch_workgroups(sort->scan_pipeline, sort->config.digits, args);
    if (sort->fill_pipeline) {
        dispatch_workgroups(sort->fill_pipeline, tile_count, args);
    }
    if (sort->scatter_pipeline) {
        dispatch_workgroups(sort->scatter_pipeline, tile_count, args);
    }
}

// The second pass is stable, so keys with the same high byte stay ordered by their low byte.
static void record_two_passes(const counting_sort *sort, const counting_args *args) {
    counting_args low_byte_args = *args, high_byte_args = *args;
    high_byte_args.keys = low_byte_args.sorted_keys = sort->temporary_keys;
    high_byte_args.values = low_byte_args.sorted_values = sort->temporary_values;
    high_byte_args.shift = BYTE_BITS;
    record_pass(sort, &low_byte_args);
    record_pass(sort, &high_byte_args);
}

static bool validate_args(const counting_sort *sort, const counting_sort_args *args) {
    const char *const function = "counting_sort_record";
    gpu_context *gpu = sort->gpu;
    return validation_check_not_null(gpu, function, "args", args) &&
           validation_check_count(gpu, function, "args.count", args->count, sort->desc.capacity) &&
           validation_check_sort_buffers(
               gpu, function,
               (gpu_buffer *[]){args->keys, args->sorted_keys, args->values, args->sorted_values},
               args->count, sort->desc.pairs, false);
}

void counting_sort_record(counting_sort *sort, const counting_sort_args *args) {
    if (!sort || !validate_args(sort, args) || args->count == 0) {
        return;
    }
    sort->has_unchecked_keys = true;
    sort->may_replay = sort->may_replay || gpu_may_replay(sort->gpu);
    const counting_args pass_args = {
        .keys = args->keys,
        .sorted_keys = args->sorted_keys,
        // Every pointer needs a buffer, even if it is not dereferenced.
        .values = sort->desc.pairs ? args->values : args->keys,
        .sorted_values = sort->desc.pairs ? args->sorted_values : args->sorted_keys,
        .status = sort->status,
        .tile_table = sort->tile_table,
        .chunk_table = sort->chunk_table,
        .count = args->count,
        .bucket_count = sort->desc.buckets,
        .mask = sort->config.digits - 1,
        .tiles_per_chunk = sort->config.tiles_per_chunk,
    };
    if (sort->temporary_keys) {
        record_two_passes(sort, &pass_args);
    } else {
        record_pass(sort, &pass_args);
    }
}

uint32_t counting_sort_get_prefetch_count(counting_sort *sort) {
    sort_status status = {};
    if (sort && validation_check_enabled(sort->gpu, __func__, "desc.collect_statistics",
                                         sort->desc.collect_statistics)) {
        gpu_read(sort->status, &status, sizeof status);
    }
    return status.prefetch_count;
}
