// Buffers, and moving bytes into, out of and between them.
#include "internal.h"

static void destroy_buffer(gpu_object *object) {
    const gpu_buffer *buffer = (gpu_buffer *)object;
    vkDestroyBuffer(object->gpu->info.device, buffer->handle, nullptr);
    vkFreeMemory(object->gpu->info.device, buffer->memory, nullptr);
}

static void query_address(gpu_buffer *buffer) {
    const gpu_context *gpu = buffer->object.gpu;
    const VkBufferDeviceAddressInfo which = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                             .buffer = buffer->handle};
    if (gpu->features.core12.bufferDeviceAddress &&
        buffer->usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT) {
        buffer->address = vkGetBufferDeviceAddress(gpu->info.device, &which) + buffer->offset;
    }
}

// Only a wrapped buffer can lack a usage bit.
bool gpu_require_usage(const gpu_buffer *buffer, VkBufferUsageFlags usage, const char *name) {
    return buffer &&
           (buffer->usage & usage ||
            gpu_fail(buffer->object.gpu, GPU_FAILED,
                     "%s needs VK_BUFFER_USAGE_%s_BIT. Create it, and wrap it, with that.",
                     buffer->object.name, name));
}

gpu_buffer *gpu_make_buffer(gpu_context *gpu, const gpu_buffer_desc *desc) {
    desc = desc ? desc : &(const gpu_buffer_desc){};
    gpu_buffer *buffer = (gpu_buffer *)gpu_allocate_object(gpu, sizeof *buffer, destroy_buffer,
                                                           "buffer", desc->name);
    if (!buffer) {
        return nullptr;
    }
    if (desc->size > gpu->info.max_buffer_size) {
        gpu_fail(gpu, GPU_UNSUPPORTED,
                 "gpu_make_buffer: %s needs %" PRIu64 " bytes, and the device allows %" PRIu64
                 ". Use less data, or split it.",
                 buffer->object.name, desc->size, gpu->info.max_buffer_size);
        return nullptr;
    }
    // Shaders read whole words, and Vulkan has no empty buffers.
    buffer->range = desc->size ? (desc->size + 3) / 4 * 4 : 4;
    buffer->size = desc->size;
    buffer->usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                    VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
    if (gpu->features.core12.bufferDeviceAddress) {
        buffer->usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    }
    if (!gpu_create_buffer(gpu, buffer->range, buffer->usage, MEMORY_DEVICE, &buffer->handle,
                           &buffer->memory)) {
        return nullptr;
    }
    gpu_set_name(&buffer->object, VK_OBJECT_TYPE_BUFFER, (uint64_t)buffer->handle);
    query_address(buffer);
    if (!desc->data || buffer->range != desc->size) {
        gpu_fill(buffer, 0);
    }
    if (desc->data) {
        gpu_write(buffer, desc->data, desc->size);
    }
    return buffer;
}

static void release_wrapped_buffer(gpu_object *) {
}

gpu_buffer *gpu_wrap_buffer(gpu_context *gpu, const gpu_wrap_desc *desc) {
    desc = desc ? desc : &(const gpu_wrap_desc){};
    gpu_buffer *buffer = (gpu_buffer *)gpu_allocate_object(
        gpu, sizeof *buffer, release_wrapped_buffer, "buffer", desc->name);
    if (!buffer) {
        return nullptr;
    }
    // The alignments are all powers of two, so the largest mask contains the others.
    const VkPhysicalDeviceLimits *limits = &gpu->info.properties.limits;
    uint64_t mask = (sizeof(uint32_t[4]) - 1) | (limits->minStorageBufferOffsetAlignment - 1);
    if (desc->usage & VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT) {
        mask |= limits->minUniformBufferOffsetAlignment - 1;
    }
    const char *name = buffer->object.name;
    if (!desc->handle) {
        gpu_fail(gpu, GPU_FAILED, "gpu_wrap_buffer: .handle of %s is VK_NULL_HANDLE.", name);
    } else if (desc->size == 0 || desc->size % 4 != 0) {
        gpu_fail(gpu, GPU_FAILED,
                 "gpu_wrap_buffer: .size of %s (%" PRIu64 ") must be a positive multiple of 4.",
                 name, desc->size);
    } else if (desc->offset & mask) {
        gpu_fail(gpu, GPU_FAILED,
                 "gpu_wrap_buffer: .offset of %s (%" PRIu64 ") must be a multiple of %" PRIu64 ".",
                 name, desc->offset, mask + 1);
    } else {
        *buffer = (gpu_buffer){buffer->object,     desc->handle,           .usage = desc->usage,
                               .size = desc->size, .offset = desc->offset, .range = desc->size};
        query_address(buffer);
    }
    return gpu_is_ok(gpu) ? buffer : nullptr;
}

void gpu_free_buffer(gpu_buffer *buffer) {
    gpu_run_callbacks(buffer ? buffer->object.gpu : nullptr, BEFORE_COMMAND);
    gpu_free_object((gpu_object *)buffer);
}

uint64_t gpu_buffer_size(const gpu_buffer *buffer) {
    return buffer ? buffer->size : 0;
}

VkDeviceAddress gpu_buffer_address(const gpu_buffer *buffer) {
    return buffer ? buffer->address : 0;
}

VkBuffer gpu_buffer_handle(const gpu_buffer *buffer) {
    return buffer ? buffer->handle : VK_NULL_HANDLE;
}

