// The Vulkan objects of a pipeline: its layout from reflection, and its compiled shader.
#include "internal.h"

#include <stdlib.h>

static void destroy_handles(VkDevice device, const gpu_pipeline_handles *handles) {
    vkDestroyPipeline(device, handles->pipeline, nullptr);
    vkDestroyPipelineLayout(device, handles->layout, nullptr);
    vkDestroyDescriptorSetLayout(device, handles->set_layout, nullptr);
}

static void destroy_pipeline(gpu_object *object) {
    destroy_handles(object->gpu->info.device, &((gpu_pipeline *)object)->handles);
    destroy_handles(object->gpu->info.device, &((gpu_pipeline *)object)->unchecked);
}

static bool create_layout(gpu_context *gpu, const gpu_specialization *specialization,
                          bool check_loops, gpu_pipeline_handles *handles) {
    const gpu_shader *shader = specialization->shader;
    VkDescriptorSetLayoutBinding bindings[GPU_MAX_RESOURCES + 1];
    VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .pBindings = bindings};
    for (uint32_t i = 0; i < shader->resource_count; i++) {
        const gpu_resource *resource = &shader->resources[i];
        if (resource->kind != GPU_ADDRESS) {
            bindings[set.bindingCount++] = (VkDescriptorSetLayoutBinding){
                resource->slot, gpu_get_descriptor_type(resource->kind), 1,
                VK_SHADER_STAGE_COMPUTE_BIT};
        }
    }
    if (check_loops) {
        bindings[set.bindingCount++] = (VkDescriptorSetLayoutBinding){
            specialization->analysis.unused_binding, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, 1,
            VK_SHADER_STAGE_COMPUTE_BIT};
    }
    const VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &handles->set_layout,
        .pushConstantRangeCount = shader->push_size > 0,
        .pPushConstantRanges =
            &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, shader->push_size},
    };
    return VK_CREATE(gpu, vkCreateDescriptorSetLayout, &set, &handles->set_layout) &&
           VK_CREATE(gpu, vkCreatePipelineLayout, &layout, &handles->layout);
}

static bool compile_module(gpu_context *gpu, const gpu_specialization *specialization,
                           const VkShaderModuleCreateInfo *module, gpu_pipeline_handles *handles) {
    const uint32_t constant_count = specialization->constant_count;
    const VkSpecializationInfo constants = {constant_count, specialization->entries,
                                            constant_count * sizeof(uint32_t),
                                            specialization->values};
    VkComputePipelineCreateInfo create = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .pName = "main",
                  .pSpecializationInfo = constant_count ? &constants : nullptr},
        .layout = handles->layout,
    };
    const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo required_size = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
        .requiredSubgroupSize = specialization->subgroup_size,
    };
    if (specialization->shader->fixed_subgroups) {
        create.stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
    }
    create.stage.pNext = gpu_requires_subgroup_size(gpu, specialization) ? &required_size : nullptr;
    // An adopted device may have been created without robustBufferAccess, so this states both
    // cases.
    const VkPipelineRobustnessBufferBehaviorEXT behavior =
        specialization->disable_robust_access
            ? VK_PIPELINE_ROBUSTNESS_BUFFER_BEHAVIOR_DISABLED_EXT
            : VK_PIPELINE_ROBUSTNESS_BUFFER_BEHAVIOR_ROBUST_BUFFER_ACCESS_EXT;
    const VkPipelineRobustnessCreateInfoEXT robustness = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_ROBUSTNESS_CREATE_INFO_EXT,
        .storageBuffers = behavior,
        .uniformBuffers = behavior,
    };
    if (gpu->features.robustness.pipelineRobustness) {
        create.pNext = &robustness;
    }
    if (gpu->features.statistics.pipelineExecutableInfo) {
        create.flags = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    }
    VkDevice device = gpu->info.device;
    const bool ok = VK_CREATE(gpu, vkCreateShaderModule, module, &create.stage.module) &&
                    VK_CALL(gpu, vkCreateComputePipelines, device, VK_NULL_HANDLE, 1, &create,
                            nullptr, &handles->pipeline);
    vkDestroyShaderModule(device, create.stage.module, nullptr);
    return ok;
}

// A `loop_check_tag` of 0 compiles the shader as it is.
static bool create_handles(gpu_context *gpu, const gpu_specialization *specialization,
                           uint32_t loop_check_tag, gpu_pipeline_handles *handles) {
    const gpu_shader *shader = specialization->shader;
    VkShaderModuleCreateInfo module = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = shader->code_size,
                                       .pCode = shader->code};
    uint32_t *checked_code = nullptr;
    if (loop_check_tag) {
        module.pCode = checked_code = gpu_add_loop_check(
            shader, specialization->analysis.unused_binding, loop_check_tag, &module.codeSize);
    }
    const bool ok =
        (module.pCode || gpu_check_result(gpu, VK_ERROR_OUT_OF_HOST_MEMORY, "malloc")) &&
        create_layout(gpu, specialization, loop_check_tag, handles) &&
        compile_module(gpu, specialization, &module, handles);
    free(checked_code);
    return ok;
}

// FNV-1a, never 0. The tag is part of the code, so a counter would defeat the driver's shader
// cache.
static uint32_t hash_name(const char *name) {
    uint32_t hash = 2166136261;
    for (; *name; name++) {
        hash = (hash ^ (uint8_t)*name) * 16777619;
    }
    return hash | 1;
}

gpu_pipeline *gpu_create_pipeline(gpu_context *gpu, const gpu_specialization *specialization,
                                  bool check_loops) {
    gpu_pipeline *pipeline = (gpu_pipeline *)gpu_allocate_object(
        gpu, sizeof *pipeline, destroy_pipeline, "pipeline", specialization->shader->name);
    if (!pipeline) {
        return nullptr;
    }
    pipeline->specialization = *specialization;
    pipeline->object.loop_check_tag = check_loops ? hash_name(pipeline->object.name) : 0;
    if (!create_handles(gpu, specialization, pipeline->object.loop_check_tag, &pipeline->handles)) {
        return nullptr;
    }
    gpu_set_name(&pipeline->object, VK_OBJECT_TYPE_PIPELINE, (uint64_t)pipeline->handles.pipeline);
    const uint32_t *size = specialization->workgroup_size;
    gpu_trace(gpu, "pipeline %s: workgroup %ux%ux%u", pipeline->object.name, size[0], size[1],
              size[2]);
    gpu_read_statistics(pipeline);
    gpu_trace(gpu, "\n");
    return pipeline;
}

void gpu_free_pipeline(gpu_pipeline *pipeline) {
    gpu_free_object((gpu_object *)pipeline);
}

// A program that binds its own descriptor set cannot provide the loop check's binding.
static gpu_pipeline_handles get_raw_handles(const gpu_pipeline *pipeline) {
    if (!pipeline || !pipeline->object.loop_check_tag) {
        return pipeline ? pipeline->handles : (gpu_pipeline_handles){};
    }
    if (!pipeline->unchecked.pipeline && gpu_is_ok(pipeline->object.gpu)) {
        create_handles(pipeline->object.gpu, &pipeline->specialization, 0,
                       &((gpu_pipeline *)pipeline)->unchecked);
    }
    return pipeline->unchecked;
}

VkPipeline gpu_pipeline_handle(const gpu_pipeline *pipeline) {
    return get_raw_handles(pipeline).pipeline;
}

VkPipelineLayout gpu_pipeline_layout(const gpu_pipeline *pipeline) {
    return get_raw_handles(pipeline).layout;
}
