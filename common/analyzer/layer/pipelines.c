// Replaces the shader and the layout of each compute pipeline by instrumented ones.
#include "layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct module_state {
    size_t code_size;
    uint32_t code[];
} module_state;

VKAPI_ATTR VkResult VKAPI_CALL intercept_CreateShaderModule(VkDevice handle,
                                                            const VkShaderModuleCreateInfo *info,
                                                            const VkAllocationCallbacks *allocator,
                                                            VkShaderModule *module) {
    device_state *device = get_device(handle);
    const VkResult result = device->CreateShaderModule(handle, info, allocator, module);
    if (result == VK_SUCCESS) {
        module_state *state = allocate_zeroed(1, sizeof *state + info->codeSize);
        state->code_size = info->codeSize;
        memcpy(state->code, info->pCode, info->codeSize);
        store_state(device, &device->modules, KEY(*module), state);
    }
    return result;
}

VKAPI_ATTR void VKAPI_CALL intercept_DestroyShaderModule(VkDevice handle, VkShaderModule module,
                                                         const VkAllocationCallbacks *allocator) {
    device_state *device = get_device(handle);
    free(take_state(device, &device->modules, KEY(module)));
    device->DestroyShaderModule(handle, module, allocator);
}

// ---- Layouts ----

// Copies the slots of the layout's sets, and returns the number of storage buffers among them.
static uint32_t copy_set_layouts(VkDevice handle, const VkPipelineLayoutCreateInfo *info,
                                 layout_state *layout) {
    device_state *device = lock_device(handle);
    uint32_t storage_count = 0;
    for (uint32_t i = 0; i < info->setLayoutCount; i++) {
        copy_slots(&layout->sets[i],
                   map_get(&device->set_layouts, KEY(info->pSetLayouts[i])).pointer);
        layout->set_hashes[i] =
            map_get(&device->set_layout_hashes, KEY(info->pSetLayouts[i])).number;
        for (size_t j = 0; j < layout->sets[i].count; j++) {
            const VkDescriptorType type = layout->sets[i].items[j].type;
            storage_count += type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER ||
                             type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
        }
    }
    unlock_device(device);
    return storage_count;
}

// The extended layout is compatible with the program's for all of the program's sets.
static layout_state *extend_layout(const device_state *device,
                                   const VkPipelineLayoutCreateInfo *info) {
    const device_log *log = &device->log;
    layout_state *layout = allocate_zeroed(1, sizeof *layout);
    *layout = (layout_state){.set_count = info->setLayoutCount, .reference_count = 1};
    if (info->setLayoutCount > log->set_index || info->flags ||
        copy_set_layouts(device->handle, info, layout) + 2 >
            device->limits.maxPerStageDescriptorStorageBuffers) {
        return layout;
    }
    VkDescriptorSetLayout set_layouts[MAX_SETS];
    for (uint32_t i = 0; i < log->set_index; i++) {
        set_layouts[i] = i < info->setLayoutCount ? info->pSetLayouts[i] : log->empty_layout;
    }
    set_layouts[log->set_index] = log->set_layout;
    VkPipelineLayoutCreateInfo extended = *info;
    extended.setLayoutCount = log->set_index + 1;
    extended.pSetLayouts = set_layouts;
    if (device->CreatePipelineLayout(device->handle, &extended, nullptr, &layout->extended) !=
        VK_SUCCESS) {
        layout->extended = VK_NULL_HANDLE;
    }
    return layout;
}

static void release_layout(const device_state *device, layout_state *layout) {
    if (layout && --layout->reference_count == 0) {
        device->DestroyPipelineLayout(device->handle, layout->extended, nullptr);
        for (uint32_t i = 0; i < MAX_SETS; i++) {
            free(layout->sets[i].items);
        }
        free(layout);
    }
}

VKAPI_ATTR VkResult VKAPI_CALL
intercept_CreatePipelineLayout(VkDevice handle, const VkPipelineLayoutCreateInfo *info,
                               const VkAllocationCallbacks *allocator, VkPipelineLayout *layout) {
    device_state *device = get_device(handle);
    const VkResult result = device->CreatePipelineLayout(handle, info, allocator, layout);
    if (result == VK_SUCCESS) {
        store_state(device, &device->layouts, KEY(*layout), extend_layout(device, info));
    }
    return result;
}

VKAPI_ATTR void VKAPI_CALL intercept_DestroyPipelineLayout(VkDevice handle, VkPipelineLayout layout,
                                                           const VkAllocationCallbacks *allocator) {
    device_state *device = get_device(handle);
    release_layout(device, take_state(device, &device->layouts, KEY(layout)));
    device->DestroyPipelineLayout(handle, layout, allocator);
}

// ---- Pipelines ----

static bool has_robust_access(const device_state *device, const VkComputePipelineCreateInfo *info) {
    constexpr VkStructureType type = VK_STRUCTURE_TYPE_PIPELINE_ROBUSTNESS_CREATE_INFO_EXT;
    const VkPipelineRobustnessCreateInfoEXT *robustness = find_in_chain(info->stage.pNext, type);
    robustness = robustness ? robustness : find_in_chain(info->pNext, type);
    return device->has_robust_access &&
           (!robustness ||
            robustness->storageBuffers != VK_PIPELINE_ROBUSTNESS_BUFFER_BEHAVIOR_DISABLED_EXT);
}

static bool uses_addresses(const instrumented_shader *shader) {
    for (size_t i = 0; i < shader->sites.count; i++) {
        if (shader->sites.items[i].space == SPACE_ADDRESS) {
            return true;
        }
    }
    return false;
}

