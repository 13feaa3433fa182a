// Onesweep: Adinets and Merrill, "Onesweep: A Faster Least Significant Digit Radix Sort for GPUs",
// 2022. One dispatch counts the digits of all passes, and each pass is then one dispatch.
#include "radix_sort.h"

#include "radix.comp.h"
#include "tuning.h"
#include "validation.h"

#include <stdlib.h>

constexpr uint32_t KEY_BITS = 32;
constexpr uint32_t TOTALS_WORDS = 2 * (KEY_BITS / BYTE_BITS) * (BYTE_DIGITS + 1); // see radix.glsl

enum { TEMPORARY_KEYS, TEMPORARY_VALUES, TILE_STATES, TOTALS, FALLBACK_COUNT, SCRATCH_COUNT };

struct radix_sort {
    gpu_context *gpu;
    radix_sort_desc desc; // with `bits` resolved
    sort_config config;
    histogram_config histogram;
    uint64_t scratch_sizes[SCRATCH_COUNT];
    gpu_buffer *scratch[SCRATCH_COUNT];
    gpu_pipeline *count_pipeline, *pass_pipeline;
    uint32_t epoch;
    bool may_replay; // recorded commands may run at any time, so `epoch` is unreliable
};

// ---- Creation ----

static bool validate_desc(gpu_context *gpu, const char *function, const radix_sort_desc *desc) {
    if (desc->type != TYPE_U32 && desc->type != TYPE_I32 && desc->type != TYPE_F32) {
        return gpu_fail(gpu, GPU_FAILED,
                        "%s: desc.type (%u) is not TYPE_U32, TYPE_I32 or TYPE_F32.", function,
                        desc->type);
    }
    if (desc->first_bit < KEY_BITS && desc->bits > KEY_BITS - desc->first_bit) {
        return gpu_fail(gpu, GPU_FAILED, "%s: desc.first_bit (%u) + desc.bits (%u) exceeds %u.",
                        function, desc->first_bit, desc->bits, KEY_BITS);
    }
    return gpu_get_status(gpu) == GPU_OK &&
           validation_check_range(gpu, function, "desc.capacity", desc->capacity, 0,
                                  RADIX_SORT_MAX_COUNT) &&
           validation_check_range(gpu, function, "desc.first_bit", desc->first_bit, 0,
                                  KEY_BITS - 1) &&
           validation_check_range(gpu, function, "desc.variant", (int)desc->variant, 0,
                                  RADIX_SORT_ONESWEEP);
}

// Validates `desc`, and sets the members of `sort` that need no allocation.
static bool configure_sort(gpu_context *gpu, const char *function, const radix_sort_desc *desc,
                           radix_sort *sort) {
    *sort = (radix_sort){.gpu = gpu, .desc = desc ? *desc : (radix_sort_desc){}};
    desc = &sort->desc;
    if (!validate_desc(gpu, function, desc)) {
        return false;
    }
    sort->desc.bits = desc->bits ? desc->bits : KEY_BITS - desc->first_bit;
    const gpu_subgroup_build build =
        (gpu_subgroup_build)(gpu_best_build(gpu, onesweep_builds) - onesweep_builds);
    sort->config = tuning_configure_sort(gpu, build, desc->capacity, BYTE_DIGITS, 0);
    sort->histogram = tuning_configure_digit_histogram(gpu, &sort->config, desc->capacity);

    uint64_t *sizes = sort->scratch_sizes;
    sizes[TEMPORARY_KEYS] = desc->capacity * sizeof(uint32_t);
    sizes[TEMPORARY_VALUES] = desc->pairs ? sizes[TEMPORARY_KEYS] : 0;
    sizes[TILE_STATES] =
        tuning_count_sort_tiles(&sort->config, desc->capacity) * sizeof(uint32_t[BYTE_DIGITS]);
    sizes[TOTALS] = sizeof(uint32_t[TOTALS_WORDS]);
    sizes[FALLBACK_COUNT] = desc->collect_statistics ? sizeof(uint32_t) : 0;
    return true;
}

