// The simplest radix sort, on gpu.h alone: sorts 128 keys one bit at a time, and checks the result.
#include "gpu.h"
#include "minimal_split.comp.h"

#include <stdlib.h>

constexpr uint32_t KEY_COUNT = 128; // the shader's workgroup size

static int compare_keys(const void *left, const void *right) {
    const uint32_t left_key = *(const uint32_t *)left, right_key = *(const uint32_t *)right;
    return (left_key > right_key) - (left_key < right_key);
}

int main() {
    uint32_t keys[KEY_COUNT];
    for (uint32_t i = 0; i < KEY_COUNT; i++) {
        keys[i] = i * 2654435761u; // spreads the keys over all 32 bits
    }

    gpu_context *gpu = gpu_open(nullptr);
    gpu_buffer *current =
        gpu_make_buffer(gpu, &(gpu_buffer_desc){.size = sizeof keys, .data = keys});
    gpu_buffer *next = gpu_make_buffer(gpu, &(gpu_buffer_desc){.size = sizeof keys});
    gpu_pipeline *split =
        gpu_make_pipeline(gpu, &(gpu_pipeline_desc){.shader = &minimal_split_shader});

    // Lowest bit first. Each pass is stable, so keys that tie in its bit stay sorted by lower bits.
    for (uint32_t bit = 0; bit < 32; bit++) {
        const minimal_split_args args = {.keys = current, .sorted_keys = next, .bit = bit};
        minimal_split_dispatch(split, (gpu_extent){KEY_COUNT}, &args);
        current = args.sorted_keys;
        next = args.keys;
    }

    uint32_t sorted[KEY_COUNT] = {};
    gpu_read(current, sorted, sizeof sorted);
    if (!gpu_close(gpu)) {
        return 1;
    }

    qsort(keys, KEY_COUNT, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < KEY_COUNT; i++) {
        if (sorted[i] != keys[i]) {
            printf("wrong result at index %u: expected %u, got %u\n", i, keys[i], sorted[i]);
            return 1;
        }
    }
    printf("sorted keys: %u, %u, %u ... %u\n", sorted[0], sorted[1], sorted[2],
           sorted[KEY_COUNT - 1]);
    return 0;
}
