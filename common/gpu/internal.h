// What the helper's files share. Programs include gpu.h only.
#ifndef GPU_INTERNAL_H
#define GPU_INTERNAL_H

#include "gpu_volk.h" // generated: see CMakeLists.txt

#include "gpu.h"
#include "spirv_module.h"

#include <inttypes.h>

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// The pipeline stages that access memory. A barrier makes one wait for others.
typedef enum gpu_stage { STAGE_COMPUTE, STAGE_TRANSFER, STAGE_INDIRECT, STAGE_COUNT } gpu_stage;

// A recorded command. Commands are numbered from 1 in the order of recording.
typedef struct gpu_event {
    uint64_t command;
    gpu_stage stage;
} gpu_event;

// The first member of everything that gpu_make_...() returns.
typedef struct gpu_object gpu_object;
struct gpu_object {
    gpu_context *gpu;
    gpu_object *newer, *older;
    void (*destroy)(gpu_object *object);
    char name[48];
    gpu_event last_write, last_read;
    uint32_t loop_check_tag; // nonzero for a pipeline whose loops are checked
};

struct gpu_buffer {
    gpu_object object;
    VkBuffer handle;
    VkDeviceMemory memory;
    VkBufferUsageFlags usage;
    VkDeviceAddress address;
    uint64_t size;
    uint64_t offset, range; // within `handle`, in whole words
};

struct gpu_image {
    gpu_object object;
    VkImage handle;
    VkImageView view;
    VkDeviceMemory memory;
    VkFormat format;
    uint32_t width, height, row_size;
    bool supports_linear_filter;
};

struct gpu_sampler {
    gpu_object object;
    VkSampler handle;
    VkFilter filter;
};

// A shader with the values of its specialization constants, and what follows from them.
typedef struct gpu_specialization {
    const gpu_shader *shader;
    VkSpecializationMapEntry entries[GPU_MAX_CONSTANTS + 1];
    uint32_t values[GPU_MAX_CONSTANTS + 1];
    uint32_t constant_count;
    uint32_t workgroup_size[3];
    uint32_t subgroup_size; // 0 if the driver chooses
    bool disable_robust_access;
    spirv_analysis analysis;
} gpu_specialization;

typedef struct gpu_pipeline_handles {
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline pipeline;
} gpu_pipeline_handles;

struct gpu_pipeline {
    gpu_object object;
    gpu_specialization specialization;
    gpu_pipeline_handles handles;
    gpu_pipeline_handles unchecked; // without the loop check, created only for raw use
    gpu_statistics statistics;
};

// A buffer that stays mapped.
typedef struct gpu_host_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    uint8_t *mapped;
} gpu_host_buffer;

enum { BATCH_COUNT = 3, STAGING_SIZE = 4 << 20 };

// One submission and its transient resources. While the GPU runs one batch, the host records the
// next.
typedef struct gpu_batch {
    enum { BATCH_IDLE, BATCH_RECORDING, BATCH_RUNNING } state;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkDescriptorPool descriptor_pool;
    VkFence fence;
    gpu_host_buffer staging;
    uint32_t command_count, descriptor_count;
    size_t staging_used;

    // Where the last `read_size` bytes of staging go once the batch has run.
    uint8_t *read_destination;
    size_t read_size;
} gpu_batch;

// A batch that the program submits itself. It takes another descriptor pool whenever one is full.
struct gpu_recording {
    gpu_object object;
    gpu_batch batch;
    VkDescriptorPool *pools;
    uint32_t pool_count;
};

// The device's enabled features, and its properties.
typedef struct gpu_features {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan11Features core11;
    VkPhysicalDeviceVulkan12Features core12;
    VkPhysicalDeviceMaintenance4Features maintenance4;
    VkPhysicalDeviceSubgroupSizeControlFeatures size_control;
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics;
    VkPhysicalDevicePipelineRobustnessFeaturesEXT robustness;
#ifdef VK_KHR_shader_subgroup_rotate
    VkPhysicalDeviceShaderSubgroupRotateFeaturesKHR rotate;
#endif
    VkPhysicalDeviceSubgroupProperties subgroups;
    VkPhysicalDeviceSubgroupSizeControlProperties subgroup_sizes;
    VkPhysicalDeviceMemoryProperties memory;
    VkPhysicalDeviceFloatControlsProperties float_controls;
    uint32_t timestamp_bits;
    uint32_t api_version;
    bool is_satisfied[96]; // for each row of the table in capabilities.c
} gpu_features;

