// Two properties that a driver does not report reliably, measured by running a shader.
#include "internal.h"

#include "loop_probe.comp.h"
#include "subgroup_probe.comp.h"

// Runs one workgroup of a shader whose only resource is a word, and returns that word's new value.
static uint32_t run_probe(gpu_context *gpu, const gpu_shader *shader, uint32_t word) {
    gpu_specialization specialization;
    gpu_specialize(&(gpu_pipeline_desc){shader}, gpu->subgroup_size, &specialization);
    gpu_buffer *buffer = gpu_make_buffer(gpu, &(gpu_buffer_desc){sizeof word, &word, shader->name});
    gpu_pipeline *pipeline = gpu_validate_specialization(gpu, &specialization)
                                 ? gpu_create_pipeline(gpu, &specialization, false)
                                 : nullptr;
    const gpu_argument argument = {shader->resources[0].name, buffer};
    gpu_dispatch(pipeline, &(gpu_dispatch_desc){{1}, .arguments = &argument, .argument_count = 1});

    const bool was_in_callback = gpu->in_callback;
    gpu->in_callback = true; // this read is not the program's, so it calls no callback
    const bool ok = gpu_read(buffer, &word, sizeof word);
    gpu->in_callback = was_in_callback;
    gpu_free_pipeline(pipeline);
    gpu_free_buffer(buffer);
    return ok ? word : 0;
}

uint32_t gpu_subgroup_size(gpu_context *gpu) {
    if (gpu_is_ok(gpu) && !gpu->subgroups_probed) {
        gpu->subgroups_probed = true;
        const gpu_features *features = &gpu->features;
        if (features->size_control.computeFullSubgroups && gpu->info.max_subgroup_size > 0 &&
            features->subgroups.subgroupSize >= 4) {
            // Some drivers run narrower subgroups than they report, so count those of one
            // workgroup.
            gpu->subgroup_size = features->subgroups.subgroupSize;
            const uint32_t subgroup_count = run_probe(gpu, &subgroup_probe_shader, 0);
            if (subgroup_count * gpu->subgroup_size != subgroup_probe_shader.workgroup_size[0]) {
                gpu->subgroup_size = 0;
            }
        }
    }
    return gpu_is_ok(gpu) ? gpu->subgroup_size : 0;
}

uint32_t gpu_get_loop_limit(gpu_context *gpu) {
    constexpr uint32_t REQUESTED_ITERATIONS = 70'000; // the known limit is 65,535
    if (gpu_is_ok(gpu) && !gpu->loops_probed) {
        gpu->loops_probed = true;
        const uint32_t iteration_count = run_probe(gpu, &loop_probe_shader, REQUESTED_ITERATIONS);
        if (gpu_is_ok(gpu) && iteration_count < REQUESTED_ITERATIONS &&
            gpu_create_loop_status(gpu)) {
            gpu->loop_limit = iteration_count;
        }
    }
    return gpu_is_ok(gpu) ? gpu->loop_limit : 0;
}
