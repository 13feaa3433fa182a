// Checks a specialized shader against the limits on workgroup size and shared memory.
#include "layer.h"

#include <stdlib.h>
#include <string.h>

VkResult strict_CreateShaderModule(VkDevice device, const VkShaderModuleCreateInfo *info,
                                   const VkAllocationCallbacks *callbacks, VkShaderModule *module) {
    CREATE_OR_RETURN(ShaderModule, device, info, callbacks, module);
    object *created = find_object(ID(*module), "ShaderModule");
    created->size = info->codeSize;
    created->host_copy = malloc(info->codeSize);
    if (!created->host_copy) {
        report_violation("out of memory");
    }
    memcpy(created->host_copy, info->pCode, info->codeSize);
    return VK_SUCCESS;
}

static void check_stage(const VkPipelineShaderStageCreateInfo *stage) {
    const VkPhysicalDeviceLimits *limits = &current_device.limits;
    const object *module = find_object(ID(stage->module), "ShaderModule");
    const shader_requirements requirements = measure_shader(
        (const uint32_t *)module->host_copy, module->size, stage->pSpecializationInfo);
    const uint64_t *size = requirements.workgroup_size;
    for (int axis = 0; axis < 3; axis++) {
        check_limit(size[axis], limits->maxComputeWorkGroupSize[axis], "invocations along an axis");
    }
    check_limit(size[0] * size[1] * size[2], limits->maxComputeWorkGroupInvocations,
                "invocations in a workgroup");
    check_limit(requirements.shared_bytes, limits->maxComputeSharedMemorySize,
                "bytes of shared memory");
}

VkResult strict_CreateComputePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                       const VkComputePipelineCreateInfo *infos,
                                       const VkAllocationCallbacks *callbacks,
                                       VkPipeline *pipelines) {
    for (uint32_t i = 0; i < count; i++) {
        pipelines[i] = VK_NULL_HANDLE; // the specified output of this call on failure
        check_stage(&infos[i].stage);
    }
    MAY_FAIL(vkCreateComputePipelines);
    const VkResult result =
        next.CreateComputePipelines(device, cache, count, infos, callbacks, pipelines);
    for (uint32_t i = 0; i < count; i++) {
        if (pipelines[i]) {
            track_object(device, ID(pipelines[i]), "Pipeline");
        }
    }
    return result;
}
