// The simplest prefix sum, on gpu.h alone: turns 1, 2, 3, 4... into 1, 3, 6, 10... and checks it.
#include "gpu.h"
#include "minimal.comp.h"

int main() {
    constexpr uint32_t COUNT = 1000;
    uint32_t values[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        values[i] = i + 1;
    }

    // A step reads values that other invocations replace, so it writes to a second buffer.
    gpu_context *gpu = gpu_open(nullptr);
    gpu_buffer *current =
        gpu_make_buffer(gpu, &(gpu_buffer_desc){.data = values, .size = sizeof values});
    gpu_buffer *next = gpu_make_buffer(gpu, &(gpu_buffer_desc){.size = sizeof values});
    gpu_pipeline *step = gpu_make_pipeline(gpu, &(gpu_pipeline_desc){.shader = &minimal_shader});

    // Ten steps for a thousand values. The helper puts a barrier between consecutive steps.
    for (uint32_t distance = 1; distance < COUNT; distance *= 2) {
        const minimal_args args = {
            .values = current, .results = next, .count = COUNT, .distance = distance};
        minimal_dispatch(step, (gpu_extent){COUNT}, &args);
        next = args.values; // the two buffers swap roles
        current = args.results;
    }

    uint32_t sums[COUNT] = {};
    gpu_read(current, sums, sizeof sums);
    if (!gpu_close(gpu)) {
        return 1;
    }

    // The same prefix sum on the CPU.
    uint32_t expected = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        expected += values[i];
        if (sums[i] != expected) {
            printf("wrong result at index %u: expected %u, got %u\n", i, expected, sums[i]);
            return 1;
        }
    }
    printf("prefix sums: %u, %u, %u, %u ... %u\n", sums[0], sums[1], sums[2], sums[3],
           sums[COUNT - 1]);
    return 0;
}
