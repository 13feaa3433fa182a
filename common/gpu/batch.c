// Submission. Commands go into one of a few batches, used in rotation; a full one is submitted.
// Each has a fixed capacity for commands, descriptors and staged bytes, so memory use is constant
// however long a program runs.
#include "internal.h"

#include <stdlib.h>

enum { BATCH_COMMANDS = 512, BATCH_DESCRIPTORS = 2048, STAGING_ALIGNMENT = 16 };

VkDescriptorType gpu_get_descriptor_type(gpu_resource_kind kind) {
    static const VkDescriptorType types[] = {
        [GPU_STORAGE_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        [GPU_UNIFORM_BUFFER] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        [GPU_STORAGE_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
        [GPU_TEXTURE] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        [GPU_SAMPLED_IMAGE] = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
        [GPU_SAMPLER] = VK_DESCRIPTOR_TYPE_SAMPLER,
    };
    return types[kind];
}

static bool create_descriptor_pool(gpu_context *gpu, VkDescriptorPool *pool) {
    VkDescriptorPoolSize sizes[GPU_ADDRESS + 1];
    sizes[GPU_ADDRESS] = (VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
                                                BATCH_COMMANDS}; // loop status
    for (gpu_resource_kind kind = 0; kind < GPU_ADDRESS; kind++) {
        sizes[kind] = (VkDescriptorPoolSize){gpu_get_descriptor_type(kind), BATCH_DESCRIPTORS};
    }
    const VkDescriptorPoolCreateInfo descriptors = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = BATCH_COMMANDS,
        .poolSizeCount = COUNT_OF(sizes),
        .pPoolSizes = sizes,
    };
    return VK_CREATE(gpu, vkCreateDescriptorPool, &descriptors, pool);
}

static bool create_batch(gpu_context *gpu, gpu_batch *batch) {
    VkDevice device = gpu->info.device;
    const VkCommandPoolCreateInfo command_pool = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .queueFamilyIndex = gpu->info.queue_family,
    };
    if (!VK_CREATE(gpu, vkCreateCommandPool, &command_pool, &batch->command_pool)) {
        return false;
    }
    const VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = batch->command_pool,
        .commandBufferCount = 1,
    };
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    return VK_CALL(gpu, vkAllocateCommandBuffers, device, &commands, &batch->commands) &&
           create_descriptor_pool(gpu, &batch->descriptor_pool) &&
           VK_CREATE(gpu, vkCreateFence, &fence, &batch->fence);
}

// Waits for a running batch, and copies out the bytes that it read back.
static bool finish_batch(gpu_context *gpu, gpu_batch *batch) {
    if (!gpu_is_ok(gpu) || batch->state != BATCH_RUNNING) {
        return gpu_is_ok(gpu);
    }
    VkDevice device = gpu->info.device;
    if (!VK_CALL(gpu, vkWaitForFences, device, 1, &batch->fence, VK_TRUE, UINT64_MAX)) {
        return false;
    }
    if (batch->read_destination) {
        if (!gpu_invalidate_host_buffer(gpu, &batch->staging)) {
            return false;
        }
        gpu_copy_bytes(batch->read_destination,
                       batch->staging.mapped + batch->staging_used - batch->read_size,
                       batch->read_size);
    }
    batch->state = BATCH_IDLE;
    return true;
}

static bool begin_batch(gpu_context *gpu, gpu_batch *batch) {
    VkDevice device = gpu->info.device;
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (!finish_batch(gpu, batch) || !(batch->fence || create_batch(gpu, batch))) {
        return false;
    }
    batch->state = BATCH_RECORDING;
    batch->command_count = batch->descriptor_count = 0;
    batch->staging_used = 0;
    batch->read_destination = nullptr;
    return VK_CALL(gpu, vkResetFences, device, 1, &batch->fence) &&
           VK_CALL(gpu, vkResetCommandPool, device, batch->command_pool, 0) &&
           VK_CALL(gpu, vkResetDescriptorPool, device, batch->descriptor_pool, 0) &&
           VK_CALL(gpu, vkBeginCommandBuffer, batch->commands, &begin);
}

static size_t get_staging_offset(const gpu_batch *batch) {
    return (batch->staging_used + STAGING_ALIGNMENT - 1) / STAGING_ALIGNMENT * STAGING_ALIGNMENT;
}

static bool has_capacity(const gpu_batch *batch, uint32_t descriptor_count) {
    return batch->command_count < BATCH_COMMANDS &&
           batch->descriptor_count + descriptor_count <= BATCH_DESCRIPTORS;
}

