// Timers on the GPU's own clock, which the host's work and waiting do not affect.
#include "internal.h"

#include <math.h>

enum { START, STOP, QUERY_COUNT };

struct gpu_timer {
    gpu_object object;
    VkQueryPool queries; // null if the queue has no timestamps
    enum { TIMER_NEW, TIMER_RUNNING, TIMER_STOPPED } state;
};

static void destroy_timer(gpu_object *object) {
    vkDestroyQueryPool(object->gpu->info.device, ((gpu_timer *)object)->queries, nullptr);
}

gpu_timer *gpu_make_timer(gpu_context *gpu) {
    gpu_timer *timer =
        (gpu_timer *)gpu_allocate_object(gpu, sizeof *timer, destroy_timer, "timer", nullptr);
    const VkQueryPoolCreateInfo create = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                          .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                          .queryCount = QUERY_COUNT};
    const bool created = timer && (gpu->features.timestamp_bits == 0 ||
                                   VK_CREATE(gpu, vkCreateQueryPool, &create, &timer->queries));
    return created ? timer : nullptr;
}

void gpu_free_timer(gpu_timer *timer) {
    gpu_free_object((gpu_object *)timer);
}

void gpu_start_timer(gpu_timer *timer) {
    // Earlier work must not be measured.
    VkCommandBuffer commands =
        timer ? gpu_record_full_barrier(timer->object.gpu, "a timer starts") : VK_NULL_HANDLE;
    if (!commands) {
        return;
    }
    timer->state = TIMER_RUNNING;
    if (timer->queries) {
        vkCmdResetQueryPool(commands, timer->queries, START, QUERY_COUNT);
        vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timer->queries, START);
    }
}

void gpu_stop_timer(gpu_timer *timer) {
    const gpu_batch *batch = timer ? gpu_acquire_batch(timer->object.gpu, 0, 0) : nullptr;
    if (!batch) {
        return;
    }
    if (timer->state != TIMER_RUNNING) {
        gpu_fail(timer->object.gpu, GPU_FAILED, "gpu_stop_timer: call gpu_start_timer first.");
    } else if (timer->queries) {
        vkCmdWriteTimestamp(batch->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timer->queries,
                            STOP);
    }
    timer->state = TIMER_STOPPED;
}

// A clock with fewer than 64 bits wraps around.
uint64_t gpu_ticks_between(uint64_t start, uint64_t stop, uint32_t valid_bits) {
    return (stop - start) & (valid_bits < 64 ? (UINT64_C(1) << valid_bits) - 1 : UINT64_MAX);
}

double gpu_read_timer(gpu_timer *timer) {
    if (!timer) {
        return NAN;
    }
    gpu_context *gpu = timer->object.gpu;
    if (timer->state != TIMER_STOPPED) {
        gpu_fail(gpu, GPU_FAILED, "gpu_read_timer: start and stop the timer first.");
    }
    uint64_t timestamps[QUERY_COUNT];
    if (!gpu_wait(gpu) || !timer->queries ||
        !VK_CALL(gpu, vkGetQueryPoolResults, gpu->info.device, timer->queries, START, QUERY_COUNT,
                 sizeof timestamps, timestamps, sizeof *timestamps,
                 VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT)) {
        return NAN;
    }
    const uint64_t ticks =
        gpu_ticks_between(timestamps[START], timestamps[STOP], gpu->features.timestamp_bits);
    return (double)ticks * gpu->info.properties.limits.timestampPeriod * 1e-9;
}