// Sets `state->shader`. Returns nullptr, or the reason why the pipeline must run unmodified.
static const char *instrument_stage(const device_state *device,
                                    const VkComputePipelineCreateInfo *info,
                                    const module_state *module, pipeline_state *state) {
    const VkShaderModuleCreateInfo *inline_module =
        find_in_chain(info->stage.pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    if ((!module && !inline_module) || info->flags & VK_PIPELINE_CREATE_DESCRIPTOR_BUFFER_BIT_EXT) {
        return "a pipeline uses descriptor buffers, or a module identifier";
    }
    if (!state->layout || !state->layout->extended) {
        return "a pipeline's layout leaves no descriptor set and two storage buffers for the log";
    }
    const instrument_desc desc = {.code = module ? module->code : inline_module->pCode,
                                  .code_size = module ? module->code_size : inline_module->codeSize,
                                  .entry_point = info->stage.pName,
                                  .constants = info->stage.pSpecializationInfo,
                                  .mode = device->mode,
                                  .has_robust_access = has_robust_access(device, info),
                                  .set = device->log.set_index,
                                  .record_capacity = RECORD_CAPACITY};
    instrumented_shader *shader = state->shader = instrument_shader(&desc);
    if (!shader) {
        return "a shader has too many accesses, or too large a workgroup";
    }
    if (shader->files.count == 0) { // reports must not merge two shaders that have no file name
        snprintf(shader->name, sizeof shader->name, "shader-%08x",
                 (uint32_t)(hash_bytes(0, desc.code, desc.code_size) >> 24));
    }
    return uses_addresses(shader) && !device->has_addresses
               ? "a shader uses device addresses, and bufferDeviceAddress is not enabled"
               : nullptr;
}

static VkResult create_instrumented_pipeline(const device_state *device,
                                             const pipeline_state *state, VkPipelineCache cache,
                                             VkComputePipelineCreateInfo info,
                                             const VkAllocationCallbacks *allocator,
                                             VkPipeline *pipeline) {
    const VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                             .codeSize = state->shader->code_size,
                                             .pCode = state->shader->code};
    info.layout = state->layout->extended;
    VkResult result =
        device->CreateShaderModule(device->handle, &module, nullptr, &info.stage.module);
    if (result == VK_SUCCESS) {
        result =
            device->CreateComputePipelines(device->handle, cache, 1, &info, allocator, pipeline);
        device->DestroyShaderModule(device->handle, info.stage.module, nullptr);
    }
    return result;
}

static void free_pipeline_state(const device_state *device, pipeline_state *state) {
    if (state) {
        release_layout(device, state->layout);
        free_instrumented_shader(state->shader);
        free(state);
    }
}

static VkResult create_pipeline(VkDevice handle, VkPipelineCache cache,
                                VkComputePipelineCreateInfo info,
                                const VkAllocationCallbacks *allocator, VkPipeline *pipeline) {
    // A derivative's base may be an index into the program's array.
    info.flags &= ~(VkPipelineCreateFlags)VK_PIPELINE_CREATE_DERIVATIVE_BIT;
    pipeline_state *state = allocate_zeroed(1, sizeof *state);
    device_state *device = lock_device(handle);
    const module_state *module = map_get(&device->modules, KEY(info.stage.module)).pointer;
    state->layout = map_get(&device->layouts, KEY(info.layout)).pointer;
    unlock_device(device);
    if (state->layout) {
        state->layout->reference_count++;
    }
    state->unchecked_reason = instrument_stage(device, &info, module, state);
    VkResult result = VK_ERROR_UNKNOWN;
    if (!state->unchecked_reason) {
        result = create_instrumented_pipeline(device, state, cache, info, allocator, pipeline);
        state->unchecked_reason =
            result < 0 ? "the driver rejected an instrumented shader" : nullptr;
    }
    if (state->unchecked_reason) {
        free_instrumented_shader(state->shader);
        state->shader = nullptr;
        result = device->CreateComputePipelines(handle, cache, 1, &info, allocator, pipeline);
    }
    if (result == VK_SUCCESS) {
        store_state(device, &device->pipelines, KEY(*pipeline), state);
    } else {
        free_pipeline_state(device, state);
    }
    return result;
}

VKAPI_ATTR VkResult VKAPI_CALL
intercept_CreateComputePipelines(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                 const VkComputePipelineCreateInfo *infos,
                                 const VkAllocationCallbacks *allocator, VkPipeline *pipelines) {
    VkResult first_failure = VK_SUCCESS;
    for (uint32_t i = 0; i < count; i++) {
        const VkResult result = create_pipeline(handle, cache, infos[i], allocator, &pipelines[i]);
        first_failure = first_failure == VK_SUCCESS ? result : first_failure;
    }
    return first_failure;
}

VKAPI_ATTR void VKAPI_CALL intercept_DestroyPipeline(VkDevice handle, VkPipeline pipeline,
                                                     const VkAllocationCallbacks *allocator) {
    device_state *device = get_device(handle);
    pipeline_state *state = take_state(device, &device->pipelines, KEY(pipeline));
    device->DestroyPipeline(handle, pipeline, allocator);
    free_pipeline_state(device, state);
}

void free_pipeline_states(device_state *device) {
    for (size_t i = 0; i < device->pipelines.capacity; i++) {
        free_pipeline_state(device, device->pipelines.entries[i].value.pointer);
    }
    for (size_t i = 0; i < device->layouts.capacity; i++) {
        release_layout(device, device->layouts.entries[i].value.pointer);
    }
    free(device->pipelines.entries);
    free(device->layouts.entries);
    free_map(&device->modules, free);
}
