// Dispatches: arguments become descriptors and push constants, and invocations become workgroups.
#include "internal.h"

#include <string.h>

// Everything that one dispatch passes to its shader.
typedef struct bindings {
    VkWriteDescriptorSet writes[GPU_MAX_RESOURCES + 1]; // and the loop status
    VkDescriptorBufferInfo buffers[GPU_MAX_RESOURCES];
    VkDescriptorImageInfo images[GPU_MAX_RESOURCES];
    uint32_t write_count;
    gpu_use uses[GPU_MAX_RESOURCES + GPU_MAX_REACHABLE + 1];
    uint32_t use_count;
    bool reaches_any_buffer; // through pointers whose targets the program did not list
    uint8_t push[GPU_MAX_PUSH_SIZE];
} bindings;

static gpu_argument find_argument(const gpu_dispatch_desc *desc, const char *name) {
    for (uint32_t i = 0; i < desc->argument_count; i++) {
        if (strcmp(desc->arguments[i].name, name) == 0) {
            return desc->arguments[i];
        }
    }
    return (gpu_argument){};
}

static bool require_argument(const gpu_pipeline *pipeline, const gpu_object *object,
                             const char *name) {
    gpu_context *gpu = pipeline->object.gpu;
    if (object && object->gpu == gpu) {
        return true;
    }
    gpu_fail(gpu, GPU_FAILED, "dispatch of %s: .%s %s.", pipeline->object.name, name,
             object ? "belongs to another context" : "must be set, since the shader uses it");
    return false;
}

static bool add_use(const gpu_pipeline *pipeline, gpu_use use, const char *name, bindings *bound) {
    bound->uses[bound->use_count++] = use;
    return require_argument(pipeline, use.object, name);
}

static bool validate_buffer(const gpu_pipeline *pipeline, const gpu_resource *resource,
                            const gpu_buffer *buffer) {
    gpu_context *gpu = pipeline->object.gpu;
    const VkPhysicalDeviceLimits *limits = &gpu->info.properties.limits;
    const bool uniform = resource->kind == GPU_UNIFORM_BUFFER;
    const uint32_t limit = uniform ? limits->maxUniformBufferRange : limits->maxStorageBufferRange;
    if (!(resource->kind == GPU_ADDRESS ? REQUIRE_USAGE(buffer, SHADER_DEVICE_ADDRESS)
          : uniform                     ? REQUIRE_USAGE(buffer, UNIFORM_BUFFER)
                                        : REQUIRE_USAGE(buffer, STORAGE_BUFFER))) {
        return false;
    }
    const gpu_specialization *specialization = &pipeline->specialization;
    const uint64_t min_size =
        resource->min_size +
        specialization->analysis.buffer_growth[resource - specialization->shader->resources];
    if (buffer->size < min_size) {
        return gpu_fail(gpu, GPU_FAILED,
                        "dispatch of %s: .%s has %" PRIu64
                        " bytes, and the shader declares %" PRIu64 ".",
                        pipeline->object.name, resource->name, buffer->size, min_size);
    }
    return resource->kind == GPU_ADDRESS || buffer->size <= limit - limit % 4 ||
           gpu_fail(gpu, GPU_UNSUPPORTED,
                    "dispatch of %s: .%s has %" PRIu64 " bytes, and the device binds at most %u "
                    "(max%sBufferRange). Use less data, or pass it by device address.",
                    pipeline->object.name, resource->name, buffer->size, limit,
                    uniform ? "Uniform" : "Storage");
}

static VkWriteDescriptorSet *add_write(bindings *bound, const gpu_resource *resource) {
    const uint32_t i = bound->write_count++;
    bound->writes[i] = (VkWriteDescriptorSet){
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstBinding = resource->slot,
        .descriptorCount = 1,
        .descriptorType = gpu_get_descriptor_type(resource->kind),
    };
    return &bound->writes[i];
}

