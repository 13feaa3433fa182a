#include "scale.comp.h"

int main(void) {
    float numbers[] = {1, 2, 3};
    gpu_context *gpu = gpu_open(NULL);
    gpu_buffer *buffer =
        gpu_make_buffer(gpu, &(gpu_buffer_desc){sizeof numbers, numbers, .name = "numbers"});
    gpu_pipeline *scale =
        gpu_make_pipeline(gpu, &(gpu_pipeline_desc){&scale_shader, {scale_with_factor(10)}});

    scale_dispatch(scale, (gpu_extent){3}, &(scale_args){.values = buffer, .count = 3});
    if (gpu_read(buffer, numbers, sizeof numbers)) {
        printf("%g %g %g\n", numbers[0], numbers[1], numbers[2]);
    }
    return gpu_close(gpu) ? 0 : 1;
}
