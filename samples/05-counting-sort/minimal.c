// The simplest counting sort, on gpu.h alone: sorts 1,000 keys from 0 to 9, and checks the result.
#include "gpu.h"
#include "minimal_count.comp.h"
#include "minimal_scatter.comp.h"

constexpr uint32_t KEY_COUNT = 1000;
constexpr uint32_t BUCKET_COUNT = 10; // every key must be less: the shaders use keys as indices

int main() {
    uint32_t input[KEY_COUNT];
    for (uint32_t i = 0; i < KEY_COUNT; i++) {
        input[i] = i * i % 997 % BUCKET_COUNT;
    }

    // A buffer without .data starts as zeros.
    gpu_context *gpu = gpu_open(nullptr);
    const gpu_buffer_desc table_desc = {.size = BUCKET_COUNT * sizeof(uint32_t)};
    gpu_buffer *keys =
        gpu_make_buffer(gpu, &(gpu_buffer_desc){.size = sizeof input, .data = input});
    gpu_buffer *sorted_keys = gpu_make_buffer(gpu, &(gpu_buffer_desc){.size = sizeof input});
    gpu_buffer *counts = gpu_make_buffer(gpu, &table_desc);
    gpu_buffer *written_counts = gpu_make_buffer(gpu, &table_desc);
    gpu_pipeline *count =
        gpu_make_pipeline(gpu, &(gpu_pipeline_desc){.shader = &minimal_count_shader});
    gpu_pipeline *scatter =
        gpu_make_pipeline(gpu, &(gpu_pipeline_desc){.shader = &minimal_scatter_shader});

    // The helper passes each buffer's device address, and places a barrier between the dispatches.
    minimal_count_dispatch(
        count, (gpu_extent){KEY_COUNT},
        &(minimal_count_args){.keys = keys, .counts = counts, .key_count = KEY_COUNT});
    minimal_scatter_dispatch(scatter, (gpu_extent){KEY_COUNT},
                             &(minimal_scatter_args){.keys = keys,
                                                     .sorted_keys = sorted_keys,
                                                     .counts = counts,
                                                     .written_counts = written_counts,
                                                     .key_count = KEY_COUNT});

    uint32_t output[KEY_COUNT] = {};
    gpu_read(sorted_keys, output, sizeof output);
    if (!gpu_close(gpu)) {
        return 1;
    }

    // The output must be all the zeros of the input, then all its ones, and so on.
    uint32_t index = 0;
    for (uint32_t key = 0; key < BUCKET_COUNT; key++) {
        for (uint32_t i = 0; i < KEY_COUNT; i++) {
            if (input[i] == key && output[index++] != key) {
                printf("wrong result at index %u: expected %u, got %u\n", index - 1, key,
                       output[index - 1]);
                return 1;
            }
        }
    }
    printf("every 200th sorted key: %u, %u, %u, %u, %u\n", output[0], output[200], output[400],
           output[600], output[800]);
    return 0;
}
