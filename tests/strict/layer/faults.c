// Fault injection at a selected call, and the hooks that only inject faults.
#define _XOPEN_SOURCE 700

#include "layer.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

// The number of calls per fallible function. Unused entries have no name.
static struct function_counter {
    const char *name;
    uint64_t call_count;
} function_counters[64];

static struct function_counter *find_counter(const char *function) {
    struct function_counter *counter = function_counters;
    while (counter->name && strcmp(counter->name, function) != 0) {
        counter++;
    }
    return counter;
}

static uint64_t get_call_count(const char *function) {
    return find_counter(function)->call_count;
}

strict_control control = {.get_call_count = get_call_count};
bool is_device_lost;

static bool selects_current_call(const char *variable) {
    const char *number = getenv(variable);
    return number && strtoull(number, nullptr, 10) == control.call_count;
}

VkResult inject_fault(const char *call) {
    struct function_counter *counter = find_counter(call);
    *counter = (struct function_counter){call, counter->call_count + 1};
    control.call_count++;
    if (selects_current_call("STRICT_INTERRUPT")) {
        raise(SIGINT);
    }
    if (selects_current_call("STRICT_FULL_DISK")) { // not from the start: drivers write files too
        signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){});
    }
    if (!selects_current_call("STRICT_FAIL") && control.call_count != control.failing_call) {
        return VK_SUCCESS;
    }
    // The specification allows device loss in these calls, and an out-of-memory error in the
    // others.
    is_device_lost = strstr(call, "Wait") || strstr(call, "Submit") || strstr(call, "Results");
    control.failed_function = call;
    control.failed_result =
        is_device_lost ? "VK_ERROR_DEVICE_LOST" : "VK_ERROR_OUT_OF_DEVICE_MEMORY";
    fprintf(stderr, "strict: failing %s with %s\n", call, control.failed_result);
    return is_device_lost ? VK_ERROR_DEVICE_LOST : VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

#define FALLIBLE(name, parameters, arguments) \
    VkResult strict_##name parameters {       \
        MAY_FAIL(vk##name);                   \
        return next.name arguments;           \
    }

FALLIBLE(AllocateCommandBuffers,
         (VkDevice device, const VkCommandBufferAllocateInfo *info, VkCommandBuffer *commands),
         (device, info, commands))
FALLIBLE(BeginCommandBuffer, (VkCommandBuffer commands, const VkCommandBufferBeginInfo *info),
         (commands, info))
FALLIBLE(BindBufferMemory,
         (VkDevice device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset),
         (device, buffer, memory, offset))
FALLIBLE(BindImageMemory,
         (VkDevice device, VkImage image, VkDeviceMemory memory, VkDeviceSize offset),
         (device, image, memory, offset))
FALLIBLE(EndCommandBuffer, (VkCommandBuffer commands), (commands))
FALLIBLE(ResetCommandPool, (VkDevice device, VkCommandPool pool, VkCommandPoolResetFlags flags),
         (device, pool, flags))
FALLIBLE(ResetFences, (VkDevice device, uint32_t count, const VkFence *fences),
         (device, count, fences))

// Device loss is permanent.
VkResult strict_QueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits,
                            VkFence fence) {
    MAY_FAIL(vkQueueSubmit);
    return is_device_lost ? VK_ERROR_DEVICE_LOST : next.QueueSubmit(queue, count, submits, fence);
}

// A lost device executes nothing, so these hooks finish the driver's wait before they report a
// loss.
static VkResult finish_wait(VkResult result, const char *call) {
    check_indirect_dispatches();
    inject_fault(call);
    return is_device_lost ? VK_ERROR_DEVICE_LOST : result;
}

VkResult strict_WaitForFences(VkDevice device, uint32_t count, const VkFence *fences,
                              VkBool32 wait_all, uint64_t timeout) {
    return finish_wait(next.WaitForFences(device, count, fences, wait_all, timeout),
                       "vkWaitForFences");
}

VkResult strict_QueueWaitIdle(VkQueue queue) {
    return finish_wait(next.QueueWaitIdle(queue), "vkQueueWaitIdle");
}

VkResult strict_DeviceWaitIdle(VkDevice device) {
    return finish_wait(next.DeviceWaitIdle(device), "vkDeviceWaitIdle");
}
