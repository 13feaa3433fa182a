// The buffer in which a shader reports a truncated loop: see spirv_loop_check.c.
#include "internal.h"

#include <string.h>

bool gpu_create_loop_status(gpu_context *gpu) {
    constexpr size_t size = sizeof(uint32_t[LOOP_CHECK_ITERATIONS]);
    if (!gpu_create_host_buffer(gpu, size, VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT,
                                &gpu->loop_status)) {
        return false;
    }
    memset(gpu->loop_status.mapped, 0, size);
    const VkBufferViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                         .buffer = gpu->loop_status.handle,
                                         .format = VK_FORMAT_R32_UINT,
                                         .range = size};
    return gpu_flush_host_buffer(gpu, &gpu->loop_status) &&
           VK_CREATE(gpu, vkCreateBufferView, &view, &gpu->loop_status_view);
}

// Ends a command buffer, to make the status visible to the host.
void gpu_record_loop_status_barrier(const gpu_context *gpu, VkCommandBuffer commands) {
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                     VK_ACCESS_SHADER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
    if (gpu->loop_status_view) {
        vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                             VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0, nullptr);
    }
}

bool gpu_check_loop_status(gpu_context *gpu) {
    uint32_t tag = 0;
    if (gpu_is_ok(gpu) && gpu->loop_status_view &&
        gpu_invalidate_host_buffer(gpu, &gpu->loop_status)) {
        memcpy(&tag, gpu->loop_status.mapped, sizeof tag);
    }
    if (tag == 0) {
        return gpu_is_ok(gpu);
    }
    const gpu_object *pipeline = gpu->newest;
    while (pipeline && pipeline->loop_check_tag != tag) {
        pipeline = pipeline->older;
    }
    return gpu_fail(gpu, GPU_UNSUPPORTED,
                    "%s reached this driver's loop limit: it truncates a shader's loops after %u "
                    "iterations in total, so the results are invalid. Split the work across "
                    "dispatches, or use another driver than %s.",
                    pipeline ? pipeline->name : "a shader", gpu->loop_limit,
                    gpu->info.properties.deviceName);
}
