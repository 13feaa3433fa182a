// Mixing the helper's commands with the program's, in the helper's command buffer or the program's.
#include "internal.h"

#include <stdlib.h>

VkCommandBuffer gpu_begin_raw(gpu_context *gpu) {
    gpu_run_callbacks(gpu, BEFORE_COMMAND);
    return gpu_record_full_barrier(gpu, "raw commands begin");
}

void gpu_end_raw(gpu_context *gpu) {
    gpu_record_full_barrier(gpu, "raw commands end");
}

static void destroy_recording(gpu_object *object) {
    const gpu_recording *recording = (gpu_recording *)object;
    for (uint32_t i = 0; i < recording->pool_count; i++) {
        vkDestroyDescriptorPool(object->gpu->info.device, recording->pools[i], nullptr);
    }
    free(recording->pools);
}

gpu_recording *gpu_begin_recording(gpu_context *gpu, VkCommandBuffer commands) {
    if (!commands) {
        gpu_fail(gpu, GPU_FAILED,
                 "gpu_begin_recording: commands is NULL. Pass a command buffer that has begun.");
    }
    gpu_require_no_recording(gpu, "a second recording");
    gpu_run_callbacks(gpu, BEFORE_COMMAND);
    gpu_wait(gpu); // new buffers must have their contents before these commands run
    gpu_recording *recording = (gpu_recording *)gpu_allocate_object(
        gpu, sizeof *recording, destroy_recording, "recording", nullptr);
    if (recording) {
        recording->batch.commands = commands;
        gpu->recording = recording;
        gpu_record_full_barrier(gpu, "a recording begins");
    }
    return recording;
}

bool gpu_end_recording(gpu_context *gpu) {
    if (!gpu_may_replay(gpu)) {
        return gpu_fail(gpu, GPU_FAILED, "gpu_end_recording: call gpu_begin_recording first.");
    }
    gpu_record_full_barrier(gpu, "a recording ends");
    gpu_record_loop_status_barrier(gpu, gpu->recording->batch.commands);
    gpu->recording = nullptr;
    return gpu_is_ok(gpu);
}

void gpu_free_recording(gpu_recording *recording) {
    gpu_free_object((gpu_object *)recording);
}

bool gpu_may_replay(const gpu_context *gpu) {
    return gpu && gpu->recording;
}
