// Memory that is poisoned on allocation, limited in size, and non-coherent: the host maps a copy,
// which only a flush or an invalidation synchronizes with the device's memory.
#include "layer.h"

#include <stdlib.h>
#include <string.h>

constexpr VkDeviceSize HEAP_SIZE = 1 << 30;
constexpr VkDeviceSize ALIGNMENT = 4096;
constexpr int POISON_BYTE = 0xCD;

enum : VkMemoryPropertyFlags {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    COHERENT = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
};

void strict_GetPhysicalDeviceMemoryProperties(VkPhysicalDevice physical,
                                              VkPhysicalDeviceMemoryProperties *memory) {
    static const VkPhysicalDeviceMemoryProperties memory_layouts[] = {
        [MEMORY_COHERENT] = {1, {{LOCAL | COHERENT}}, 1, {{HEAP_SIZE, LOCAL}}},
        [MEMORY_UNIFIED] = {2, {{LOCAL | COHERENT}, {LOCAL | CACHED}}, 1, {{HEAP_SIZE, LOCAL}}},
        [MEMORY_SEPARATE] = {4,
                             {{0, 1}, {LOCAL, 0}, {COHERENT, 1}, {CACHED, 1}},
                             2,
                             {{HEAP_SIZE, LOCAL}, {HEAP_SIZE}}},
    };
    *memory = memory_layouts[get_profile(physical)->memory];
    for (uint32_t i = 0; i < memory->memoryHeapCount; i++) {
        memory->memoryHeaps[i].size = get_override("heapSize", HEAP_SIZE);
    }
}

static void align_requirements(VkMemoryRequirements *requirements) {
    requirements->memoryTypeBits = (1u << current_device.memory.memoryTypeCount) - 1;
    requirements->alignment = ALIGNMENT;
    requirements->size = (requirements->size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

void strict_GetBufferMemoryRequirements(VkDevice device, VkBuffer buffer,
                                        VkMemoryRequirements *requirements) {
    next.GetBufferMemoryRequirements(device, buffer, requirements);
    align_requirements(requirements);
}

void strict_GetImageMemoryRequirements(VkDevice device, VkImage image,
                                       VkMemoryRequirements *requirements) {
    next.GetImageMemoryRequirements(device, image, requirements);
    align_requirements(requirements);
}

static VkResult check_heap_capacity(const VkMemoryAllocateInfo *info) {
    const VkMemoryType *types = current_device.memory.memoryTypes;
    const uint32_t heap = types[info->memoryTypeIndex].heapIndex;
    uint64_t count = 1, heap_usage = info->allocationSize, total_usage = info->allocationSize;
    for (const object *other = get_newest_object(); other; other = other->older) {
        if (strcmp(other->kind, "DeviceMemory") == 0) {
            count++;
            heap_usage += types[other->memory_type].heapIndex == heap ? other->size : 0;
            total_usage += other->size;
        }
    }
    if (count > current_device.limits.maxMemoryAllocationCount) {
        return VK_ERROR_TOO_MANY_OBJECTS;
    }
    if (heap_usage > current_device.memory.memoryHeaps[heap].size) {
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    }
    counters.peak_allocated_size =
        total_usage > counters.peak_allocated_size ? total_usage : counters.peak_allocated_size;
    return VK_SUCCESS;
}

VkResult strict_AllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                               const VkAllocationCallbacks *callbacks, VkDeviceMemory *memory) {
    POISON_HANDLE(memory);
    MAY_FAIL(vkAllocateMemory);
    check_limit(info->memoryTypeIndex + 1, current_device.memory.memoryTypeCount, "memory types");
    VkMemoryAllocateInfo driver_info = *info;
    driver_info.memoryTypeIndex = 0; // lavapipe's only type, which is host-visible
    VkResult result = check_heap_capacity(info);
    if (result == VK_SUCCESS) {
        result = next.AllocateMemory(device, &driver_info, callbacks, memory);
    }
    if (result != VK_SUCCESS) {
        return result;
    }
    object *created = track_object(device, ID(*memory), "DeviceMemory");
    created->size = info->allocationSize;
    created->memory_type = info->memoryTypeIndex;
    void *bytes;
    result = next.MapMemory(device, *memory, 0, VK_WHOLE_SIZE, 0, &bytes);
    created->bytes = result == VK_SUCCESS ? memset(bytes, POISON_BYTE, created->size) : nullptr;
    return result;
}

void strict_FreeMemory(VkDevice device, VkDeviceMemory memory,
                       const VkAllocationCallbacks *callbacks) {
    untrack_object(ID(memory), "DeviceMemory");
    next.FreeMemory(device, memory, callbacks);
}

VkResult strict_MapMemory(VkDevice, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize,
                          VkMemoryMapFlags, void **mapped) {
    MAY_FAIL(vkMapMemory);
    object *block = find_object(ID(memory), "DeviceMemory");
    const VkMemoryPropertyFlags type_flags =
        current_device.memory.memoryTypes[block->memory_type].propertyFlags;
    if ((type_flags & COHERENT) == COHERENT) {
        counters.uncached_map_count++;
        *mapped = block->bytes + offset;
        return VK_SUCCESS;
    }
    if ((type_flags & CACHED) != CACHED) {
        report_violation("vkMapMemory: the memory type is not host-visible");
    }
    block->host_copy = malloc(block->size);
    if (!block->host_copy) {
        return VK_ERROR_MEMORY_MAP_FAILED;
    }
    *mapped = (uint8_t *)memset(block->host_copy, POISON_BYTE, block->size) + offset;
    return VK_SUCCESS;
}

void strict_UnmapMemory(VkDevice, VkDeviceMemory memory) {
    object *block = find_object(ID(memory), "DeviceMemory");
    free(block->host_copy); // unmapping flushes nothing
    block->host_copy = nullptr;
}

static VkResult synchronize_ranges(uint32_t count, const VkMappedMemoryRange *ranges, bool flush) {
    const uint64_t atom = current_device.limits.nonCoherentAtomSize;
    for (const VkMappedMemoryRange *range = ranges; range < ranges + count; range++) {
        const object *block = find_object(ID(range->memory), "DeviceMemory");
        const uint64_t start = range->offset;
        const uint64_t end = range->size == VK_WHOLE_SIZE ? block->size : start + range->size;
        if (start % atom != 0 || end > block->size || (end % atom != 0 && end != block->size)) {
            report_violation("a mapped range is not aligned to nonCoherentAtomSize (%u)",
                             (uint32_t)atom);
        }
        if (block->host_copy) {
            memcpy((flush ? block->bytes : block->host_copy) + start,
                   (flush ? block->host_copy : block->bytes) + start, end - start);
        }
    }
    return VK_SUCCESS;
}

VkResult strict_FlushMappedMemoryRanges(VkDevice, uint32_t count,
                                        const VkMappedMemoryRange *ranges) {
    MAY_FAIL(vkFlushMappedMemoryRanges);
    return synchronize_ranges(count, ranges, true);
}

VkResult strict_InvalidateMappedMemoryRanges(VkDevice, uint32_t count,
                                             const VkMappedMemoryRange *ranges) {
    MAY_FAIL(vkInvalidateMappedMemoryRanges);
    return synchronize_ranges(count, ranges, false);
}
