// Automatic barriers. The GPU may overlap or reorder any commands that no barrier separates, so
// each buffer and image stores the last command that wrote it and the last that read it. A new
// command waits if it accesses what was written, or writes what was read, since its stage last
// waited.
//
// Barriers here cover all memory: drivers gain nothing from a barrier per buffer.
#include "internal.h"

static const struct {
    const char *name;
    VkPipelineStageFlags stage;
    VkAccessFlags reads, writes;
} stages[STAGE_COUNT] = {
    [STAGE_COMPUTE] = {"compute", VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                       VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_UNIFORM_READ_BIT,
                       VK_ACCESS_SHADER_WRITE_BIT},
    [STAGE_TRANSFER] = {"transfer", VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT,
                        VK_ACCESS_TRANSFER_WRITE_BIT},
    [STAGE_INDIRECT] = {"indirect", VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT,
                        VK_ACCESS_INDIRECT_COMMAND_READ_BIT, 0},
};

static void record_barrier(VkCommandBuffer commands, VkPipelineStageFlags from,
                           VkAccessFlags writes, VkPipelineStageFlags to, VkAccessFlags accesses) {
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = writes,
                                     .dstAccessMask = accesses};
    vkCmdPipelineBarrier(commands, from, to, 0, 1, &barrier, 0, nullptr, 0, nullptr);
}

// Makes one stage wait for every command so far, in earlier submissions too.
static void wait_for_earlier_commands(gpu_context *gpu, VkCommandBuffer commands,
                                      gpu_stage waiting) {
    VkPipelineStageFlags from = 0;
    VkAccessFlags writes = 0;
    for (gpu_stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (gpu->last_use[stage] > gpu->synchronized_until[waiting]) {
            from |= stages[stage].stage;
            writes |= stages[stage].writes;
        }
    }
    if (from) {
        record_barrier(commands, from, writes, stages[waiting].stage,
                       stages[waiting].reads | stages[waiting].writes);
    }
    gpu->synchronized_until[waiting] = gpu->command;
}

// Records a barrier if `use` has a hazard with the `earlier` command, whose access was
// `earlier_access`.
static void order_after(gpu_context *gpu, VkCommandBuffer commands, gpu_use use, gpu_event earlier,
                        const char *earlier_access) {
    if (earlier.command <= gpu->synchronized_until[use.stage]) {
        return;
    }
    const bool is_manual =
        gpu->manual_barriers && earlier.stage == STAGE_COMPUTE && use.stage == STAGE_COMPUTE;
    gpu_trace(gpu, "  %s %s -> %s: %s after %s of %s\n", is_manual ? "MISSING barrier" : "barrier",
              stages[earlier.stage].name, stages[use.stage].name,
              use.access & GPU_READ ? "read" : "write", earlier_access, use.object->name);
    if (!is_manual) {
        wait_for_earlier_commands(gpu, commands, use.stage);
    }
}

// Call before recording a command, with all the objects that it accesses.
void gpu_synchronize(gpu_context *gpu, VkCommandBuffer commands, const gpu_use *uses,
                     uint32_t count) {
    for (const gpu_use *use = uses; use < uses + count; use++) {
        order_after(gpu, commands, *use, use->object->last_write, "write");
        if (use->access & GPU_WRITE) {
            const gpu_use write = {use->object, use->stage, GPU_WRITE};
            order_after(gpu, commands, write, use->object->last_read, "read");
        }
    }
    gpu->command++;
    for (const gpu_use *use = uses; use < uses + count; use++) {
        const gpu_event now = {gpu->command, use->stage};
        gpu->last_use[use->stage] = gpu->command;
        *(use->access & GPU_WRITE ? &use->object->last_write : &use->object->last_read) = now;
    }
}

void gpu_begin_transfer(gpu_batch *batch, gpu_object *object, gpu_access access, const char *verb) {
    gpu_synchronize(object->gpu, batch->commands, &(gpu_use){object, STAGE_TRANSFER, access}, 1);
    gpu_trace(object->gpu, "%s %s\n", verb, object->name);
}

// A fence tells the host that a copy has completed, but only a barrier makes its bytes visible
// there.
void gpu_record_host_barrier(gpu_batch *batch, const gpu_object *object) {
    gpu_trace(object->gpu, "  barrier transfer -> host: read after write of the staging buffer\n");
    record_barrier(batch->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
                   VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
}

VkCommandBuffer gpu_record_full_barrier(gpu_context *gpu, const char *reason) {
    const gpu_batch *batch = gpu_acquire_batch(gpu, 0, 0);
    if (!batch) {
        return VK_NULL_HANDLE;
    }
    gpu_trace(gpu, "  barrier all -> all: %s\n", reason);
    record_barrier(batch->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_WRITE_BIT,
                   VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                   VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
    for (gpu_stage stage = 0; stage < STAGE_COUNT; stage++) {
        gpu->synchronized_until[stage] = gpu->command;
    }
    return batch->commands;
}

void gpu_set_manual_barriers(gpu_context *gpu, bool manual) {
    if (gpu) {
        gpu->manual_barriers = manual;
    }
}

void gpu_barrier(gpu_context *gpu) {
    const gpu_batch *batch = gpu_acquire_batch(gpu, 0, 0);
    if (batch) {
        gpu_trace(gpu, "  barrier compute -> compute: gpu_barrier()\n");
        wait_for_earlier_commands(gpu, batch->commands, STAGE_COMPUTE);
    }
}