static bool bind_buffer(const gpu_pipeline *pipeline, const gpu_resource *resource,
                        gpu_buffer *buffer, bindings *bound) {
    const gpu_use use = {(gpu_object *)buffer, STAGE_COMPUTE, resource->access};
    if (!add_use(pipeline, use, resource->name, bound) ||
        !validate_buffer(pipeline, resource, buffer)) {
        return false;
    }
    if (resource->kind == GPU_ADDRESS) {
        memcpy(bound->push + resource->slot, &buffer->address, sizeof buffer->address);
    } else {
        VkDescriptorBufferInfo *info = &bound->buffers[bound->write_count];
        *info = (VkDescriptorBufferInfo){buffer->handle, buffer->offset, buffer->range};
        add_write(bound, resource)->pBufferInfo = info;
    }
    return true;
}

static bool bind_image(const gpu_pipeline *pipeline, const gpu_resource *resource,
                       gpu_argument argument, bindings *bound) {
    VkDescriptorImageInfo *info = &bound->images[bound->write_count];
    *info = (VkDescriptorImageInfo){.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    add_write(bound, resource)->pImageInfo = info;
    if (resource->kind == GPU_TEXTURE || resource->kind == GPU_SAMPLER) {
        if (!require_argument(pipeline, (gpu_object *)argument.sampler, resource->name)) {
            return false;
        }
        info->sampler = argument.sampler->handle;
    }
    if (resource->kind == GPU_SAMPLER) {
        return true;
    }
    gpu_image *image = argument.image;
    const gpu_use use = {(gpu_object *)image, STAGE_COMPUTE, resource->access};
    if (!add_use(pipeline, use, resource->name, bound)) {
        return false;
    }
    info->imageView = image->view;
    if (info->sampler && argument.sampler->filter == VK_FILTER_LINEAR &&
        !image->supports_linear_filter) {
        return gpu_fail(pipeline->object.gpu, GPU_UNSUPPORTED,
                        "dispatch of %s: .%s has a linear filter, which the device does not "
                        "support for VkFormat %d.",
                        pipeline->object.name, resource->name, (int)image->format);
    }
    return !resource->format || resource->format == image->format ||
           gpu_fail(pipeline->object.gpu, GPU_FAILED,
                    "dispatch of %s: .%s has VkFormat %d, and the shader declares %d.",
                    pipeline->object.name, resource->name, (int)image->format,
                    (int)resource->format);
}

static bool bind_indirect(const gpu_pipeline *pipeline, const gpu_dispatch_desc *desc,
                          bindings *bound) {
    const uint64_t offset = desc->indirect_offset;
    const uint64_t size = desc->indirect->size;
    const gpu_use use = {&desc->indirect->object, STAGE_INDIRECT, GPU_READ};
    if (!add_use(pipeline, use, "indirect", bound) ||
        !REQUIRE_USAGE(desc->indirect, INDIRECT_BUFFER)) {
        return false;
    }
    return (offset % 4 == 0 && offset < size &&
            size - offset >= sizeof(VkDispatchIndirectCommand)) ||
           gpu_fail(pipeline->object.gpu, GPU_FAILED,
                    "dispatch of %s: the indirect offset %" PRIu64 " must be a multiple of 4 and "
                    "leave 12 of the buffer's %" PRIu64 " bytes.",
                    pipeline->object.name, offset, size);
}

static bool bind_all(const gpu_pipeline *pipeline, const gpu_dispatch_desc *desc, bindings *bound) {
    const gpu_shader *shader = pipeline->specialization.shader;
    if (desc->family && strcmp(desc->family, shader->family) != 0) {
        return gpu_fail(pipeline->object.gpu, GPU_FAILED,
                        "%s_dispatch was given a pipeline of %s. Call %s_dispatch for that one.",
                        desc->family, shader->name, shader->family);
    }
    if (desc->push) {
        memcpy(bound->push, desc->push, shader->push_size);
    } else {
        memset(bound->push, 0, shader->push_size);
    }
    for (uint32_t i = 0; i < shader->resource_count; i++) {
        const gpu_resource *resource = &shader->resources[i];
        const gpu_argument argument = find_argument(desc, resource->name);
        const bool is_buffer = resource->kind == GPU_STORAGE_BUFFER ||
                               resource->kind == GPU_UNIFORM_BUFFER ||
                               resource->kind == GPU_ADDRESS;
        if (!(is_buffer ? bind_buffer(pipeline, resource, argument.buffer, bound)
                        : bind_image(pipeline, resource, argument, bound))) {
            return false;
        }
    }
    if (pipeline->object.loop_check_tag) {
        const gpu_resource status = {.slot = pipeline->specialization.analysis.unused_binding};
        VkWriteDescriptorSet *write = add_write(bound, &status);
        write->descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
        write->pTexelBufferView = &pipeline->object.gpu->loop_status_view;
    }
    bound->reaches_any_buffer = pipeline->specialization.analysis.has_untracked_pointers;
    for (int i = 0; desc->reachable && i < GPU_MAX_REACHABLE; i++) {
        gpu_object *object = (gpu_object *)desc->reachable[i];
        if (object && !add_use(pipeline, (gpu_use){object, STAGE_COMPUTE, GPU_READ_WRITE},
                               "reachable", bound)) {
            return false;
        }
        bound->reaches_any_buffer = bound->reaches_any_buffer && !object;
    }
    if (desc->must_be_indirect && !desc->indirect) {
        return gpu_fail(pipeline->object.gpu, GPU_FAILED,
                        "indirect dispatch of %s: the buffer of workgroup counts must be set.",
                        shader->name);
    }
    return !desc->indirect || bind_indirect(pipeline, desc, bound);
}

static bool count_workgroups(const gpu_pipeline *pipeline, gpu_extent extent, uint32_t groups[3]) {
    gpu_context *gpu = pipeline->object.gpu;
    const uint32_t *limit = gpu->info.properties.limits.maxComputeWorkGroupCount;
    const uint64_t invocations[3] = {extent.x, extent.y ? extent.y : 1, extent.z ? extent.z : 1};
    uint64_t requested[3];
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t size = pipeline->specialization.workgroup_size[axis];
        requested[axis] = invocations[axis] / size + (invocations[axis] % size != 0);
    }
    // A row that is too long folds into several. index.glsl computes the linear index.
    if (pipeline->specialization.shader->folds && requested[0] > limit[0] && requested[1] == 1 &&
        requested[2] == 1) {
        requested[1] = (requested[0] - 1) / limit[0] + 1;
        requested[0] = (requested[0] - 1) / requested[1] + 1;
        const uint32_t width = pipeline->specialization.workgroup_size[0];
        if (requested[1] > (UINT64_C(1) << 32) / width / requested[0]) {
            return gpu_fail(gpu, GPU_UNSUPPORTED,
                            "dispatch of %s: %" PRIu64
                            " invocations, rounded up to whole rows of workgroups, exceed the "
                            "32-bit index of index.glsl. Split the dispatch.",
                            pipeline->object.name, extent.x);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        if (requested[axis] > limit[axis]) {
            return gpu_fail(gpu, GPU_UNSUPPORTED,
                            "dispatch of %s: %" PRIu64 " workgroups in %c, and the device allows "
                            "%u. A one-dimensional dispatch can be longer if the shader takes its "
                            "index from invocation_index() or workgroup_index() in index.glsl.",
                            pipeline->object.name, requested[axis], "xyz"[axis], limit[axis]);
        }
        groups[axis] = (uint32_t)requested[axis];
    }
    return true;
}

static bool record_bindings(const gpu_pipeline *pipeline, const gpu_batch *batch, bindings *bound) {
    gpu_context *gpu = pipeline->object.gpu;
    vkCmdBindPipeline(batch->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->handles.pipeline);
    if (pipeline->specialization.shader->push_size > 0) {
        vkCmdPushConstants(batch->commands, pipeline->handles.layout, VK_SHADER_STAGE_COMPUTE_BIT,
                           0, pipeline->specialization.shader->push_size, bound->push);
    }
    if (bound->write_count == 0) {
        return true;
    }
    const VkDescriptorSetAllocateInfo allocate = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = batch->descriptor_pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &pipeline->handles.set_layout,
    };
    VkDescriptorSet set;
    if (!VK_CALL(gpu, vkAllocateDescriptorSets, gpu->info.device, &allocate, &set)) {
        return false;
    }
    for (uint32_t i = 0; i < bound->write_count; i++) {
        bound->writes[i].dstSet = set;
    }
    vkUpdateDescriptorSets(gpu->info.device, bound->write_count, bound->writes, 0, nullptr);
    vkCmdBindDescriptorSets(batch->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                            pipeline->handles.layout, 0, 1, &set, 0, nullptr);
    return true;
}

