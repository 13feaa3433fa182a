#include "histogram.h"

#include "histogram.comp.h"
#include "tuning.h"
#include "validation.h"

histogram histogram_make(gpu_context *gpu, histogram_variant variant) {
    if (!validation_check_range(gpu, __func__, "variant", (int)variant, HISTOGRAM_BANKED,
                                HISTOGRAM_BANKED) ||
        gpu_get_status(gpu) != GPU_OK) {
        return (histogram){.gpu = gpu};
    }
    const histogram_config config = tuning_configure_histogram(gpu);
    const gpu_pipeline_desc clear_desc = {.shader = &clear_shader, .disable_robust_access = true};
    const gpu_pipeline_desc count_desc = {
        .shader = &banked_shader,
        .constants = {histogram_with_workgroup_size(config.workgroup_size),
                      histogram_with_copies(config.bin_copies)},
        .disable_robust_access = true,
    };
    return (histogram){.gpu = gpu,
                       .clear = gpu_make_pipeline(gpu, &clear_desc),
                       .pipeline = gpu_make_pipeline(gpu, &count_desc),
                       .workgroup_size = config.workgroup_size};
}

static bool validate_args(gpu_context *gpu, gpu_buffer *data, uint32_t size, gpu_buffer *counts) {
    const char *const function = "histogram_record";
    return validation_check_range(gpu, function, "size", size, 0, HISTOGRAM_MAX_SIZE) &&
           validation_check_buffer(gpu, function, "data", data, size) &&
           validation_check_buffer(gpu, function, "counts", counts,
                                   sizeof(uint32_t[HISTOGRAM_BINS])) &&
           validation_check_distinct(gpu, function, "data", data, "counts", counts);
}

void histogram_record(const histogram *counter, gpu_buffer *data, uint32_t size,
                      gpu_buffer *counts) {
    if (!counter || !counter->pipeline || !validate_args(counter->gpu, data, size, counts)) {
        return;
    }
    const uint32_t workgroup_count =
        tuning_count_histogram_workgroups(counter->gpu, counter->workgroup_size, size);
    const histogram_args args = {.data = data, .counts = counts, .size = size};
    histogram_dispatch(counter->clear, (gpu_extent){HISTOGRAM_BINS}, &args);
    histogram_dispatch(counter->pipeline, gpu_workgroups(counter->pipeline, workgroup_count),
                       &args);
}
