// Making a pipeline: whether the device can run the shader, and which build of it to use.
#include "internal.h"

static bool validate_shader(gpu_context *gpu, const gpu_shader *shader, const char *call,
                            const char *parameter) {
    if (!shader) {
        gpu_require_pointer(gpu, shader, call, parameter);
    } else if (!shader->code || shader->code_size <= HEADER_WORD_COUNT * sizeof(uint32_t) ||
               shader->code[0] != SPIRV_MAGIC) {
        gpu_fail(gpu, GPU_FAILED, "%s: the code of %s is not SPIR-V.", call, parameter);
    }
    return shader && gpu_is_ok(gpu);
}

const char *gpu_missing(gpu_context *gpu, const gpu_shader *shader) {
    if (!validate_shader(gpu, shader, "gpu_missing", "shader")) {
        return nullptr; // an error has been reported
    }
    const char *name = gpu_find_missing_feature(gpu, shader);
    return !name && shader->fixed_subgroups && gpu_subgroup_size(gpu) == 0 ? "a fixed subgroup size"
                                                                           : name;
}

const gpu_shader *gpu_best_build(gpu_context *gpu, const gpu_shader builds[GPU_SUBGROUP_BUILDS]) {
    if (!gpu_require_pointer(gpu, builds, "gpu_best_build", "builds")) {
        return nullptr;
    }
    gpu_subgroup_build build = 0;
    while (build < GPU_SUBGROUP_SHARED && gpu_missing(gpu, &builds[build])) {
        build++;
    }
    // After an error the subgroup size is 0, which only the shared build supports.
    return &builds[gpu_is_ok(gpu) ? build : GPU_SUBGROUP_SHARED];
}

uint32_t gpu_fit_workgroup(const gpu_context *gpu, uint32_t requested) {
    const VkPhysicalDeviceLimits *limits = &gpu_get_info(gpu)->properties.limits;
    while (requested > 128 && (requested > limits->maxComputeWorkGroupInvocations ||
                               requested > limits->maxComputeWorkGroupSize[0])) {
        requested /= 2;
    }
    return requested;
}

static bool validate_subgroup_size(gpu_context *gpu, uint32_t size) {
    const uint32_t min = gpu->info.min_subgroup_size, max = gpu->info.max_subgroup_size;
    if (size & (size - 1)) {
        return gpu_fail(gpu, GPU_FAILED,
                        "gpu_make_pipeline: .subgroup_size (%u) is not a power of two.", size);
    }
    return size == 0 || (size >= min && size <= max) ||
           gpu_fail(
               gpu, GPU_UNSUPPORTED,
               "gpu_make_pipeline: .subgroup_size (%u) is outside this device's range, %u to %u.",
               size, min, max);
}

static bool specialize_and_validate(gpu_context *gpu, const gpu_pipeline_desc *desc,
                                    gpu_specialization *specialization) {
    if (!gpu_require_no_recording(gpu, "making an object") ||
        !validate_shader(gpu, desc ? desc->shader : nullptr, "gpu_make_pipeline", ".shader") ||
        !validate_subgroup_size(gpu, desc->subgroup_size)) {
        return false;
    }
    const char *missing = gpu_missing(gpu, desc->shader);
    if (missing) {
        return gpu_fail(
            gpu, GPU_UNSUPPORTED,
            "gpu_make_pipeline: %s needs %s, which %s lacks, or which was not enabled for it.",
            desc->shader->name, missing, gpu->info.properties.deviceName);
    }
    gpu_specialize(desc, gpu->subgroup_size, specialization);
    if (specialization->analysis.has_loop) {
        gpu_get_loop_limit(gpu);
    }
    return gpu_is_ok(gpu) && gpu_validate_specialization(gpu, specialization);
}

bool gpu_validate_pipeline_desc(gpu_context *gpu, const gpu_pipeline_desc *desc) {
    gpu_specialization specialization;
    return specialize_and_validate(gpu, desc, &specialization);
}

gpu_pipeline *gpu_make_pipeline(gpu_context *gpu, const gpu_pipeline_desc *desc) {
    gpu_specialization specialization = {};
    if (!specialize_and_validate(gpu, desc, &specialization)) {
        return nullptr;
    }
    return gpu_create_pipeline(gpu, &specialization,
                               gpu->loop_limit && specialization.analysis.has_loop);
}

uint64_t gpu_get_shared_memory_size(const gpu_pipeline_desc *desc) {
    gpu_specialization specialization = {};
    if (desc && desc->shader) {
        gpu_specialize(desc, 0, &specialization);
    }
    return specialization.analysis.shared_size;
}
