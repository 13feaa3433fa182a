// The limit on workgroup counts. Those of an indirect dispatch are known only when it executes, so
// the layer records a copy of them into a ring buffer, which it checks after each wait.
#include "layer.h"

#include <string.h>

constexpr uint32_t SLOT_COUNT = 4096;

static struct {
    VkDevice device;
    VkBuffer buffer;
    VkDeviceMemory memory;
    const VkDispatchIndirectCommand *slots;
    uint64_t used;
} indirect_log;

static void check_workgroup_counts(uint32_t x, uint32_t y, uint32_t z) {
    check_limit(x, current_device.limits.maxComputeWorkGroupCount[0], "workgroups in x");
    check_limit(y, current_device.limits.maxComputeWorkGroupCount[1], "workgroups in y");
    check_limit(z, current_device.limits.maxComputeWorkGroupCount[2], "workgroups in z");
}

void strict_CmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z) {
    check_workgroup_counts(x, y, z);
    next.CmdDispatch(commands, x, y, z);
}

static void create_indirect_log(VkDevice device) {
    const VkBufferCreateInfo buffer = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                       .size = SLOT_COUNT * sizeof *indirect_log.slots,
                                       .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    const VkMemoryAllocateInfo memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                         .allocationSize = buffer.size};
    void *mapped;
    if (next.CreateBuffer(device, &buffer, nullptr, &indirect_log.buffer) != VK_SUCCESS ||
        next.AllocateMemory(device, &memory, nullptr, &indirect_log.memory) != VK_SUCCESS ||
        next.BindBufferMemory(device, indirect_log.buffer, indirect_log.memory, 0) != VK_SUCCESS ||
        next.MapMemory(device, indirect_log.memory, 0, VK_WHOLE_SIZE, 0, &mapped) != VK_SUCCESS) {
        report_violation("out of memory");
    }
    indirect_log.device = device;
    indirect_log.slots = memset(mapped, 0, buffer.size);
}

// Lavapipe executes commands serially, so the copy needs no barrier.
void strict_CmdDispatchIndirect(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset) {
    if (!indirect_log.device) {
        create_indirect_log(current_device.handle);
    }
    const VkBufferCopy copy = {offset,
                               indirect_log.used++ % SLOT_COUNT * sizeof *indirect_log.slots,
                               sizeof *indirect_log.slots};
    next.CmdCopyBuffer(commands, buffer, indirect_log.buffer, 1, &copy);
    next.CmdDispatchIndirect(commands, buffer, offset);
}

void check_indirect_dispatches() {
    for (uint32_t i = 0; indirect_log.device && i < SLOT_COUNT; i++) {
        check_workgroup_counts(indirect_log.slots[i].x, indirect_log.slots[i].y,
                               indirect_log.slots[i].z);
    }
}

void destroy_indirect_log(VkDevice device) {
    if (indirect_log.device == device) {
        next.DestroyBuffer(device, indirect_log.buffer, nullptr);
        next.FreeMemory(device, indirect_log.memory, nullptr);
        indirect_log.device = VK_NULL_HANDLE;
    }
}