static bool validate_range(const gpu_buffer *buffer, uint64_t offset, uint64_t size,
                           const char *call) {
    return buffer && ((offset <= buffer->size && size <= buffer->size - offset) ||
                      gpu_fail(buffer->object.gpu, GPU_FAILED,
                               "%s: %" PRIu64 " bytes at offset %" PRIu64
                               " do not fit %s, which has %" PRIu64 ".",
                               call, size, offset, buffer->object.name, buffer->size));
}

// Long transfers go in chunks, so that the GPU copies one while the host copies the next.
static size_t get_chunk_size(size_t remaining) {
    return remaining < STAGING_SIZE ? remaining : STAGING_SIZE;
}

void gpu_write_at(gpu_buffer *buffer, uint64_t offset, const void *data, size_t size) {
    if (!validate_range(buffer, offset, size, "gpu_write") ||
        !REQUIRE_USAGE(buffer, TRANSFER_DST) ||
        (size > 0 && !gpu_require_pointer(buffer->object.gpu, data, "gpu_write", "data")) ||
        !gpu_run_callbacks(buffer->object.gpu, BEFORE_COMMAND)) {
        return;
    }
    for (size_t done = 0, chunk_size; done < size; done += chunk_size) {
        chunk_size = get_chunk_size(size - done);
        gpu_batch *batch = gpu_acquire_batch(buffer->object.gpu, 0, chunk_size);
        if (!batch) {
            return;
        }
        const uint64_t staged = gpu_stage_write(batch, (const uint8_t *)data + done, chunk_size);
        gpu_begin_transfer(batch, &buffer->object, GPU_WRITE, "write");
        vkCmdCopyBuffer(batch->commands, batch->staging.handle, buffer->handle, 1,
                        &(VkBufferCopy){staged, buffer->offset + offset + done, chunk_size});
    }
}

bool gpu_read_at(gpu_buffer *buffer, uint64_t offset, void *data, size_t size) {
    if (!validate_range(buffer, offset, size, "gpu_read") || !REQUIRE_USAGE(buffer, TRANSFER_SRC) ||
        (size > 0 && !gpu_require_pointer(buffer->object.gpu, data, "gpu_read", "data")) ||
        !gpu_run_callbacks(buffer->object.gpu, BEFORE_READ)) {
        return false;
    }
    for (size_t done = 0, chunk_size; done < size; done += chunk_size) {
        chunk_size = get_chunk_size(size - done);
        gpu_batch *batch = gpu_acquire_batch(buffer->object.gpu, 0, chunk_size);
        if (!batch) {
            return false;
        }
        const uint64_t staged = gpu_stage_read(batch, (uint8_t *)data + done, chunk_size);
        gpu_begin_transfer(batch, &buffer->object, GPU_READ, "read");
        vkCmdCopyBuffer(batch->commands, buffer->handle, batch->staging.handle, 1,
                        &(VkBufferCopy){buffer->offset + offset + done, staged, chunk_size});
        gpu_record_host_barrier(batch, &buffer->object);
    }
    return gpu_wait(buffer->object.gpu);
}

void gpu_write(gpu_buffer *buffer, const void *data, size_t size) {
    gpu_write_at(buffer, 0, data, size);
}

bool gpu_read(gpu_buffer *buffer, void *data, size_t size) {
    return gpu_read_at(buffer, 0, data, size);
}

void gpu_fill(gpu_buffer *buffer, uint32_t word) {
    gpu_batch *batch =
        REQUIRE_USAGE(buffer, TRANSFER_DST) && gpu_run_callbacks(buffer->object.gpu, BEFORE_COMMAND)
            ? gpu_acquire_batch(buffer->object.gpu, 0, 0)
            : nullptr;
    if (batch) {
        gpu_begin_transfer(batch, &buffer->object, GPU_WRITE, "fill");
        vkCmdFillBuffer(batch->commands, buffer->handle, buffer->offset, buffer->range, word);
    }
}

void gpu_copy(gpu_buffer *to, gpu_buffer *from, uint64_t size) {
    if (!to != !from) {
        gpu_require_pointer((to ? to : from)->object.gpu, nullptr, "gpu_copy", to ? "from" : "to");
    }
    if (!validate_range(to, 0, size, "gpu_copy") || !validate_range(from, 0, size, "gpu_copy") ||
        size == 0 || to == from || !REQUIRE_USAGE(to, TRANSFER_DST) ||
        !REQUIRE_USAGE(from, TRANSFER_SRC)) {
        return;
    }
    gpu_context *gpu = to->object.gpu;
    if (from->object.gpu != gpu) {
        gpu_fail(gpu, GPU_FAILED, "gpu_copy: %s belongs to another context.", from->object.name);
    }
    gpu_run_callbacks(gpu, BEFORE_COMMAND);
    const gpu_batch *batch = gpu_acquire_batch(gpu, 0, 0);
    if (batch) {
        const gpu_use uses[] = {{&from->object, STAGE_TRANSFER, GPU_READ},
                                {&to->object, STAGE_TRANSFER, GPU_WRITE}};
        gpu_synchronize(gpu, batch->commands, uses, COUNT_OF(uses));
        gpu_trace(gpu, "copy %s to %s\n", from->object.name, to->object.name);
        vkCmdCopyBuffer(batch->commands, from->handle, to->handle, 1,
                        &(VkBufferCopy){from->offset, to->offset, size});
    }
}
