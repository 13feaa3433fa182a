#include "variants.h"

#include "radix_pass.comp.h"
#include "scan.h"

#include <stdlib.h>

constexpr uint32_t KEY_BITS = 32;

// Keys per workgroup, a multiple of the workgroup size. The table has 256 words per chunk, so for
// RADIX_SORT_MAX_COUNT keys it just fits the 128 MiB that every device can bind for the scan.
constexpr uint32_t CHUNK_SIZE = 4096;

static const struct {
    const gpu_shader *scatter_shader;
    uint32_t digit_bits;
} variants[] = {
    [TEACHING_ONE_BIT] = {&one_bit_shader, 1},
    [TEACHING_DIGITS] = {&digits_shader, 8},
    [TEACHING_REORDER] = {&reorder_shader, 8},
};

struct teaching_radix_sort {
    radix_sort_desc desc;
    uint32_t digit_bits, radix;
    gpu_pipeline *count_pipeline, *scatter_pipeline;
    scan *count_scan;
    gpu_buffer *counts, *offsets; // see radix_pass.glsl
    gpu_buffer *temporary_keys, *temporary_values;
};

const char *teaching_radix_sort_get_missing_feature(gpu_context *gpu,
                                                    teaching_radix_sort_variant variant) {
    return gpu_missing(gpu, variants[variant].scatter_shader);
}

static gpu_pipeline *make_pipeline(gpu_context *gpu, const teaching_radix_sort *sort,
                                   const gpu_shader *shader) {
    const gpu_pipeline_desc desc = {
        .shader = shader,
        .constants = {radix_pass_with_chunk_size(CHUNK_SIZE), radix_pass_with_radix(sort->radix),
                      radix_pass_with_pairs(sort->desc.pairs),
                      radix_pass_with_signed_keys(sort->desc.type != TYPE_U32),
                      radix_pass_with_float_keys(sort->desc.type == TYPE_F32),
                      radix_pass_with_descending(sort->desc.descending)},
    };
    return gpu_make_pipeline(gpu, &desc);
}

static gpu_buffer *make_buffer(gpu_context *gpu, uint32_t word_count, const char *name) {
    return gpu_make_buffer(gpu, &(gpu_buffer_desc){word_count * sizeof(uint32_t), .name = name});
}

teaching_radix_sort *teaching_radix_sort_make(gpu_context *gpu, teaching_radix_sort_variant variant,
                                              const radix_sort_desc *desc) {
    teaching_radix_sort *sort = malloc(sizeof *sort);
    if (!sort) {
        gpu_fail(gpu, GPU_FAILED, "teaching_radix_sort_make: out of memory.");
        return nullptr;
    }
    const uint32_t digit_bits = variants[variant].digit_bits;
    *sort =
        (teaching_radix_sort){.desc = *desc, .digit_bits = digit_bits, .radix = 1u << digit_bits};

    const uint32_t table_length = sort->radix * gpu_divide_up(desc->capacity, CHUNK_SIZE);
    sort->count_pipeline = make_pipeline(gpu, sort, &count_digits_shader);
    sort->scatter_pipeline = make_pipeline(gpu, sort, variants[variant].scatter_shader);
    sort->count_scan =
        scan_make(gpu, &(scan_desc){.capacity = table_length, .mode = SCAN_EXCLUSIVE});
    sort->counts = make_buffer(gpu, table_length, "counts");
    sort->offsets = make_buffer(gpu, table_length, "offsets");
    sort->temporary_keys = make_buffer(gpu, desc->capacity, "temporary_keys");
    sort->temporary_values = make_buffer(gpu, desc->pairs ? desc->capacity : 0, "temporary_values");
    if (gpu_get_status(gpu) != GPU_OK) {
        teaching_radix_sort_free(sort);
        return nullptr;
    }
    return sort;
}

void teaching_radix_sort_free(teaching_radix_sort *sort) {
    if (!sort) {
        return;
    }
    gpu_free_pipeline(sort->count_pipeline);
    gpu_free_pipeline(sort->scatter_pipeline);
    scan_free(sort->count_scan);
    gpu_free_buffer(sort->counts);
    gpu_free_buffer(sort->offsets);
    gpu_free_buffer(sort->temporary_keys);
    gpu_free_buffer(sort->temporary_values);
    free(sort);
}

// One pass is a stable counting sort on one digit: count, scan, scatter.
static void record_pass(const teaching_radix_sort *sort, const radix_pass_args *pass) {
    const gpu_extent extent = gpu_workgroups(sort->count_pipeline, pass->chunk_count);
    radix_pass_dispatch(sort->count_pipeline, extent, pass);
    scan_record(sort->count_scan, sort->counts, sort->offsets, sort->radix * pass->chunk_count);
    radix_pass_dispatch(sort->scatter_pipeline, extent, pass);
}

static uint32_t get_key_count(const radix_sort_args *args) {
    uint32_t count = args->count;
    if (args->counts) {
        gpu_read_at(args->counts, args->count_index * sizeof count, &count, sizeof count);
    }
    return count < args->count ? count : args->count;
}

// Makes a copy of the input the pass's source, so that the pass may overwrite the original.
static void copy_input(const teaching_radix_sort *sort, radix_pass_args *pass) {
    const uint64_t size = pass->key_count * sizeof(uint32_t);
    gpu_copy(sort->temporary_keys, pass->keys, size);
    gpu_copy(sort->temporary_values, pass->values, sort->desc.pairs ? size : 0);
    pass->keys = sort->temporary_keys;
    pass->values = sort->temporary_values;
}

void teaching_radix_sort_record(teaching_radix_sort *sort, const radix_sort_args *args) {
    const uint32_t key_count = get_key_count(args);
    if (!sort || key_count == 0) {
        return;
    }
    // Every pointer needs a buffer, so without pairs the keys' buffers fill the two unused ones.
    gpu_buffer *sorted_values = sort->desc.pairs ? args->sorted_values : args->sorted_keys;
    radix_pass_args pass = {
        .keys = args->keys,
        .values = sort->desc.pairs ? args->values : args->keys,
        .counts = sort->counts,
        .offsets = sort->offsets,
        .key_count = key_count,
        .chunk_count = gpu_divide_up(key_count, CHUNK_SIZE),
        .digit_shift = sort->desc.first_bit,
    };
    const uint32_t bit_count = sort->desc.bits ? sort->desc.bits : KEY_BITS - sort->desc.first_bit;
    uint32_t remaining_mask = UINT32_MAX >> (KEY_BITS - bit_count);

    // The passes alternate between the output and the temporary buffers, and end in the output.
    bool to_output = gpu_divide_up(bit_count, sort->digit_bits) % 2 == 1;
    if (to_output && (pass.keys == args->sorted_keys || pass.values == sorted_values)) {
        copy_input(sort, &pass);
    }
    while (remaining_mask != 0) {
        pass.digit_mask = remaining_mask & (sort->radix - 1);
        pass.sorted_keys = to_output ? args->sorted_keys : sort->temporary_keys;
        pass.sorted_values = to_output ? sorted_values : sort->temporary_values;
        record_pass(sort, &pass);

        pass.keys = pass.sorted_keys;
        pass.values = pass.sorted_values;
        pass.digit_shift += sort->digit_bits;
        remaining_mask >>= sort->digit_bits;
        to_output = !to_output;
    }
}