struct gpu_context {
    gpu_info info;
    gpu_features features;
    bool adopted;
    bool has_old_layer; // the validation layer predates the recent extensions

    VkDebugUtilsMessengerEXT messenger;
    PFN_vkSetDebugUtilsObjectNameEXT set_name; // these three are NULL without VK_EXT_debug_utils
    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label;
    gpu_statistics largest_statistics;

    gpu_status status;
    char error[2048];
    char unknown_capability[48];
    FILE *trace;

    gpu_object *newest;
    uint32_t unnamed_object_count;

    gpu_batch batches[BATCH_COUNT];
    uint32_t current_batch;
    gpu_recording *recording; // if set, receives the commands instead of a batch

    uint64_t command;                         // the number of the latest command
    uint64_t last_use[STAGE_COUNT];           // the latest command in each stage
    uint64_t synchronized_until[STAGE_COUNT]; // each stage sees all commands up to this one

    bool manual_barriers;

    gpu_callback *callbacks;
    bool in_callback;

    bool subgroups_probed, loops_probed;
    uint32_t subgroup_size, loop_limit;
    gpu_host_buffer loop_status; // these two exist only on a driver with a loop limit
    VkBufferView loop_status_view;
};

// The files form layers, from the lowest here. Each calls only those that are listed above it.

// ---- Errors ----

// errors.c
bool gpu_is_ok(const gpu_context *gpu);
bool gpu_check_result(gpu_context *gpu, VkResult result, const char *call);
#define VK_CALL(gpu, function, ...) gpu_check_result(gpu, function(__VA_ARGS__), #function)

// A creation that fails may leave any value in its handle, so these set it to null.
bool gpu_check_creation(gpu_context *gpu, VkResult result, const char *call, void *handle);
#define VK_CREATE(gpu, function, create, handle)                                              \
    gpu_check_creation(gpu, function((gpu)->info.device, create, nullptr, handle), #function, \
                       handle)

bool gpu_require_pointer(gpu_context *gpu, const void *pointer, const char *call,
                         const char *parameter);
bool gpu_require_no_recording(gpu_context *gpu, const char *operation);
[[gnu::format(printf, 2, 3)]] void gpu_trace(const gpu_context *gpu, const char *format, ...);

// ---- The device ----

// extensions.c
typedef struct gpu_extensions {
    VkExtensionProperties offered[1024];
    const char *enabled[64];
    uint32_t offered_count, enabled_count;
} gpu_extensions;
bool gpu_is_offered(const gpu_extensions *extensions, const char *name);
bool gpu_enable_if_offered(gpu_extensions *extensions, const char *name);
bool gpu_enable_required(gpu_context *gpu, gpu_extensions *extensions, const char *const *names);

// debug.c
bool gpu_is_variable_set(const char *variable);
VkDebugUtilsMessengerCreateInfoEXT gpu_describe_messenger(gpu_context *gpu);
void gpu_start_debugging(gpu_context *gpu, bool validate);
void gpu_stop_debugging(gpu_context *gpu);
void gpu_mark_capture(const gpu_context *gpu, const char *marker);
void gpu_set_name(const gpu_object *object, VkObjectType type, uint64_t handle);
void gpu_read_statistics(gpu_pipeline *pipeline);

// instance.c
bool gpu_load_vulkan(gpu_context *gpu);
bool gpu_create_instance(gpu_context *gpu, const gpu_desc *desc);

// device_selection.c
bool gpu_select_device(gpu_context *gpu, const char *requested);
bool gpu_print_devices(gpu_context *gpu, FILE *file);
int gpu_pick_device(const VkPhysicalDeviceProperties *devices, uint32_t count,
                    const char *requested);

// capabilities.c
void gpu_record_capabilities(gpu_context *gpu, const VkDeviceCreateInfo *device);
const char *gpu_find_missing_feature(gpu_context *gpu, const gpu_shader *shader);

// device.c
bool gpu_create_device(gpu_context *gpu, const gpu_desc *desc);
void gpu_adopt_device(gpu_context *gpu, const gpu_adopt_desc *desc);

