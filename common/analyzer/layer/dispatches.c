// Surrounds each dispatch with the commands that start and finish its log.
#include "layer.h"

#include <stdlib.h>

static void free_dispatch(void *pointer) {
    recorded_dispatch *dispatch = pointer;
    clear_bound_sets(dispatch->sets, dispatch->set_count);
    free(dispatch);
}

static void free_command_state(void *pointer) {
    command_state *state = pointer;
    clear_bound_sets(state->sets, MAX_SETS);
    free(state->dispatch_ids.items);
    free(state);
}

void free_command_states(device_state *device) {
    free_map(&device->dispatches, free_dispatch);
    free_map(&device->commands, free_command_state);
}

// A freed command buffer's state stays until the driver reuses its handle.
VKAPI_ATTR VkResult VKAPI_CALL intercept_BeginCommandBuffer(VkCommandBuffer commands,
                                                            const VkCommandBufferBeginInfo *info) {
    device_state *device = lock_device(commands);
    command_state *state = get_command_state(device, commands);
    for (size_t i = 0; i < state->dispatch_ids.count; i++) {
        free_dispatch(take_pointer(&device->dispatches, state->dispatch_ids.items[i]));
    }
    state->dispatch_ids.count = 0;
    state->pipeline = nullptr;
    state->uses_log = false;
    clear_bound_sets(state->sets, MAX_SETS);
    unlock_device(device);
    return device->BeginCommandBuffer(commands, info);
}

static bool uses_log(VkCommandBuffer commands) {
    device_state *device = lock_device(commands);
    const bool result = get_command_state(device, commands)->uses_log;
    unlock_device(device);
    return result;
}

VKAPI_ATTR void VKAPI_CALL intercept_CmdExecuteCommands(VkCommandBuffer commands, uint32_t count,
                                                        const VkCommandBuffer *secondaries) {
    device_state *device = lock_device(commands);
    command_state *state = get_command_state(device, commands);
    for (uint32_t i = 0; i < count; i++) {
        state->uses_log |= get_command_state(device, secondaries[i])->uses_log;
    }
    unlock_device(device);
    device->CmdExecuteCommands(commands, count, secondaries);
}

VKAPI_ATTR void VKAPI_CALL intercept_CmdBindPipeline(VkCommandBuffer commands,
                                                     VkPipelineBindPoint bind_point,
                                                     VkPipeline pipeline) {
    device_state *device = lock_device(commands);
    if (bind_point == VK_PIPELINE_BIND_POINT_COMPUTE) {
        get_command_state(device, commands)->pipeline =
            map_get(&device->pipelines, KEY(pipeline)).pointer;
    }
    unlock_device(device);
    device->CmdBindPipeline(commands, bind_point, pipeline);
}

// Returns the dispatch's id, or 0 if its pipeline is not instrumented.
static uint32_t begin_dispatch(VkCommandBuffer commands) {
    device_state *device = lock_device(commands);
    command_state *state = get_command_state(device, commands);
    const pipeline_state *pipeline = state->pipeline;
    if (!pipeline || !pipeline->shader) {
        unlock_device(device);
        report_unchecked(pipeline ? pipeline->unchecked_reason : "a dispatch uses a shader object");
        return 0;
    }
    const uint32_t set_count = pipeline->layout->set_count;
    recorded_dispatch *dispatch =
        allocate_zeroed(1, sizeof *dispatch + set_count * sizeof(bound_set));
    *dispatch = (recorded_dispatch){pipeline->shader, set_count};
    for (uint32_t set = 0; set < set_count; set++) {
        copy_bound_set(&dispatch->sets[set], &state->sets[set]);
    }
    const uint32_t id = device->dispatch_count++ % UINT32_MAX + 1;
    map_insert(&device->dispatches, id)->pointer = dispatch;
    APPEND(state->dispatch_ids, id);
    state->uses_log = true;
    unlock_device(device);
    restore_bound_sets(commands, state, pipeline->layout);
    begin_logging(device, commands, pipeline->layout);
    return id;
}

VKAPI_ATTR void VKAPI_CALL intercept_CmdDispatch(VkCommandBuffer commands, uint32_t x, uint32_t y,
                                                 uint32_t z) {
    const uint32_t id = begin_dispatch(commands);
    get_device(commands)->CmdDispatch(commands, x, y, z);
    end_logging(get_device(commands), commands, id);
}

VKAPI_ATTR void VKAPI_CALL intercept_CmdDispatchBase(VkCommandBuffer commands, uint32_t base_x,
                                                     uint32_t base_y, uint32_t base_z, uint32_t x,
                                                     uint32_t y, uint32_t z) {
    const uint32_t id = begin_dispatch(commands);
    get_device(commands)->CmdDispatchBase(commands, base_x, base_y, base_z, x, y, z);
    end_logging(get_device(commands), commands, id);
}

VKAPI_ATTR void VKAPI_CALL intercept_CmdDispatchIndirect(VkCommandBuffer commands, VkBuffer buffer,
                                                         VkDeviceSize offset) {
    const uint32_t id = begin_dispatch(commands);
    get_device(commands)->CmdDispatchIndirect(commands, buffer, offset);
    end_logging(get_device(commands), commands, id);
}

// A device has one log, so only one of its queues may run dispatches at a time.
static device_state *begin_submission(VkQueue queue, bool has_dispatches) {
    device_state *device = get_device(queue);
    pthread_mutex_lock(&device->submit_mutex);
    if (has_dispatches && device->last_queue && device->last_queue != queue) {
        device->QueueWaitIdle(device->last_queue);
    }
    device->last_queue = has_dispatches ? queue : device->last_queue;
    report_submission();
    return device;
}

VKAPI_ATTR VkResult VKAPI_CALL intercept_QueueSubmit(VkQueue queue, uint32_t count,
                                                     const VkSubmitInfo *submits, VkFence fence) {
    bool has_dispatches = false;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < submits[i].commandBufferCount; j++) {
            has_dispatches |= uses_log(submits[i].pCommandBuffers[j]);
        }
    }
    device_state *device = begin_submission(queue, has_dispatches);
    const VkResult result = device->QueueSubmit(queue, count, submits, fence);
    pthread_mutex_unlock(&device->submit_mutex);
    return result;
}

VKAPI_ATTR VkResult VKAPI_CALL intercept_QueueSubmit2(VkQueue queue, uint32_t count,
                                                      const VkSubmitInfo2 *submits, VkFence fence) {
    bool has_dispatches = false;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < submits[i].commandBufferInfoCount; j++) {
            has_dispatches |= uses_log(submits[i].pCommandBufferInfos[j].commandBuffer);
        }
    }
    device_state *device = begin_submission(queue, has_dispatches);
    const VkResult result = device->QueueSubmit2(queue, count, submits, fence);
    pthread_mutex_unlock(&device->submit_mutex);
    return result;
}
