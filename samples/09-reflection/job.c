#include "job.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// ---- Supported shaders ----

static bool contains_pointer(const reflect_type *type) {
    bool found = type->kind == REFLECT_POINTER ||
                 (type->kind == REFLECT_ARRAY && contains_pointer(type->element));
    for (uint32_t i = 0; i < type->member_count; i++) {
        found = found || contains_pointer(type->members[i].type);
    }
    return found;
}

// An address can be filled in only if it is a top-level push constant. Returns the name of the
// block or member that has any other, or nullptr.
static const char *find_unsupported_pointer(const reflection *shader) {
    for (uint32_t i = 0; i < shader->binding_count; i++) {
        const reflect_binding *binding = &shader->bindings[i];
        if (binding->used && binding->block && contains_pointer(binding->block)) {
            return binding->resource.name;
        }
    }
    bool has_push_pointer = false;
    for (uint32_t i = 0; shader->push && i < shader->push->member_count; i++) {
        const reflect_member *constant = &shader->push->members[i];
        const bool pointer = constant->type->kind == REFLECT_POINTER;
        const reflect_type *data_type = pointer ? constant->type->element : constant->type;
        if (!data_type || contains_pointer(data_type)) {
            return constant->name;
        }
        has_push_pointer = has_push_pointer || pointer;
    }
    return shader->follows_pointers && !has_push_pointer ? "the shader" : nullptr;
}

bool job_validate_shader(reflection *shader) {
    if (!reflect_for_helper(shader)) {
        return false;
    }
    for (uint32_t i = 0; i < shader->binding_count; i++) {
        const reflect_binding *binding = &shader->bindings[i];
        if (binding->used && !binding->block) {
            return reflect_fail(shader, "this program fills only buffers, and %s is not one (%s)",
                                binding->resource.name, binding->what);
        }
    }
    if (shader->shader.push_size > GPU_MAX_PUSH_SIZE) {
        return reflect_fail(shader, "it has %u bytes of push constants, and the helper takes %d",
                            shader->shader.push_size, GPU_MAX_PUSH_SIZE);
    }
    const char *holder = find_unsupported_pointer(shader);
    return !holder || reflect_fail(shader,
                                   "%s holds addresses, and this program fills in only those that "
                                   "are push constants and point to plain data",
                                   holder);
}

// ---- Memory ----

uint64_t job_get_max_size(const shader_job *job, const host_buffer *memory) {
    return sizeof(uint32_t) * (memory->is_by_address ? sample_get_memory_capacity(job->sample, 1)
                                                     : sample_get_binding_capacity(job->sample));
}

void job_reserve(shader_job *job, const member_view *view, uint64_t end) {
    host_buffer *memory = view->memory;
    if (end > JOB_MAX_BUFFER_SIZE) {
        sample_exit(job->sample, SAMPLE_BAD_INPUT,
                    "%s needs %" PRIu64 " bytes, and the limit is %d", view->name, end,
                    JOB_MAX_BUFFER_SIZE);
    }
    if (end > memory->size) {
        if (end > job_get_max_size(job, memory)) {
            sample_exit(job->sample, SAMPLE_UNSUPPORTED,
                        "%s needs %" PRIu64 " bytes, and the limit on this device is %" PRIu64,
                        view->name, end, job_get_max_size(job, memory));
        }
        uint8_t *bytes = sample_allocate(job->sample, end, 1);
        if (memory->bytes) {
            memcpy(bytes, memory->bytes, memory->size);
        }
        free(memory->bytes);
        memory->bytes = bytes;
        memory->size = end;
    }
}

void job_set_length(shader_job *job, const member_view *array, uint64_t length) {
    length = length < UINT32_MAX ? length : UINT32_MAX; // still too long, and cannot overflow
    job_reserve(job, array, array->offset + length * array->type->stride);
    array->memory->has_length = true;
}

// Declarations that share a binding share its memory.
static host_buffer *get_binding_memory(shader_job *job, uint32_t slot) {
    uint32_t index = 0;
    while (job->shader->bindings[index].resource.slot != slot) {
        index++;
    }
    return &job->bindings[index];
}

static host_buffer *get_resource_memory(shader_job *job, const gpu_resource *resource) {
    return resource->kind == GPU_ADDRESS
               ? &job->address_targets[resource->slot / sizeof(VkDeviceAddress)]
               : get_binding_memory(job, resource->slot);
}

