// A device's log, and the handshake that lets every dispatch reuse it:
//
//     GPU                                    host thread
//     writes status.dispatch_id
//     waits for `analyzed`                   resets `acknowledged`, analyzes, sets `analyzed`
//     clears status.dispatch_id
//     waits for `acknowledged`               resets `analyzed`, sets `acknowledged`
//
// Vulkan forbids setting an event that a pending command buffer waits for
// (VUID-vkSetEvent-event-09543), since a driver may time out. docs/sanitizer.md states the limit.
#define _POSIX_C_SOURCE 200809L // nanosleep(), pthread_sigmask()

#include "layer.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum : uint32_t { SCRATCH_OFFSET = 256, MAX_SLEEP_NANOSECONDS = 1'000'000 };

static size_t get_status_offset() {
    return get_page_table_offset(RECORD_CAPACITY) + sizeof(uint32_t[PAGE_COUNT]);
}

// ---- The GPU's side ----

static const VkMemoryBarrier full_barrier = {
    VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
    VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};

static void record_barrier(const device_state *device, VkCommandBuffer commands) {
    device->CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                               VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0,
                               1, &full_barrier, 0, nullptr, 0, nullptr);
}

static void signal_and_wait(const device_state *device, VkCommandBuffer commands,
                            uint32_t dispatch_id, VkEvent event) {
    device->CmdFillBuffer(commands, device->log.records,
                          get_status_offset() + offsetof(log_status, dispatch_id),
                          sizeof dispatch_id, dispatch_id);
    record_barrier(device, commands);
    device->CmdWaitEvents(commands, 1, &event, VK_PIPELINE_STAGE_HOST_BIT,
                          VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 1, &full_barrier, 0, nullptr, 0,
                          nullptr);
}

void begin_logging(device_state *device, VkCommandBuffer commands, const layout_state *layout) {
    const log_control control = {.scratch_address = device->log.scratch_address};
    device->CmdUpdateBuffer(commands, device->log.control, 0, sizeof control, &control);
    record_barrier(device, commands);
    device->CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout->extended,
                                  device->log.set_index, 1, &device->log.set, 0, nullptr);
}

void end_logging(device_state *device, VkCommandBuffer commands, uint32_t dispatch_id) {
    if (dispatch_id) {
        const device_log *log = &device->log;
        record_barrier(device, commands);
        device->CmdCopyBuffer(commands, log->control, log->records, 1,
                              &(VkBufferCopy){0, get_status_offset(), sizeof(uint32_t)});
        record_barrier(device, commands);
        signal_and_wait(device, commands, dispatch_id, log->analyzed);
        signal_and_wait(device, commands, 0, log->acknowledged);
    }
}

// ---- The host's side ----

// Returns false if the device is being destroyed.
static bool wait_for_status(device_log *log, bool expects_dispatch) {
    for (long nanoseconds = 1000;
         log->is_running && (log->status->dispatch_id != 0) != expects_dispatch;
         nanoseconds += nanoseconds < MAX_SLEEP_NANOSECONDS ? 10'000 : 0) {
        nanosleep(&(struct timespec){0, nanoseconds}, nullptr);
    }
    return log->is_running;
}

static void *drain_log(void *argument) {
    device_state *device = argument;
    device_log *log = &device->log;
    while (wait_for_status(log, true)) {
        device->ResetEvent(device->handle, log->acknowledged);
        pthread_mutex_lock(&device->mutex);
        const recorded_dispatch *dispatch =
            map_get(&device->dispatches, log->status->dispatch_id).pointer;
        const range_array descriptors = get_descriptor_ranges(device, dispatch);
        analyze_dispatch(&(dispatch_log){
            dispatch->shader, log->mapped, log->status->record_count, descriptors.items,
            descriptors.count, device->addressed_buffers.items, device->addressed_buffers.count});
        free(descriptors.items);
        memset(log->mapped, 0, dispatch->shader->sites.count * sizeof(log_record));
        unlock_device(device);
        device->SetEvent(device->handle, log->analyzed);
        wait_for_status(log, false);
        device->ResetEvent(device->handle, log->analyzed);
        device->SetEvent(device->handle, log->acknowledged);
    }
    return nullptr;
}

// ---- Creation ----

#define RETURN_IF_FAILED(...)                     \
    do {                                          \
        const VkResult call_result = __VA_ARGS__; \
        if (call_result != VK_SUCCESS) {          \
            return call_result;                   \
        }                                         \
    } while (false)

// Returns the first type that has all of `required` and `preferred`, or else of `required`.
static uint32_t find_memory_type(const device_state *device, uint32_t allowed,
                                 VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred) {
    for (uint32_t i = 0; i < device->memory.memoryTypeCount; i++) {
        if (allowed >> i & 1 &&
            !((required | preferred) & ~device->memory.memoryTypes[i].propertyFlags)) {
            return i;
        }
    }
    return preferred ? find_memory_type(device, allowed, required, 0) : 0;
}

