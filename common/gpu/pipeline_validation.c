// Specializes a shader, and checks the result against the device. A driver may crash on a shader
// that exceeds its limits, so it never receives one.
#include "internal.h"

// A constant that is set twice takes the later value.
static void set_constant(gpu_specialization *result, uint32_t id, uint32_t bits) {
    uint32_t i = 0;
    while (i < result->constant_count && result->entries[i].constantID != id) {
        i++;
    }
    result->constant_count += i == result->constant_count;
    result->entries[i] = (VkSpecializationMapEntry){id, i * (uint32_t)sizeof bits, sizeof bits};
    result->values[i] = bits;
    for (int axis = 0; axis < 3; axis++) {
        if (result->shader->workgroup_size_ids[axis] == (int32_t)id) {
            result->workgroup_size[axis] = bits;
        }
    }
}

// `subgroup_size` applies to a shader with fixed subgroups, unless `desc` has its own. If both are
// 0, that constant keeps its default.
void gpu_specialize(const gpu_pipeline_desc *desc, uint32_t subgroup_size,
                    gpu_specialization *result) {
    const uint32_t *size = desc->shader->workgroup_size;
    *result = (gpu_specialization){.shader = desc->shader,
                                   .workgroup_size = {size[0], size[1], size[2]},
                                   .disable_robust_access = desc->disable_robust_access};
    for (int i = 0; i < GPU_MAX_CONSTANTS; i++) {
        if (desc->constants[i].set) {
            set_constant(result, desc->constants[i].id, desc->constants[i].bits);
        }
    }
    const uint32_t default_size = desc->shader->fixed_subgroups ? subgroup_size : 0;
    result->subgroup_size = desc->subgroup_size ? desc->subgroup_size : default_size;
    if (desc->shader->fixed_subgroups && result->subgroup_size) {
        set_constant(result, GPU_SUBGROUP_SIZE_ID, result->subgroup_size);
    }
    result->analysis = gpu_analyze_spirv(
        desc->shader,
        &(VkSpecializationInfo){result->constant_count, result->entries, .pData = result->values});
}

// A device that has several subgroup sizes must be told which one to use.
bool gpu_requires_subgroup_size(const gpu_context *gpu, const gpu_specialization *specialization) {
    return specialization->subgroup_size &&
           gpu->info.min_subgroup_size < gpu->info.max_subgroup_size;
}

static bool validate_limits(gpu_context *gpu, const gpu_specialization *specialization) {
    const VkPhysicalDeviceLimits *limits = &gpu->info.properties.limits;
    const gpu_shader *shader = specialization->shader;
    const uint32_t *size = specialization->workgroup_size;
    const uint64_t invocation_count = (uint64_t)size[0] * size[1] * size[2];
    uint64_t counts[GPU_ADDRESS + 1] = {};
    for (uint32_t i = 0; i < shader->resource_count && i < GPU_MAX_RESOURCES; i++) {
        counts[shader->resources[i].kind]++;
    }
    const struct {
        uint64_t actual;
        uint32_t limit;
        const char *unit;
    } rules[] = {
        {invocation_count, limits->maxComputeWorkGroupInvocations, "invocations in a workgroup"},
        {gpu_requires_subgroup_size(gpu, specialization)
             ? (invocation_count - 1) / specialization->subgroup_size + 1
             : 0,
         gpu->features.subgroup_sizes.maxComputeWorkgroupSubgroups, "subgroups in a workgroup"},
        {size[0], limits->maxComputeWorkGroupSize[0], "invocations in x"},
        {size[1], limits->maxComputeWorkGroupSize[1], "invocations in y"},
        {size[2], limits->maxComputeWorkGroupSize[2], "invocations in z"},
        {specialization->analysis.shared_size, limits->maxComputeSharedMemorySize,
         "bytes of shared memory"},
        {shader->push_size, limits->maxPushConstantsSize, "bytes of push constants"},
        {shader->push_size, GPU_MAX_PUSH_SIZE, "bytes of push constants"},
        {shader->resource_count, GPU_MAX_RESOURCES, "resources"},
        {counts[GPU_STORAGE_BUFFER], limits->maxPerStageDescriptorStorageBuffers,
         "storage buffers"},
        {counts[GPU_UNIFORM_BUFFER], limits->maxPerStageDescriptorUniformBuffers,
         "uniform buffers"},
        {counts[GPU_STORAGE_IMAGE], limits->maxPerStageDescriptorStorageImages, "storage images"},
        {counts[GPU_TEXTURE] + counts[GPU_SAMPLED_IMAGE],
         limits->maxPerStageDescriptorSampledImages, "sampled images"},
        {counts[GPU_TEXTURE] + counts[GPU_SAMPLER], limits->maxPerStageDescriptorSamplers,
         "samplers"},
        {counts[GPU_STORAGE_IMAGE] + (gpu->loop_limit && specialization->analysis.has_loop),
         limits->maxPerStageDescriptorStorageImages, "storage images, with one for the loop check"},
    };
    for (uint32_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].actual > rules[i].limit) {
            return gpu_fail(gpu, GPU_UNSUPPORTED,
                            "gpu_make_pipeline: %s has %" PRIu64 " %s, and the limit here is %u.",
                            shader->name, rules[i].actual, rules[i].unit, rules[i].limit);
        }
    }
    return true;
}

// The device must have the shader's features: see gpu_missing().
bool gpu_validate_specialization(gpu_context *gpu, const gpu_specialization *specialization) {
    const gpu_shader *shader = specialization->shader;
    const uint32_t *size = specialization->workgroup_size;
    if (size[0] == 0 || size[1] == 0 || size[2] == 0) {
        return gpu_fail(gpu, GPU_FAILED,
                        "gpu_make_pipeline: %s has a workgroup of %ux%ux%u. It must not be empty.",
                        shader->name, size[0], size[1], size[2]);
    }
    if (shader->fixed_subgroups && size[0] % specialization->subgroup_size != 0) {
        return gpu_fail(gpu, GPU_FAILED,
                        "gpu_make_pipeline: %s has a workgroup of %ux%ux%u. Its width must be a "
                        "multiple of %u, the subgroup size.",
                        shader->name, size[0], size[1], size[2], specialization->subgroup_size);
    }
    if (specialization->analysis.error[0]) {
        return gpu_fail(gpu, GPU_FAILED, "gpu_make_pipeline: in %s, %s.", shader->name,
                        specialization->analysis.error);
    }
    return validate_limits(gpu, specialization);
}
