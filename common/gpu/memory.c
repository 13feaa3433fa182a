// Choosing and allocating memory. Data is in device-local memory, which the host may be unable
// to map, so it is copied through a host-visible staging buffer.
#include "internal.h"

#include <limits.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

static int score_memory_type(VkMemoryPropertyFlags flags, gpu_memory_use use) {
    const int local = (flags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) != 0;
    const int visible = (flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0;
    const int cached = (flags & VK_MEMORY_PROPERTY_HOST_CACHED_BIT) != 0;
    if (use == MEMORY_DEVICE) {
        return local;
    }
    // The host reads uncached memory many times slower.
    return visible ? cached : INT_MIN;
}

// Of equally good types the first wins: Vulkan lists those with fewer special properties first.
int gpu_pick_memory_type(const VkPhysicalDeviceMemoryProperties *memory, uint32_t allowed,
                         gpu_memory_use use) {
    int best = -1;
    int best_score = INT_MIN;
    for (uint32_t i = 0; i < memory->memoryTypeCount; i++) {
        const int type_score = score_memory_type(memory->memoryTypes[i].propertyFlags, use);
        if (allowed >> i & 1 && type_score > best_score) {
            best = (int)i;
            best_score = type_score;
        }
    }
    return best;
}

bool gpu_allocate_memory(gpu_context *gpu, VkMemoryRequirements requirements, gpu_memory_use use,
                         VkDeviceMemory *memory) {
    const VkPhysicalDeviceMemoryProperties *properties = &gpu->features.memory;
    const int type = gpu_pick_memory_type(properties, requirements.memoryTypeBits, use);
    if (type < 0) {
        return gpu_fail(gpu, GPU_UNSUPPORTED, "the device has no suitable memory type.");
    }
    const uint64_t heap = properties->memoryHeaps[properties->memoryTypes[type].heapIndex].size;
    if (requirements.size > heap) {
        return gpu_fail(gpu, GPU_UNSUPPORTED,
                        "%" PRIu64 " bytes are needed, and the device's memory holds %" PRIu64
                        ". Use less data.",
                        requirements.size, heap);
    }

    const VkMemoryAllocateFlagsInfo addressable = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT,
    };
    const VkMemoryAllocateInfo allocation = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = gpu->features.core12.bufferDeviceAddress ? &addressable : nullptr,
        .allocationSize = requirements.size,
        .memoryTypeIndex = (uint32_t)type,
    };
    char call[64];
    snprintf(call, sizeof call, "vkAllocateMemory of %" PRIu64 " bytes", requirements.size);
    return gpu_check_creation(gpu, vkAllocateMemory(gpu->info.device, &allocation, nullptr, memory),
                              call, memory);
}

bool gpu_create_buffer(gpu_context *gpu, uint64_t size, VkBufferUsageFlags usage,
                       gpu_memory_use use, VkBuffer *buffer, VkDeviceMemory *memory) {
    const VkBufferCreateInfo create = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    if (!VK_CREATE(gpu, vkCreateBuffer, &create, buffer)) {
        return false;
    }
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(gpu->info.device, *buffer, &requirements);
    return gpu_allocate_memory(gpu, requirements, use, memory) &&
           VK_CALL(gpu, vkBindBufferMemory, gpu->info.device, *buffer, *memory, 0);
}

bool gpu_create_host_buffer(gpu_context *gpu, uint64_t size, VkBufferUsageFlags usage,
                            gpu_host_buffer *buffer) {
    void *mapped = nullptr;
    const bool ok =
        gpu_create_buffer(gpu, size, usage, MEMORY_STAGING, &buffer->handle, &buffer->memory) &&
        VK_CALL(gpu, vkMapMemory, gpu->info.device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &mapped);
    buffer->mapped = mapped;
    return ok;
}

void gpu_destroy_host_buffer(gpu_context *gpu, const gpu_host_buffer *buffer) {
    vkDestroyBuffer(gpu->info.device, buffer->handle, nullptr);
    vkFreeMemory(gpu->info.device, buffer->memory, nullptr);
}

// Host-visible memory need not be coherent, so the host flushes what it wrote and invalidates
// before it reads. The whole range is aligned on every device.
#define WHOLE_RANGE(buffer)                                                                      \
    (&(VkMappedMemoryRange){VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, nullptr, (buffer)->memory, 0, \
                            VK_WHOLE_SIZE})

bool gpu_flush_host_buffer(gpu_context *gpu, const gpu_host_buffer *buffer) {
    return VK_CALL(gpu, vkFlushMappedMemoryRanges, gpu->info.device, 1, WHOLE_RANGE(buffer));
}

bool gpu_invalidate_host_buffer(gpu_context *gpu, const gpu_host_buffer *buffer) {
    return VK_CALL(gpu, vkInvalidateMappedMemoryRanges, gpu->info.device, 1, WHOLE_RANGE(buffer));
}

// A chunk of a long transfer is below memcpy()'s threshold for non-temporal stores, which costs a
// third of the bandwidth. These stores bypass the caches, on four pages at a time.
void gpu_copy_bytes(uint8_t *to, const uint8_t *from, size_t size) {
    size_t done = 0;
#ifdef __SSE2__
    enum { LINE = 64, PAGE = 4096, BLOCK = 4 * PAGE };
    if (size >= STAGING_SIZE / 2) {
        done = -(uintptr_t)to % LINE;
        memcpy(to, from, done);
        for (; done + BLOCK <= size; done += BLOCK) {
            for (size_t line = done; line < done + PAGE; line += LINE) {
                for (size_t at = line; at < line + BLOCK; at += PAGE) {
                    for (size_t i = 0; i < LINE / sizeof(__m128i); i++) {
                        _mm_stream_si128((__m128i *)(to + at) + i,
                                         _mm_loadu_si128((const __m128i *)(from + at) + i));
                    }
                }
            }
        }
        _mm_sfence();
    }
#endif
    memcpy(to + done, from + done, size - done);
}