static block_member *add_member(shader_job *job) {
    block_member *members = realloc(job->members, ++job->member_count * sizeof *members);
    if (!members) {
        sample_exit(job->sample, SAMPLE_FAILURE, "out of memory");
    }
    job->members = members;
    return &members[job->member_count - 1];
}

static void add_members(shader_job *job, const char *name, const reflect_type *block,
                        host_buffer *memory, gpu_access access) {
    for (uint32_t i = 0; i < block->member_count; i++) {
        const reflect_member *declared = &block->members[i];
        if (declared->type->kind == REFLECT_POINTER && memory == &job->push) {
            const gpu_resource pointer = {.kind = GPU_ADDRESS, .slot = declared->offset};
            get_resource_memory(job, &pointer)->is_by_address = true;
            add_members(job, declared->name, declared->type->element,
                        get_resource_memory(job, &pointer), declared->type->access);
        } else if (!contains_pointer(declared->type)) {
            block_member *added = add_member(job);
            *added = (block_member){.view = {.type = declared->type, memory, declared->offset},
                                    .short_name = declared->name,
                                    .block_name = block->member_count == 1 ? name : nullptr,
                                    .access = access};
            const bool qualified = name && strcmp(name, declared->name) != 0;
            snprintf(added->view.name, JOB_MAX_NAME_SIZE, "%s%s%s", qualified ? name : "",
                     qualified ? "." : "", declared->name);
            job_reserve(job, &added->view, block->size);
        }
    }
}

void job_init(shader_job *job, sample_context *sample, const reflection *shader) {
    *job = (shader_job){.sample = sample, .shader = shader, .pipeline.shader = &shader->shader};
    for (uint32_t i = 0; i < shader->binding_count; i++) {
        const reflect_binding *binding = &shader->bindings[i];
        if (binding->block) {
            add_members(job, binding->resource.name, binding->block,
                        get_resource_memory(job, &binding->resource), binding->resource.access);
        }
    }
    if (shader->push) {
        job->push.size = shader->shader.push_size;
        job->push.bytes = sample_allocate(sample, job->push.size, 1);
        add_members(job, shader->push_name, shader->push, &job->push, GPU_READ);
    }
}

void job_free(shader_job *job) {
    for (size_t i = 0; i < sizeof job->bindings / sizeof *job->bindings; i++) {
        free(job->bindings[i].bytes);
    }
    for (size_t i = 0; i < sizeof job->address_targets / sizeof *job->address_targets; i++) {
        free(job->address_targets[i].bytes);
    }
    free(job->push.bytes);
    free(job->members);
}

// ---- The run ----

static void set_default_lengths(shader_job *job) {
    const double invocations = (double)job->size[0] * job->size[1] * job->size[2];
    for (const block_member *member = job->members;
         member && member < job->members + job->member_count; member++) {
        if (reflect_is_unsized(member->view.type) && !member->view.memory->has_length) {
            job_set_length(job, &member->view,
                           invocations < UINT32_MAX ? (uint64_t)invocations : UINT32_MAX);
        }
    }
}

void job_run(shader_job *job) {
    gpu_context *gpu = job->sample->gpu;
    const gpu_shader *shader = &job->shader->shader;
    // The helper checks the specialized shader against the device's features and limits.
    gpu_pipeline *pipeline = gpu_make_pipeline(gpu, &job->pipeline);
    sample_exit_if_gpu_failed(job->sample);
    set_default_lengths(job);

    // This is all that a generated NAME_dispatch() does, with names and offsets known in advance.
    gpu_argument arguments[GPU_MAX_RESOURCES];
    for (uint32_t i = 0; i < shader->resource_count; i++) {
        const char *name = shader->resources[i].name;
        host_buffer *memory = get_resource_memory(job, &shader->resources[i]);
        memory->buffer =
            gpu_make_buffer(gpu, &(gpu_buffer_desc){memory->size, memory->bytes, name});
        arguments[i] = (gpu_argument){.name = name, .buffer = memory->buffer};
    }
    gpu_dispatch(pipeline,
                 &(gpu_dispatch_desc){.invocations = {job->size[0], job->size[1], job->size[2]},
                                      .arguments = arguments,
                                      .argument_count = shader->resource_count,
                                      .push = job->push.bytes});

    for (uint32_t i = 0; i < shader->resource_count; i++) {
        const host_buffer *memory = get_resource_memory(job, &shader->resources[i]);
        if (shader->resources[i].access & GPU_WRITE) {
            gpu_read(memory->buffer, memory->bytes, memory->size);
        }
    }
    gpu_wait(gpu);
    sample_exit_if_gpu_failed(job->sample);
}
