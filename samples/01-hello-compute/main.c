// Doubles an array on the GPU, and checks the result.
#include "gpu.h"
#include "twice.comp.h" // generated from the shader: twice_shader, twice_args, twice_dispatch()

int main() {
    constexpr uint32_t COUNT = 1000;
    uint32_t values[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        values[i] = i;
    }

    // Choose a device, copy the array to it, and compile the shader for it.
    gpu_context *gpu = gpu_open(nullptr);
    gpu_buffer *buffer = gpu_make_buffer(gpu, &(gpu_buffer_desc){sizeof values, values});
    gpu_pipeline *twice = gpu_make_pipeline(gpu, &(gpu_pipeline_desc){.shader = &twice_shader});

    // Record one invocation per value. Nothing runs until the program reads the result.
    twice_dispatch(twice, (gpu_extent){COUNT}, &(twice_args){.values = buffer, .count = COUNT});
    gpu_read(buffer, values, sizeof values);
    if (!gpu_close(gpu)) { // frees the buffer and the pipeline; false if any call has failed
        return 1;
    }

    for (uint32_t i = 0; i < COUNT; i++) {
        if (values[i] != 2 * i) {
            printf("wrong result at index %u: expected %u, got %u\n", i, 2 * i, values[i]);
            return 1;
        }
    }
    printf("doubled %u values: %u, %u ... %u\n", COUNT, values[0], values[1], values[COUNT - 1]);
}