// ---- Memory ----

// memory.c
typedef enum gpu_memory_use { MEMORY_DEVICE, MEMORY_STAGING } gpu_memory_use;
int gpu_pick_memory_type(const VkPhysicalDeviceMemoryProperties *memory, uint32_t allowed,
                         gpu_memory_use use);
bool gpu_allocate_memory(gpu_context *gpu, VkMemoryRequirements requirements, gpu_memory_use use,
                         VkDeviceMemory *memory);
bool gpu_create_buffer(gpu_context *gpu, uint64_t size, VkBufferUsageFlags usage,
                       gpu_memory_use use, VkBuffer *buffer, VkDeviceMemory *memory);
bool gpu_create_host_buffer(gpu_context *gpu, uint64_t size, VkBufferUsageFlags usage,
                            gpu_host_buffer *buffer);
void gpu_destroy_host_buffer(gpu_context *gpu, const gpu_host_buffer *buffer);
bool gpu_flush_host_buffer(gpu_context *gpu, const gpu_host_buffer *buffer);
bool gpu_invalidate_host_buffer(gpu_context *gpu, const gpu_host_buffer *buffer);
void gpu_copy_bytes(uint8_t *to, const uint8_t *from, size_t size);

// loop_status.c
bool gpu_create_loop_status(gpu_context *gpu);
void gpu_record_loop_status_barrier(const gpu_context *gpu, VkCommandBuffer commands);
bool gpu_check_loop_status(gpu_context *gpu);

// ---- Batches ----

// batch.c. gpu_acquire_batch() returns a batch with capacity for one more command, or nullptr after
// an error.
VkDescriptorType gpu_get_descriptor_type(gpu_resource_kind kind);
gpu_batch *gpu_acquire_batch(gpu_context *gpu, uint32_t descriptor_count, size_t staging_size);
uint64_t gpu_stage_write(gpu_batch *batch, const uint8_t *data, size_t size);
uint64_t gpu_stage_read(gpu_batch *batch, uint8_t *data, size_t size);
void gpu_destroy_batches(gpu_context *gpu);

// barriers.c
typedef struct gpu_use {
    gpu_object *object;
    gpu_stage stage;
    gpu_access access;
} gpu_use;
void gpu_synchronize(gpu_context *gpu, VkCommandBuffer commands, const gpu_use *uses,
                     uint32_t count);
void gpu_begin_transfer(gpu_batch *batch, gpu_object *object, gpu_access access, const char *verb);
void gpu_record_host_barrier(gpu_batch *batch, const gpu_object *object);
VkCommandBuffer gpu_record_full_barrier(gpu_context *gpu, const char *reason);

// ---- Resources: these files, and image.c and recording.c ----

// object.c. A new object is zeroed. It is nullptr after an error, now or earlier.
gpu_object *gpu_allocate_object(gpu_context *gpu, size_t size, void (*destroy)(gpu_object *),
                                const char *kind, const char *name);
void gpu_free_object(gpu_object *object);

// callback.c
typedef enum gpu_trigger { BEFORE_READ, BEFORE_COMMAND } gpu_trigger;
bool gpu_run_callbacks(gpu_context *gpu, gpu_trigger trigger);

// buffer.c
bool gpu_require_usage(const gpu_buffer *buffer, VkBufferUsageFlags usage, const char *name);
#define REQUIRE_USAGE(buffer, usage) \
    gpu_require_usage(buffer, VK_BUFFER_USAGE_##usage##_BIT, #usage)

// timer.c
uint64_t gpu_ticks_between(uint64_t start, uint64_t stop, uint32_t valid_bits);

// ---- Dispatch: these files, and then dispatch.c, probes.c, pipeline.c and context.c ----

// pipeline_validation.c
bool gpu_requires_subgroup_size(const gpu_context *gpu, const gpu_specialization *specialization);
void gpu_specialize(const gpu_pipeline_desc *desc, uint32_t subgroup_size,
                    gpu_specialization *result);
bool gpu_validate_specialization(gpu_context *gpu, const gpu_specialization *specialization);

// pipeline_creation.c
gpu_pipeline *gpu_create_pipeline(gpu_context *gpu, const gpu_specialization *specialization,
                                  bool check_loops);

#endif
