// usage: profiled_program DISPATCH_COUNT [kill]
// Runs resources.comp. The middle dispatch has two workgroups, and the others have one.
#include "gpu.h"
#include "resources.comp.h"

#include <signal.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    const long dispatch_count = argc > 1 ? strtol(argv[1], nullptr, 10) : 0;
    gpu_context *gpu = gpu_open(nullptr);
    gpu_pipeline *pipeline =
        gpu_make_pipeline(gpu, &(gpu_pipeline_desc){.shader = &resources_shader});
    const resources_args arguments = {.image = gpu_make_image(gpu, &(gpu_image_desc){32, 32}),
                                      .words = gpu_make_buffer(gpu, &(gpu_buffer_desc){1024})};
    for (long i = 0; i < dispatch_count; i++) {
        resources_dispatch(pipeline, gpu_workgroups(pipeline, i + 1 == dispatch_count / 2 ? 2 : 1),
                           &arguments);
    }
    gpu_wait(gpu);
    if (argc > 2) {
        raise(SIGTERM);
    }
    return gpu_close(gpu) ? 0 : 1;
}