uint64_t radix_sort_scratch_size(gpu_context *gpu, const radix_sort_desc *desc) {
    radix_sort sort;
    if (!configure_sort(gpu, __func__, desc, &sort)) {
        return 0;
    }
    uint64_t size = 0;
    for (int i = 0; i < SCRATCH_COUNT; i++) {
        size += sort.scratch_sizes[i];
    }
    return size;
}

static gpu_pipeline *make_pipeline(const radix_sort *sort, const gpu_shader *builds,
                                   uint32_t workgroup_size) {
    const gpu_pipeline_desc desc = {
        .shader = &builds[sort->config.build],
        .constants =
            {
                radix_with_workgroup_size(workgroup_size),
                radix_with_items(sort->config.items),
                radix_with_pairs(sort->desc.pairs),
                radix_with_type(sort->desc.type),
                radix_with_descending(sort->desc.descending),
                radix_with_copies(sort->histogram.bin_copies),
                radix_with_built_in_scan(tuning_use_built_in_scan(sort->gpu)),
                radix_with_tickets(tuning_use_tickets(sort->gpu)),
                radix_with_withhold(sort->desc.withhold),
                radix_with_count_fallbacks(sort->desc.collect_statistics),
            },
        .disable_robust_access = true,
    };
    return gpu_make_pipeline(sort->gpu, &desc);
}

radix_sort *radix_sort_make(gpu_context *gpu, const radix_sort_desc *desc) {
    radix_sort *sort = malloc(sizeof *sort);
    if (!sort) {
        gpu_fail(gpu, GPU_FAILED, "radix_sort_make: out of memory.");
        return nullptr;
    }
    if (configure_sort(gpu, __func__, desc, sort)) {
        sort->count_pipeline =
            make_pipeline(sort, count_all_builds, sort->histogram.workgroup_size);
        sort->pass_pipeline = make_pipeline(sort, onesweep_builds, sort->config.workgroup_size);
        static const char *const names[] = {"temporary_keys", "temporary_values", "tile_states",
                                            "totals", "fallback_count"};
        for (int i = 0; i < SCRATCH_COUNT; i++) {
            sort->scratch[i] = gpu_make_buffer(
                gpu, &(gpu_buffer_desc){.size = sort->scratch_sizes[i], .name = names[i]});
        }
    }
    if (gpu_get_status(gpu) != GPU_OK) {
        radix_sort_free(sort);
        return nullptr;
    }
    return sort;
}

void radix_sort_free(radix_sort *sort) {
    if (!sort) {
        return;
    }
    for (int i = 0; i < SCRATCH_COUNT; i++) {
        gpu_free_buffer(sort->scratch[i]);
    }
    gpu_free_pipeline(sort->count_pipeline);
    gpu_free_pipeline(sort->pass_pipeline);
    free(sort);
}

// ---- Recording ----

// Sets args->shift and args->mask to select at most `max_bits` of the sorted bits, from `offset`
// up.
static void select_bits(const radix_sort *sort, uint32_t offset, uint32_t max_bits,
                        radix_args *args) {
    const uint32_t bits_left = offset < sort->desc.bits ? sort->desc.bits - offset : 0;
    args->shift = bits_left ? sort->desc.first_bit + offset : 0;
    args->mask = (uint32_t)((UINT64_C(1) << (max_bits < bits_left ? max_bits : bits_left)) - 1);
}

static void record_histogram(const radix_sort *sort, radix_args args) {
    const uint32_t workgroup_count = tuning_count_digit_histogram_workgroups(
        sort->gpu, sort->histogram.workgroup_size, args.max_count);
    select_bits(sort, 0, KEY_BITS, &args);
    args.state_count = tuning_count_sort_tiles(&sort->config, args.max_count) * BYTE_DIGITS;
    radix_dispatch(sort->count_pipeline, gpu_workgroups(sort->count_pipeline, workgroup_count),
                   &args);
}

