// The strict device: a Vulkan layer that emulates other hardware on lavapipe, and enforces the
// limits and features that it reports. docs/limits.md is its manual. It is not thread-safe.
#ifndef LAYER_H
#define LAYER_H

#include "control.h"

#include <vulkan/vulkan_core.h>

#include <stdint.h>

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// The intercepted calls. For vkName, strict_Name is this layer's hook and next.Name the driver's
// function.
// clang-format off
#define INSTANCE_CALLS(X)                                                                          \
    X(CreateDevice) X(DestroyInstance) X(EnumerateDeviceExtensionProperties)                       \
    X(EnumeratePhysicalDevices) X(GetPhysicalDeviceFeatures) X(GetPhysicalDeviceFeatures2)         \
    X(GetPhysicalDeviceFormatProperties) X(GetPhysicalDeviceMemoryProperties)                      \
    X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2)                                 \
    X(GetPhysicalDeviceQueueFamilyProperties)
#define OBJECT_CALLS(X, kind) X(Create##kind) X(Destroy##kind)
#define DEVICE_CALLS(X)                                                                            \
    OBJECT_CALLS(X, Buffer) OBJECT_CALLS(X, CommandPool) OBJECT_CALLS(X, DescriptorPool)           \
    OBJECT_CALLS(X, DescriptorSetLayout) OBJECT_CALLS(X, Fence) OBJECT_CALLS(X, Image)             \
    OBJECT_CALLS(X, ImageView) OBJECT_CALLS(X, PipelineLayout) OBJECT_CALLS(X, QueryPool)          \
    OBJECT_CALLS(X, Sampler) OBJECT_CALLS(X, Semaphore) OBJECT_CALLS(X, ShaderModule)              \
    OBJECT_CALLS(X, BufferView)                                                                    \
    X(AllocateCommandBuffers) X(AllocateDescriptorSets) X(AllocateMemory) X(BeginCommandBuffer)    \
    X(BindBufferMemory) X(BindImageMemory) X(CmdDispatch) X(CmdDispatchIndirect)                   \
    X(CreateComputePipelines) X(DestroyDevice) X(DestroyPipeline) X(DeviceWaitIdle)                \
    X(EndCommandBuffer) X(FlushMappedMemoryRanges) X(FreeMemory) X(GetBufferMemoryRequirements)    \
    X(GetImageMemoryRequirements) X(GetQueryPoolResults) X(InvalidateMappedMemoryRanges)           \
    X(MapMemory) X(QueueSubmit) X(QueueWaitIdle) X(ResetCommandPool) X(ResetDescriptorPool)        \
    X(ResetFences) X(UnmapMemory) X(WaitForFences) X(CmdBeginDebugUtilsLabelEXT)                   \
    X(GetPipelineExecutablePropertiesKHR) X(GetPipelineExecutableStatisticsKHR)
// clang-format on

#define DECLARE(name) typeof(vk##name) strict_##name;
INSTANCE_CALLS(DECLARE)
DEVICE_CALLS(DECLARE)

typedef struct dispatch_table {
#define MEMBER(name) PFN_vk##name name;
    INSTANCE_CALLS(MEMBER)
    DEVICE_CALLS(MEMBER)
    PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
    PFN_vkGetDeviceProcAddr GetDeviceProcAddr;
    PFN_vkCmdCopyBuffer CmdCopyBuffer;
} dispatch_table;
extern dispatch_table next;

// ---- profiles.c ----

typedef struct profile {
    const char *name;
    VkPhysicalDeviceType type;
    uint32_t vendor;
    bool minimum_limits, required_features_only, portability;
    enum : uint8_t { MEMORY_COHERENT, MEMORY_UNIFIED, MEMORY_SEPARATE } memory;
    uint32_t atom_size;
    uint32_t timestamp_bits;
    enum : uint8_t { SUBGROUPS_ACCURATE, SUBGROUPS_OVERREPORTED, SUBGROUPS_VARYING } subgroups;
} profile;