// The counter is in the device's memory, since it takes an atomic for every record.
static VkResult create_buffer(const device_state *device, bool is_control, VkBuffer *buffer,
                              VkDeviceMemory *memory) {
    const bool has_address = is_control && device->has_addresses;
    const VkBufferCreateInfo info = {
        VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size =
            is_control ? SCRATCH_OFFSET + SCRATCH_SIZE : get_status_offset() + sizeof(log_status),
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 (has_address ? VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : 0)};
    RETURN_IF_FAILED(device->CreateBuffer(device->handle, &info, nullptr, buffer));
    VkMemoryRequirements requirements;
    device->GetBufferMemoryRequirements(device->handle, *buffer, &requirements);
    const VkMemoryAllocateFlagsInfo flags = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
                                             VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const uint32_t type = is_control ? find_memory_type(device, requirements.memoryTypeBits, 0,
                                                        VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)
                                     : find_memory_type(device, requirements.memoryTypeBits,
                                                        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                                            VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                                                        VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    const VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                             has_address ? &flags : nullptr, requirements.size,
                                             type};
    RETURN_IF_FAILED(device->AllocateMemory(device->handle, &allocation, nullptr, memory));
    return device->BindBufferMemory(device->handle, *buffer, *memory, 0);
}

static VkResult create_descriptor_set(device_state *device) {
    constexpr VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    device_log *log = &device->log;
    const VkDescriptorSetLayoutBinding bindings[] = {{0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT},
                                                     {1, type, 1, VK_SHADER_STAGE_COMPUTE_BIT}};
    const VkDescriptorSetLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 2,
        .pBindings = bindings};
    RETURN_IF_FAILED(
        device->CreateDescriptorSetLayout(device->handle, &layout, nullptr, &log->set_layout));
    const VkDescriptorSetLayoutCreateInfo empty = {layout.sType};
    RETURN_IF_FAILED(
        device->CreateDescriptorSetLayout(device->handle, &empty, nullptr, &log->empty_layout));
    const uint32_t set_count = device->limits.maxBoundDescriptorSets;
    log->set_index = (set_count < MAX_SETS ? set_count : MAX_SETS) - 1;
    const VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1, .poolSizeCount = 1,
                                             .pPoolSizes = &(VkDescriptorPoolSize){type, 2}};
    RETURN_IF_FAILED(device->CreateDescriptorPool(device->handle, &pool, nullptr, &log->pool));
    const VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                             nullptr, log->pool, 1, &log->set_layout};
    RETURN_IF_FAILED(device->AllocateDescriptorSets(device->handle, &set, &log->set));
    const VkDescriptorBufferInfo buffers[] = {{log->control, 0, sizeof(log_control)},
                                              {log->records, 0, get_status_offset()}};
    const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = log->set,
                                        .descriptorCount = 2, .descriptorType = type,
                                        .pBufferInfo = buffers};
    device->UpdateDescriptorSets(device->handle, 1, &write, 0, nullptr);
    return VK_SUCCESS;
}

VkResult create_log(device_state *device) {
    device_log *log = &device->log;
    const VkEventCreateInfo event = {VK_STRUCTURE_TYPE_EVENT_CREATE_INFO};
    void *mapped;
    RETURN_IF_FAILED(create_buffer(device, true, &log->control, &log->control_memory));
    RETURN_IF_FAILED(create_buffer(device, false, &log->records, &log->records_memory));
    RETURN_IF_FAILED(
        device->MapMemory(device->handle, log->records_memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    RETURN_IF_FAILED(create_descriptor_set(device));
    RETURN_IF_FAILED(device->CreateEvent(device->handle, &event, nullptr, &log->analyzed));
    RETURN_IF_FAILED(device->CreateEvent(device->handle, &event, nullptr, &log->acknowledged));
    log->mapped = memset(mapped, 0, MAX_SITES * sizeof(log_record));
    log->page_table = memset((char *)mapped + get_page_table_offset(RECORD_CAPACITY), 0,
                             sizeof(uint32_t[PAGE_COUNT]) + sizeof(log_status));
    log->status = (log_status *)(log->page_table + PAGE_COUNT);
    if (device->has_addresses) {
        log->scratch_address =
            SCRATCH_OFFSET + device->GetBufferDeviceAddress(
                                 device->handle, &(VkBufferDeviceAddressInfo){
                                                     VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                                     nullptr, log->control});
    }
    sigset_t all_signals, old_signals; // the program's own threads must receive its signals
    sigfillset(&all_signals);
    pthread_sigmask(SIG_SETMASK, &all_signals, &old_signals);
    log->is_running = true;
    log->is_running = pthread_create(&log->thread, nullptr, drain_log, device) == 0;
    pthread_sigmask(SIG_SETMASK, &old_signals, nullptr);
    return log->is_running ? VK_SUCCESS : VK_ERROR_OUT_OF_HOST_MEMORY;
}

void destroy_log(device_state *device) {
    device_log *log = &device->log;
    if (atomic_exchange(&log->is_running, false)) {
        pthread_join(log->thread, nullptr);
    }
    device->DestroyEvent(device->handle, log->analyzed, nullptr);
    device->DestroyEvent(device->handle, log->acknowledged, nullptr);
    device->DestroyDescriptorPool(device->handle, log->pool, nullptr);
    device->DestroyDescriptorSetLayout(device->handle, log->set_layout, nullptr);
    device->DestroyDescriptorSetLayout(device->handle, log->empty_layout, nullptr);
    device->DestroyBuffer(device->handle, log->control, nullptr);
    device->DestroyBuffer(device->handle, log->records, nullptr);
    device->FreeMemory(device->handle, log->control_memory, nullptr);
    device->FreeMemory(device->handle, log->records_memory, nullptr);
}
