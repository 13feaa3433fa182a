#include "variants.h"

#include "count_bytes.comp.h" // generated from the three shaders

byte_counter make_byte_counter(gpu_context *gpu, variant_id variant) {
    static const gpu_shader *const shaders[] = {
        [VARIANT_GLOBAL_ATOMICS] = &global_atomics_shader,
        [VARIANT_SHARED_BINS] = &shared_bins_shader,
        [VARIANT_WIDE_LOADS] = &wide_loads_shader,
    };
    byte_counter counter = {.gpu = gpu, .variant = variant};
    if (variant == VARIANT_BANKED) {
        counter.library_histogram = histogram_make(gpu, HISTOGRAM_BANKED);
    } else {
        counter.pipeline = gpu_make_pipeline(gpu, &(gpu_pipeline_desc){.shader = shaders[variant]});
    }
    return counter;
}

// Every workgroup clears its bins and adds them to the result, so start only enough invocations to
// fill the GPU. A small input needs fewer. A large one gets more, to keep each loop short.
static uint32_t choose_invocation_count(const gpu_context *gpu, uint32_t size) {
    constexpr uint32_t INVOCATIONS_PER_COMPUTE_UNIT = 2048;
    constexpr uint32_t MIN_BYTES_PER_INVOCATION = 16;
    constexpr uint32_t MAX_BYTES_PER_INVOCATION = 8192;
    const uint32_t min_count = gpu_divide_up(size, MAX_BYTES_PER_INVOCATION);
    const uint32_t max_count = gpu_divide_up(size, MIN_BYTES_PER_INVOCATION);
    const uint32_t count = gpu_get_info(gpu)->compute_units * INVOCATIONS_PER_COMPUTE_UNIT;
    if (count < min_count) {
        return min_count;
    }
    return count < max_count ? count : max_count;
}

void record_byte_count(const byte_counter *counter, gpu_buffer *data, uint32_t size,
                       gpu_buffer *counts) {
    if (counter->variant == VARIANT_BANKED) {
        histogram_record(&counter->library_histogram, data, size, counts);
        return;
    }
    const uint32_t invocation_count = counter->variant == VARIANT_GLOBAL_ATOMICS
                                          ? size
                                          : choose_invocation_count(counter->gpu, size);
    gpu_fill(counts, 0);
    count_bytes_dispatch(counter->pipeline, (gpu_extent){invocation_count},
                         &(count_bytes_args){.data = data, .counts = counts, .size = size});
}
