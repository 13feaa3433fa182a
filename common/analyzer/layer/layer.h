// The Vulkan layer behind vkladder-sanitize and vkladder-profile. It instruments each compute
// pipeline, binds a log before each dispatch, and has a thread analyze the log after it.
#ifndef LAYER_H
#define LAYER_H

#include "analyzer.h"

#include <vulkan/vk_layer.h>

#include <pthread.h>
#include <stdatomic.h>

// The functions that the layer intercepts, as vkNAME -> intercept_NAME.
// clang-format off
#define INTERCEPTED_FUNCTIONS(X)                                                                   \
    X(DestroyDevice) X(QueueSubmit) X(QueueSubmit2) X(AllocateMemory) X(CreateBuffer)              \
    X(DestroyBuffer) X(BindBufferMemory) X(BindBufferMemory2) X(GetBufferDeviceAddress)            \
    X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) X(AllocateDescriptorSets)           \
    X(ResetDescriptorPool) X(DestroyDescriptorPool) X(UpdateDescriptorSets)                        \
    X(CreateDescriptorUpdateTemplate) X(UpdateDescriptorSetWithTemplate) X(CmdBindDescriptorSets)  \
    X(CmdPushDescriptorSetKHR) X(CmdPushDescriptorSetWithTemplateKHR) X(CreateShaderModule)        \
    X(DestroyShaderModule) X(CreatePipelineLayout) X(DestroyPipelineLayout)                        \
    X(CreateComputePipelines) X(DestroyPipeline) X(BeginCommandBuffer) X(CmdExecuteCommands)       \
    X(CmdBindPipeline) X(CmdDispatch) X(CmdDispatchBase) X(CmdDispatchIndirect)

// Those that it only calls.
#define CALLED_FUNCTIONS(X)                                                                        \
    X(GetDeviceProcAddr) X(QueueWaitIdle) X(FreeMemory) X(MapMemory)                               \
    X(GetBufferMemoryRequirements) X(CreateDescriptorPool) X(CreateEvent) X(DestroyEvent)          \
    X(SetEvent) X(ResetEvent) X(CmdPipelineBarrier) X(CmdUpdateBuffer) X(CmdCopyBuffer)            \
    X(CmdFillBuffer) X(CmdWaitEvents)

// Vulkan 1.4's ways to bind descriptors. Debian 12's headers lack their structs, so the layer
// only notes that it no longer knows the bound descriptors.
#define OPAQUE_BIND_FUNCTIONS(X)                                                                   \
    X(CmdBindDescriptorSets2) X(CmdPushDescriptorSet2) X(CmdPushDescriptorSetWithTemplate2)
// clang-format on

typedef void VKAPI_CALL opaque_bind_function(VkCommandBuffer commands, const void *info);

// The hash maps' key for a handle, which may be a pointer or an integer.
#define KEY(handle) ((uint64_t)(handle))

enum : uint32_t { RECORD_CAPACITY = 6 << 20, MAX_SETS = 32 };

// One buffer descriptor.
typedef struct descriptor_slot {
    uint32_t binding, element;
    VkDescriptorType type;
    VkDescriptorBufferInfo buffer;
} descriptor_slot;

// The buffer descriptors of a set or a set layout, ordered by binding and element.
typedef ARRAY(descriptor_slot) slot_array;

typedef struct layout_state {
    VkPipelineLayout extended; // with the log's set; null if that exceeds the device's limits
    uint32_t set_count;
    slot_array sets[MAX_SETS];
    uint64_t set_hashes[MAX_SETS];
    atomic_uint reference_count;
} layout_state;

typedef struct pipeline_state {
    instrumented_shader *shader; // nullptr if the pipeline runs unmodified
    const char *unchecked_reason;
    layout_state *layout;
} pipeline_state;

// A set's descriptors may change after it is bound, so they are read when a dispatch has run.
typedef struct bound_set {
    VkDescriptorSet handle; // null for push descriptors
    ARRAY(uint32_t) dynamic_offsets;
    slot_array pushed;
    bool is_disturbed; // by the log's set, which was bound with a layout that lacks this set
} bound_set;

// A dispatch as it was recorded. It is analyzed each time that it runs.
typedef struct recorded_dispatch {
    const instrumented_shader *shader;
    uint32_t set_count;
    bound_set sets[];
} recorded_dispatch;

