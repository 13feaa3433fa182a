#include "pair.comp.h"

void record(gpu_pipeline *pipeline, gpu_buffer *buffer, gpu_image *image);

void record(gpu_pipeline *pipeline, gpu_buffer *buffer, gpu_image *image) {
    (void)image;
    pair_dispatch(pipeline, (gpu_extent){1}, &(pair_args){.values = buffer, .count = 1});
}