// Validation messages and RenderDoc show the label.
static void record_dispatch(const gpu_pipeline *pipeline, VkCommandBuffer commands,
                            const gpu_dispatch_desc *desc, const uint32_t groups[3]) {
    const gpu_context *gpu = pipeline->object.gpu;
    const char *name = pipeline->object.name;
    const gpu_buffer *indirect = desc->indirect;
    if (gpu->begin_label) {
        gpu->begin_label(commands, &(VkDebugUtilsLabelEXT){VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                                           .pLabelName = name});
    }
    if (indirect) {
        gpu_trace(gpu, "dispatch %s: workgroups from %s\n", name, indirect->object.name);
        vkCmdDispatchIndirect(commands, indirect->handle, indirect->offset + desc->indirect_offset);
    } else {
        gpu_trace(gpu, "dispatch %s: %ux%ux%u workgroups\n", name, groups[0], groups[1], groups[2]);
        vkCmdDispatch(commands, groups[0], groups[1], groups[2]);
    }
    if (gpu->end_label) {
        gpu->end_label(commands);
    }
}

void gpu_dispatch(gpu_pipeline *pipeline, const gpu_dispatch_desc *desc) {
    if (!pipeline || !gpu_run_callbacks(pipeline->object.gpu, BEFORE_COMMAND) ||
        !gpu_require_pointer(pipeline->object.gpu, desc, "gpu_dispatch", "desc")) {
        return;
    }
    gpu_context *gpu = pipeline->object.gpu;
    bindings bound; // large, so only the counts are cleared
    bound.write_count = bound.use_count = 0;
    uint32_t groups[3] = {};
    if (!bind_all(pipeline, desc, &bound) ||
        !count_workgroups(pipeline, desc->invocations, groups) ||
        (!desc->indirect && groups[0] == 0)) {
        return;
    }
    const bool needs_full_barriers = bound.reaches_any_buffer && !gpu->manual_barriers;
    if (needs_full_barriers) {
        gpu_record_full_barrier(gpu, "the next dispatch follows pointers, and .reachable is empty");
    }
    const gpu_batch *batch = gpu_acquire_batch(gpu, bound.write_count, 0);
    if (!batch || !record_bindings(pipeline, batch, &bound)) {
        return;
    }
    gpu_synchronize(gpu, batch->commands, bound.uses, bound.use_count);
    record_dispatch(pipeline, batch->commands, desc, groups);
    if (needs_full_barriers) {
        gpu_record_full_barrier(gpu, "the last dispatch followed pointers");
    }
    if (pipeline->statistics.code_size >= gpu->largest_statistics.code_size) {
        gpu->largest_statistics = pipeline->statistics;
    }
}

gpu_extent gpu_workgroups(const gpu_pipeline *pipeline, uint32_t count) {
    return (gpu_extent){pipeline ? (uint64_t)count * pipeline->specialization.workgroup_size[0]
                                 : 0};
}