static void record_pass(const radix_sort *sort, radix_args args) {
    const uint32_t tile_count = tuning_count_sort_tiles(&sort->config, args.max_count);
    select_bits(sort, args.pass * BYTE_BITS, BYTE_BITS, &args);
    radix_dispatch(sort->pass_pipeline, gpu_workgroups(sort->pass_pipeline, tile_count), &args);
}

static bool validate_counts(gpu_context *gpu, const char *function, const radix_sort_args *args) {
    if (args->count_index >= gpu_buffer_size(args->counts) / sizeof(uint32_t)) {
        return gpu_fail(gpu, GPU_FAILED,
                        "%s: args.count_index (%u) is past the end of args.counts (%u words).",
                        function, args->count_index,
                        (uint32_t)(gpu_buffer_size(args->counts) / sizeof(uint32_t)));
    }
    return validation_check_distinct(gpu, function, "args.counts", args->counts, "args.sorted_keys",
                                     args->sorted_keys) &&
           validation_check_distinct(gpu, function, "args.counts", args->counts,
                                     "args.sorted_values", args->sorted_values);
}

static bool validate_args(const radix_sort *sort, const radix_sort_args *args) {
    const char *const function = "radix_sort_record";
    gpu_context *gpu = sort->gpu;
    return validation_check_not_null(gpu, function, "args", args) &&
           validation_check_count(gpu, function, "args.count", args->count, sort->desc.capacity) &&
           validation_check_sort_buffers(
               gpu, function,
               (gpu_buffer *[]){args->keys, args->sorted_keys, args->values, args->sorted_values},
               args->count, sort->desc.pairs, true) &&
           (!args->counts || validate_counts(gpu, function, args));
}

void radix_sort_record(radix_sort *sort, const radix_sort_args *args) {
    if (!sort || !validate_args(sort, args) || args->count == 0) {
        return;
    }
    // Each sort clears the totals of the next one, which requires that they run in recorded order.
    sort->may_replay = sort->may_replay || gpu_may_replay(sort->gpu);
    if (sort->may_replay) {
        gpu_fill(sort->scratch[TOTALS], 0);
    }
    // Every pointer needs a buffer, even if it is not dereferenced.
    gpu_buffer *sorted_values = sort->desc.pairs ? args->sorted_values : args->sorted_keys;
    radix_args pass_args = {
        .keys = args->keys,
        .values = sort->desc.pairs ? args->values : args->keys,
        .counts = args->counts ? args->counts : args->keys,
        .tile_states = sort->scratch[TILE_STATES],
        .totals = sort->scratch[TOTALS],
        .fallback_count = sort->scratch[FALLBACK_COUNT],
        .max_count = args->count,
        .count_index = args->counts ? args->count_index : UINT32_MAX,
        .epoch = sort->epoch++,
    };

    // Passes alternate between the temporary buffers and the output, and end in the output. In
    // place, the first must not overwrite its input, so an odd count gets a pass that only copies.
    uint32_t pass_count = gpu_divide_up(sort->desc.bits, BYTE_BITS);
    const bool in_place = pass_args.keys == args->sorted_keys || pass_args.values == sorted_values;
    pass_count += in_place ? pass_count % 2 : 0;
    for (; pass_args.pass < pass_count; pass_args.pass++) {
        const bool writes_output = (pass_count - pass_args.pass) % 2 == 1;
        pass_args.sorted_keys = writes_output ? args->sorted_keys : sort->scratch[TEMPORARY_KEYS];
        pass_args.sorted_values = writes_output ? sorted_values : sort->scratch[TEMPORARY_VALUES];
        if (pass_args.pass == 0) {
            record_histogram(sort, pass_args);
        }
        record_pass(sort, pass_args);
        pass_args.keys = pass_args.sorted_keys;
        pass_args.values = pass_args.sorted_values;
    }
}

uint32_t radix_sort_get_fallback_count(radix_sort *sort) {
    uint32_t fallback_count = 0;
    if (sort && validation_check_enabled(sort->gpu, __func__, "desc.collect_statistics",
                                         sort->desc.collect_statistics)) {
        gpu_read(sort->scratch[FALLBACK_COUNT], &fallback_count, sizeof fallback_count);
    }
    return fallback_count;
}