static gpu_batch *acquire_recording_batch(gpu_context *gpu, uint32_t descriptor_count) {
    gpu_recording *recording = gpu->recording;
    gpu_batch *batch = &recording->batch;
    if (recording->pool_count == 0 || !has_capacity(batch, descriptor_count)) {
        VkDescriptorPool *pools =
            realloc(recording->pools, (recording->pool_count + 1) * sizeof(VkDescriptorPool));
        if (!pools) {
            gpu_check_result(gpu, VK_ERROR_OUT_OF_HOST_MEMORY, "realloc");
            return nullptr;
        }
        recording->pools = pools;
        *batch = (gpu_batch){.commands = batch->commands};
        create_descriptor_pool(gpu, &batch->descriptor_pool);
        pools[recording->pool_count++] = batch->descriptor_pool;
    }
    batch->command_count++;
    batch->descriptor_count += descriptor_count;
    return gpu_is_ok(gpu) ? batch : nullptr;
}

gpu_batch *gpu_acquire_batch(gpu_context *gpu, uint32_t descriptor_count, size_t staging_size) {
    constexpr VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    if (!gpu_is_ok(gpu) ||
        (staging_size > 0 && !gpu_require_no_recording(gpu, "a write or a read"))) {
        return nullptr;
    }
    if (gpu->recording) {
        return acquire_recording_batch(gpu, descriptor_count);
    }
    gpu_batch *batch = &gpu->batches[gpu->current_batch];
    if (!has_capacity(batch, descriptor_count) ||
        get_staging_offset(batch) + staging_size > STAGING_SIZE || batch->read_destination) {
        gpu_submit(gpu);
        batch = &gpu->batches[gpu->current_batch];
    }
    if (!gpu_is_ok(gpu) || (batch->state != BATCH_RECORDING && !begin_batch(gpu, batch)) ||
        (staging_size > 0 && !batch->staging.mapped &&
         !gpu_create_host_buffer(gpu, STAGING_SIZE, usage, &batch->staging))) {
        return nullptr;
    }
    batch->command_count++;
    batch->descriptor_count += descriptor_count;
    return batch;
}

// Both return the offset in the batch's staging buffer that the copy command must use.
uint64_t gpu_stage_write(gpu_batch *batch, const uint8_t *data, size_t size) {
    const size_t offset = get_staging_offset(batch);
    gpu_copy_bytes(batch->staging.mapped + offset, data, size);
    batch->staging_used = offset + size;
    return offset;
}

uint64_t gpu_stage_read(gpu_batch *batch, uint8_t *data, size_t size) {
    const size_t offset = get_staging_offset(batch);
    batch->read_destination = data;
    batch->read_size = size;
    batch->staging_used = offset + size;
    return offset;
}

void gpu_submit(gpu_context *gpu) {
    if (!gpu_is_ok(gpu) || gpu->batches[gpu->current_batch].state != BATCH_RECORDING) {
        return;
    }
    gpu_batch *batch = &gpu->batches[gpu->current_batch];

    const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .commandBufferCount = 1,
                                 .pCommandBuffers = &batch->commands};
    gpu_trace(gpu, "submit\n");
    gpu_record_loop_status_barrier(gpu, batch->commands);
    if ((batch->staging_used == 0 || gpu_flush_host_buffer(gpu, &batch->staging)) &&
        VK_CALL(gpu, vkEndCommandBuffer, batch->commands) &&
        VK_CALL(gpu, vkQueueSubmit, gpu->info.queue, 1, &submit, batch->fence)) {
        batch->state = BATCH_RUNNING;
        gpu->current_batch = (gpu->current_batch + 1) % BATCH_COUNT;
    }
}

bool gpu_wait(gpu_context *gpu) {
    gpu_require_no_recording(gpu, "waiting, or freeing an object,");
    gpu_submit(gpu);
    for (uint32_t i = 0; i < BATCH_COUNT && gpu_is_ok(gpu); i++) {
        finish_batch(gpu, &gpu->batches[(gpu->current_batch + i) % BATCH_COUNT]);
    }
    if (gpu_is_ok(gpu)) {
        gpu->current_batch = 0; // a program that always waits needs one batch only
    }
    return gpu_check_loop_status(gpu);
}

void gpu_destroy_batches(gpu_context *gpu) {
    VkDevice device = gpu->info.device;
    for (gpu_batch *batch = gpu->batches; batch < gpu->batches + BATCH_COUNT; batch++) {
        vkDestroyCommandPool(device, batch->command_pool, nullptr);
        vkDestroyDescriptorPool(device, batch->descriptor_pool, nullptr);
        vkDestroyFence(device, batch->fence, nullptr);
        gpu_destroy_host_buffer(gpu, &batch->staging);
    }
}