// Returns the profile at `index` in $STRICT_DEVICE, with overrides applied, or nullptr past the
// end.
const profile *get_listed_profile(uint32_t index);

// ---- overrides.c ----

// Returns the value of `name` in $STRICT_OVERRIDES, or `value` if it is not listed there.
uint64_t get_override(const char *name, uint64_t value);
void override_limits(VkPhysicalDeviceLimits *limits);

// ---- properties.c ----

const profile *get_profile(VkPhysicalDevice physical);

// ---- features.c ----

// Returns the address of pipelineExecutableInfo in a pNext chain, or nullptr.
VkBool32 *find_executable_info_feature(const void *chain);
void validate_device_create_info(VkPhysicalDevice physical, const VkDeviceCreateInfo *info);

// ---- entry.c ----

// The most recently created device.
typedef struct device_state {
    VkDevice handle;
    VkPhysicalDevice physical;
    const profile *profile;
    VkPhysicalDeviceLimits limits;
    VkPhysicalDeviceMemoryProperties memory;
} device_state;
extern device_state current_device;

// ---- report.c ----

// What $STRICT_REPORT prints when the program ends.
typedef struct report_counters {
    uint64_t instance_count;
    uint64_t peak_object_count, peak_allocated_size, uncached_map_count;
} report_counters;
extern report_counters counters;

// Prints the message and exits with status 70.
[[noreturn, gnu::format(printf, 1, 2)]] void report_violation(const char *format, ...);
void check_limit(uint64_t used, uint64_t limit, const char *description);

// ---- faults.c ----

extern strict_control control;
extern bool is_device_lost;

// Counts a fallible call. Returns an error if $STRICT_FAIL or control.failing_call selects it.
VkResult inject_fault(const char *call);
#define MAY_FAIL(call)                                 \
    do {                                               \
        const VkResult injected = inject_fault(#call); \
        if (injected != VK_SUCCESS) {                  \
            return injected;                           \
        }                                              \
    } while (0)

// A failed call's output is undefined, so the layer writes an invalid handle to it.
#define POISON_HANDLE(handle) memset(handle, 0xEE, sizeof(uint64_t))

// ---- objects.c ----

constexpr int DESCRIPTOR_TYPE_COUNT = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT + 1;

typedef struct descriptor_counts {
    uint32_t sets, per_type[DESCRIPTOR_TYPE_COUNT];
} descriptor_counts;

typedef struct object {
    struct object *older;
    uint64_t handle;
    const char *kind;
    VkDevice device; // the owner, if any

    uint64_t size;      // of memory, or of a shader module's code
    uint8_t *host_copy; // the host's cache of mapped memory, or a copy of that code
    uint8_t *bytes;     // the device memory behind that cache
    uint32_t memory_type;
    bool enumerates_portability;         // of an instance
    descriptor_counts descriptors, used; // of a set layout or a pool
} object;

#define ID(handle) ((uint64_t)(uintptr_t)(handle))
object *track_object(VkDevice owner, uint64_t handle, const char *kind);
object *find_object(uint64_t handle, const char *kind);
void untrack_object(uint64_t handle, const char *kind); // ignores a null handle
const object *get_newest_object();

// The common part of every vkCreate...().
#define CREATE_OR_RETURN(kind, device, info, callbacks, handle)                     \
    do {                                                                            \
        POISON_HANDLE(handle);                                                      \
        MAY_FAIL(vkCreate##kind);                                                   \
        const VkResult result = next.Create##kind(device, info, callbacks, handle); \
        if (result != VK_SUCCESS) {                                                 \
            return result;                                                          \
        }                                                                           \
        track_object(device, ID(*(handle)), #kind);                                 \
    } while (0)

// ---- dispatches.c ----

void check_indirect_dispatches();
void destroy_indirect_log(VkDevice device);

// ---- spirv.c ----

typedef struct shader_requirements {
    uint64_t workgroup_size[3], shared_bytes;
} shader_requirements;

// `constants` may be nullptr.
shader_requirements measure_shader(const uint32_t *code, size_t size,
                                   const VkSpecializationInfo *constants);

#endif
