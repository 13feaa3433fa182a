// Where each buffer is: in which allocation, and at which device address.
#include "layer.h"

#include <stdlib.h>

enum : uint32_t { PAGE_SIZE = 1 << PAGE_SHIFT, ALLOCATION_SHIFT = 40, MAX_ALLOCATIONS = 1 << 22 };

// Locations of different allocations never overlap.
static uint64_t take_allocation_location(device_state *device) {
    return (uint64_t)(device->allocation_count++ % (MAX_ALLOCATIONS - 1) + 1) << ALLOCATION_SHIFT;
}

// Padding makes an access just past one allocation miss the next, so that it can be reported.
VKAPI_ATTR VkResult VKAPI_CALL intercept_AllocateMemory(VkDevice handle,
                                                        const VkMemoryAllocateInfo *info,
                                                        const VkAllocationCallbacks *allocator,
                                                        VkDeviceMemory *memory) {
    device_state *device = get_device(handle);
    VkMemoryAllocateInfo padded = *info;
    const VkBaseInStructure *first = info->pNext; // any other struct may fix the size
    if (first && first->sType == VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO && !first->pNext) {
        padded.allocationSize += UINT64_C(2) * PAGE_SIZE;
    }
    VkResult result = device->AllocateMemory(handle, &padded, allocator, memory);
    if (result != VK_SUCCESS && padded.allocationSize != info->allocationSize) {
        result = device->AllocateMemory(handle, info, allocator, memory);
    }
    if (result == VK_SUCCESS) {
        lock_device(handle);
        map_insert(&device->allocations, KEY(*memory))->number = take_allocation_location(device);
        unlock_device(device);
    }
    return result;
}

// A sparse buffer is never bound, and keeps a location of its own.
VKAPI_ATTR VkResult VKAPI_CALL intercept_CreateBuffer(VkDevice handle,
                                                      const VkBufferCreateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkBuffer *buffer) {
    const VkResult result = get_device(handle)->CreateBuffer(handle, info, allocator, buffer);
    if (result == VK_SUCCESS) {
        device_state *device = lock_device(handle);
        memory_range *range = get_or_create(&device->buffers, KEY(*buffer), sizeof *range);
        range->size = info->size;
        if (info->flags & VK_BUFFER_CREATE_SPARSE_BINDING_BIT) {
            range->location = take_allocation_location(device);
        }
        unlock_device(device);
    }
    return result;
}

// Recomputes the page table's entries for a range of addresses. Pages that share an entry take the
// larger count, so the table never rejects a valid address.
static void update_page_table(const device_state *device, const memory_range *changed) {
    const uint64_t first_page = changed->address >> PAGE_SHIFT,
                   last_page = (changed->address + changed->size - 1) >> PAGE_SHIFT;
    for (uint64_t page = first_page; page <= last_page && page - first_page < PAGE_COUNT; page++) {
        uint64_t valid_count = 0;
        for (size_t i = 0; i < device->addressed_buffers.count; i++) {
            const memory_range *buffer = &device->addressed_buffers.items[i];
            const uint64_t start =
                (page - (buffer->address >> PAGE_SHIFT)) % PAGE_COUNT * PAGE_SIZE;
            const uint64_t end = buffer->address % PAGE_SIZE + buffer->size;
            valid_count = end > start + valid_count ? end - start : valid_count;
        }
        device->log.page_table[page % PAGE_COUNT] =
            valid_count < PAGE_SIZE ? (uint32_t)valid_count : PAGE_SIZE;
    }
}

static void record_binding(VkDevice handle, VkBuffer buffer, VkDeviceMemory memory,
                           VkDeviceSize offset) {
    device_state *device = lock_device(handle);
    memory_range *range = map_get(&device->buffers, KEY(buffer)).pointer;
    range->location = map_get(&device->allocations, KEY(memory)).number + offset;
    unlock_device(device);
}

VKAPI_ATTR VkResult VKAPI_CALL intercept_BindBufferMemory(VkDevice handle, VkBuffer buffer,
                                                          VkDeviceMemory memory,
                                                          VkDeviceSize offset) {
    const VkResult result = get_device(handle)->BindBufferMemory(handle, buffer, memory, offset);
    if (result == VK_SUCCESS) {
        record_binding(handle, buffer, memory, offset);
    }
    return result;
}

VKAPI_ATTR VkResult VKAPI_CALL intercept_BindBufferMemory2(VkDevice handle, uint32_t count,
                                                           const VkBindBufferMemoryInfo *infos) {
    const VkResult result = get_device(handle)->BindBufferMemory2(handle, count, infos);
    for (uint32_t i = 0; i < count && result == VK_SUCCESS; i++) {
        record_binding(handle, infos[i].buffer, infos[i].memory, infos[i].memoryOffset);
    }
    return result;
}

// A shader may use only addresses that the program has queried.
VKAPI_ATTR VkDeviceAddress VKAPI_CALL
intercept_GetBufferDeviceAddress(VkDevice handle, const VkBufferDeviceAddressInfo *info) {
    const VkDeviceAddress address = get_device(handle)->GetBufferDeviceAddress(handle, info);
    device_state *device = lock_device(handle);
    memory_range *range = map_get(&device->buffers, KEY(info->buffer)).pointer;
    if (!range->address) {
        range->address = address;
        APPEND(device->addressed_buffers, *range);
        update_page_table(device, range);
    }
    unlock_device(device);
    return address;
}

VKAPI_ATTR void VKAPI_CALL intercept_DestroyBuffer(VkDevice handle, VkBuffer buffer,
                                                   const VkAllocationCallbacks *allocator) {
    device_state *device = lock_device(handle);
    memory_range *destroyed = take_pointer(&device->buffers, KEY(buffer));
    for (size_t i = 0; destroyed && i < device->addressed_buffers.count; i++) {
        memory_range *range = &device->addressed_buffers.items[i];
        if (range->address == destroyed->address && range->size == destroyed->size &&
            range->location == destroyed->location) {
            *range = device->addressed_buffers.items[--device->addressed_buffers.count];
            update_page_table(device, destroyed);
            break;
        }
    }
    unlock_device(device);
    free(destroyed);
    device->DestroyBuffer(handle, buffer, allocator);
}

// The range's size is 0 if the slot's buffer is unknown.
memory_range get_descriptor_range(const device_state *device, uint32_t set,
                                  const descriptor_slot *slot) {
    const memory_range *buffer = map_get(&device->buffers, KEY(slot->buffer.buffer)).pointer;
    if (!buffer || !buffer->location) {
        return (memory_range){};
    }
    const uint64_t offset = slot->buffer.offset, range = slot->buffer.range;
    return (memory_range){set, slot->binding, slot->element,
                          .size = range == VK_WHOLE_SIZE ? buffer->size - offset : range,
                          .location = buffer->location + offset};
}
