#include "variants.h"

#include "bucket_pass.comp.h"
#include "scan.h"

#include <stdlib.h>

// Keys per workgroup. Counting needs no locality, so its larger tiles save global atomics.
constexpr uint32_t COUNT_TILE_SIZE = 16384;
constexpr uint32_t SCATTER_TILE_SIZE = 2048;

static const gpu_shader *const scatter_shaders[] = {
    [TEACHING_GLOBAL_ATOMICS] = &global_atomics_shader,
    [TEACHING_RESERVED] = &reserved_shader,
    [TEACHING_STAGGERED] = &staggered_shader,
    [TEACHING_MASKED] = &masked_shader,
};

struct teaching_counting_sort {
    gpu_context *gpu;
    teaching_counting_sort_variant variant;
    counting_sort_desc desc;
    gpu_pipeline *count_pipeline, *scatter_pipeline;
    scan *count_scan;
    gpu_buffer *counts, *offsets, *invalid_key; // see arguments.glsl
    gpu_callback *read_callback;
};

// The helper calls this before every read, so that no program reads an unsorted output unawares.
static void report_invalid_key(void *user_data) {
    const teaching_counting_sort *sort = user_data;
    uint32_t key = 0;
    if (gpu_read(sort->invalid_key, &key, sizeof key) && key != 0) {
        gpu_fail(sort->gpu, GPU_FAILED, "counting sort: the key %u is not less than .buckets (%u).",
                 key, sort->desc.buckets);
    }
}

teaching_counting_sort *teaching_counting_sort_make(gpu_context *gpu,
                                                    teaching_counting_sort_variant variant,
                                                    const counting_sort_desc *desc) {
    teaching_counting_sort *sort = malloc(sizeof *sort);
    if (!sort) {
        gpu_fail(gpu, GPU_FAILED, "teaching_counting_sort_make: out of memory.");
        return nullptr;
    }
    *sort = (teaching_counting_sort){.gpu = gpu, .variant = variant, .desc = *desc};

    const gpu_pipeline_desc count_desc = {&count_keys_shader,
                                          {bucket_pass_with_tile_size(COUNT_TILE_SIZE)}};
    const gpu_pipeline_desc scatter_desc = {
        scatter_shaders[variant],
        {bucket_pass_with_tile_size(SCATTER_TILE_SIZE), bucket_pass_with_pairs(desc->pairs)}};
    sort->count_pipeline = gpu_make_pipeline(gpu, &count_desc);
    sort->scatter_pipeline = gpu_make_pipeline(gpu, &scatter_desc);
    sort->count_scan =
        scan_make(gpu, &(scan_desc){.capacity = desc->buckets, .mode = SCAN_EXCLUSIVE});

    const uint64_t table_size = desc->buckets * sizeof(uint32_t);
    sort->counts = gpu_make_buffer(gpu, &(gpu_buffer_desc){table_size, .name = "counts"});
    sort->offsets = gpu_make_buffer(gpu, &(gpu_buffer_desc){table_size, .name = "offsets"});
    sort->invalid_key =
        gpu_make_buffer(gpu, &(gpu_buffer_desc){sizeof(uint32_t), .name = "invalid_key"});
    sort->read_callback = gpu_make_read_callback(gpu, report_invalid_key, sort);
    if (gpu_get_status(gpu) != GPU_OK) {
        teaching_counting_sort_free(sort);
        return nullptr;
    }
    return sort;
}

void teaching_counting_sort_free(teaching_counting_sort *sort) {
    if (!sort) {
        return;
    }
    gpu_free_callback(sort->read_callback);
    report_invalid_key(sort);
    gpu_free_pipeline(sort->count_pipeline);
    gpu_free_pipeline(sort->scatter_pipeline);
    scan_free(sort->count_scan);
    gpu_free_buffer(sort->counts);
    gpu_free_buffer(sort->offsets);
    gpu_free_buffer(sort->invalid_key);
    free(sort);
}

void teaching_counting_sort_record(teaching_counting_sort *sort, const counting_sort_args *args) {
    if (!sort) {
        return;
    }
    // A buffer is passed as for a binding, and the helper stores its address in the push constants.
    // Every pointer needs a buffer, so without pairs the keys' buffers fill the two unused ones.
    const bucket_pass_args shader_args = {
        .keys = args->keys,
        .sorted_keys = args->sorted_keys,
        .values = sort->desc.pairs ? args->values : args->keys,
        .sorted_values = sort->desc.pairs ? args->sorted_values : args->sorted_keys,
        .counts = sort->counts,
        .offsets = sort->offsets,
        .invalid_key = sort->invalid_key,
        .key_count = args->count,
        .bucket_count = sort->desc.buckets,
    };
    const gpu_extent count_extent =
        gpu_workgroups(sort->count_pipeline, gpu_divide_up(args->count, COUNT_TILE_SIZE));
    const gpu_extent scatter_extent =
        sort->variant == TEACHING_GLOBAL_ATOMICS
            ? (gpu_extent){args->count} // one invocation per key
            : gpu_workgroups(sort->scatter_pipeline, gpu_divide_up(args->count, SCATTER_TILE_SIZE));

    // Count, scan, scatter. The helper places the barriers between them.
    gpu_fill(sort->counts, 0);
    bucket_pass_dispatch(sort->count_pipeline, count_extent, &shader_args);
    scan_record(sort->count_scan, sort->counts, sort->offsets, sort->desc.buckets);
    bucket_pass_dispatch(sort->scatter_pipeline, scatter_extent, &shader_args);
}