typedef struct command_state {
    const pipeline_state *pipeline;
    bound_set sets[MAX_SETS];
    ARRAY(uint32_t) dispatch_ids;
    bool uses_log; // itself, or through a secondary command buffer
} command_state;

typedef ARRAY(memory_range) range_array;

// Where the GPU tells the host that the log is complete.
typedef struct log_status {
    _Atomic uint32_t record_count;
    _Atomic uint32_t dispatch_id; // 0 while there is nothing to analyze
} log_status;

typedef struct device_log {
    VkBuffer control, records;
    VkDeviceMemory control_memory, records_memory;
    VkDeviceAddress scratch_address;
    log_record *mapped;
    uint32_t *page_table;
    log_status *status;
    uint32_t set_index; // the highest
    VkDescriptorSetLayout set_layout, empty_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    VkEvent analyzed, acknowledged;
    pthread_t thread;
    atomic_bool is_running;
} device_log;

typedef struct device_state {
    VkDevice handle;
#define DECLARE_POINTER(name) PFN_vk##name name;
    INTERCEPTED_FUNCTIONS(DECLARE_POINTER)
    CALLED_FUNCTIONS(DECLARE_POINTER)
#define DECLARE_OPAQUE_POINTER(name) opaque_bind_function *name;
    OPAQUE_BIND_FUNCTIONS(DECLARE_OPAQUE_POINTER)
    PFN_vkGetDeviceProcAddr get_layers_function; // see entry.c
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory;
    bool has_robust_access, has_addresses;
    analysis_mode mode;
    device_log log;

    pthread_mutex_t submit_mutex;
    VkQueue last_queue;

    // Guards all below. The log's thread needs it before a pending command buffer can continue, and
    // a driver may wait for that command buffer in any call, so no driver call is made under it.
    pthread_mutex_t mutex;
    hash_map allocations, buffers, set_layouts, sets, pools, templates, modules, layouts, pipelines,
        commands;
    hash_map dispatches;        // by id
    hash_map set_layout_hashes; // equal for layouts with the same bindings
    uint32_t allocation_count, dispatch_count;
    range_array addressed_buffers;
} device_state;

#define DECLARE_INTERCEPTOR(name) typeof(vk##name) intercept_##name;
INTERCEPTED_FUNCTIONS(DECLARE_INTERCEPTOR)

#define DECLARE_OPAQUE_INTERCEPTOR(name) opaque_bind_function intercept_##name;
OPAQUE_BIND_FUNCTIONS(DECLARE_OPAQUE_INTERCEPTOR)

// devices.c. `handle` is a device, or one of its queues or command buffers.
void register_device(const void *handle, device_state *device);
device_state *get_device(const void *handle);
device_state *lock_device(const void *handle);
void unlock_device(device_state *device);
void store_state(device_state *device, hash_map *map, uint64_t key, void *state); // locks
void *take_state(device_state *device, hash_map *map, uint64_t key); // locks, and removes the key
void *take_pointer(hash_map *map, uint64_t key); // removes the key, and returns its value
void *get_or_create(hash_map *map, uint64_t key, size_t size); // a new state is zeroed
void free_map(hash_map *map, void (*free_value)(void *));
const void *find_in_chain(const void *chain, VkStructureType type);
command_state *get_command_state(device_state *device, VkCommandBuffer commands);

// buffers.c
memory_range get_descriptor_range(const device_state *device, uint32_t set,
                                  const descriptor_slot *slot);

// descriptors.c
void copy_slots(slot_array *to, const slot_array *from);
void copy_bound_set(bound_set *to, const bound_set *from);
void clear_bound_sets(bound_set *sets, uint32_t count);
range_array get_descriptor_ranges(const device_state *device, const recorded_dispatch *dispatch);
void restore_bound_sets(VkCommandBuffer commands, command_state *state, const layout_state *layout);
void free_descriptor_states(device_state *device);

// pipelines.c
void free_pipeline_states(device_state *device);

// dispatches.c
void free_command_states(device_state *device);

// log_buffer.c
VkResult create_log(device_state *device);
void destroy_log(device_state *device);
void begin_logging(device_state *device, VkCommandBuffer commands, const layout_state *layout);
void end_logging(device_state *device, VkCommandBuffer commands, uint32_t dispatch_id);

// reports.c
analysis_mode get_analysis_mode();
void analyze_dispatch(const dispatch_log *log);
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
void report_unchecked(const char *reason);
void report_submission();

#endif
