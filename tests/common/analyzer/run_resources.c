// run_resources DEFECT=0|1: runs resources.comp, whose images and aliased buffers 09-reflection
// cannot bind. With DEFECT=1, the shader's three buffers are the same one.
#include "resources.comp.h"

#include <string.h>

int main(int argc, char **argv) {
    const bool has_defect = argc > 1 && strcmp(argv[1], "DEFECT=1") == 0;
    gpu_context *gpu = gpu_open(nullptr);
    const gpu_buffer_desc buffer_desc = {sizeof(uint32_t[4])};
    const gpu_image_desc image_desc = {5, 3, VK_FORMAT_R32_UINT};
    gpu_buffer *first = gpu_make_buffer(gpu, &buffer_desc);
    const resources_args args = {.first = first,
                                 .second = has_defect ? first : gpu_make_buffer(gpu, &buffer_desc),
                                 .pointer = has_defect ? first : gpu_make_buffer(gpu, &buffer_desc),
                                 .image = gpu_make_image(gpu, &image_desc),
                                 .sampled_image = {gpu_make_image(gpu, &image_desc),
                                                   gpu_make_sampler(gpu, &(gpu_sampler_desc){})},
                                 .excess = has_defect};
    resources_dispatch(gpu_make_pipeline(gpu, &(gpu_pipeline_desc){&resources_shader}),
                       (gpu_extent){64}, &args);
    return gpu_close(gpu) ? 0 : 1;
}
