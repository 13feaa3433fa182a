// The helper: Vulkan compute without the set-up. docs/helper.md is its manual.
//
// Writes, copies and dispatches are recorded in order, with the barriers that they need, and run
// by the time you read a result. In every descriptor struct, zero means the default, and a NULL
// descriptor is all zeros.
//
// Errors are sticky: the first is printed with its remedy, later calls do nothing (and accept the
// NULL that a failed gpu_make_...() returns), and reads return false. Use a context from one
// thread.
#ifndef GPU_H
#define GPU_H

#include <vulkan/vulkan.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gpu_context gpu_context;
typedef struct gpu_buffer gpu_buffer;
typedef struct gpu_image gpu_image;
typedef struct gpu_sampler gpu_sampler;
typedef struct gpu_pipeline gpu_pipeline;
typedef struct gpu_timer gpu_timer;
typedef struct gpu_recording gpu_recording;
typedef struct gpu_callback gpu_callback;

// A GLSL float16_t in a generated header.
#ifdef __FLT16_MANT_DIG__
__extension__ typedef _Float16 gpu_float16;
#endif

// ---- The context ----

typedef struct gpu_desc {
    const char *device; // an index or part of a name; default: $GPU_DEVICE, or else the best one
    bool validate;      // also set by GPU_VALIDATE=1: validation errors and warnings are failures
    bool print;         // also set by GPU_PRINTF=1: validates, and shows shaders' debugPrintfEXT()
    bool statistics;    // for gpu_take_statistics()
    FILE *trace;        // receives each command and barrier; GPU_TRACE=1 means standard error
    bool disable_robust_access; // an out-of-bounds index may then reach another buffer, or crash
    bool compute_only; // prefer a queue without graphics: NVIDIA gives it more shared memory
    bool quiet;        // do not print the device's name
    const char *const *instance_extensions; // to enable as well; ends with NULL
    const char *const *device_extensions;   // likewise
    VkBaseOutStructure *features;           // a chain of those extensions' feature structs
} gpu_desc;

typedef enum gpu_status {
    GPU_OK,
    GPU_FAILED,
    GPU_NO_SUCH_DEVICE, // there are devices, but not the one named
    GPU_UNSUPPORTED,    // the device lacks a feature, or a limit is too low
} gpu_status;

typedef struct gpu_info {
    VkPhysicalDeviceProperties properties; // its name, type and limits
    uint64_t max_buffer_size; // a binding may be limited to less: see properties.limits
    uint32_t compute_units;   // SMs or CUs; an estimate if the driver does not report it
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue;
    uint32_t queue_family;
    uint32_t min_subgroup_size, max_subgroup_size; // that a pipeline may require; 0 if it may not
} gpu_info;

// Close the context even if opening it failed.
gpu_context *gpu_open(const gpu_desc *desc);

// Waits for the work and frees all remaining objects. Returns true if no error occurred.
bool gpu_close(gpu_context *gpu);

const gpu_info *gpu_get_info(const gpu_context *gpu);
gpu_status gpu_get_status(const gpu_context *gpu);
const char *gpu_get_error(const gpu_context *gpu); // empty if the status is GPU_OK

// Two properties that tuning often depends on.
static inline bool gpu_is_discrete(const gpu_context *gpu) {
    return gpu_get_info(gpu)->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

enum { GPU_AMD = 0x1002, GPU_NVIDIA = 0x10DE };
static inline bool gpu_is_from(const gpu_context *gpu, uint32_t vendor) {
    return gpu_get_info(gpu)->properties.vendorID == vendor;
}

// Lets code built on the helper report its own errors in the same sticky way. Returns false.
bool gpu_fail(gpu_context *gpu, gpu_status status, const char *format, ...)
#ifdef __GNUC__
    __attribute__((format(printf, 3, 4)))
#endif
    ;

// Prints one line per device, with its index.
bool gpu_list_devices(FILE *file);

// The size of the full subgroups that a shader gets by including subgroup_size.glsl, or 0 if this
// device cannot guarantee one. The first call runs a probe and waits for it.
uint32_t gpu_subgroup_size(gpu_context *gpu);

// The number of iterations, summed over a shader's loops, after which the driver truncates them, or
// 0 if it never does. A truncated loop fails the context. The first call runs a probe and waits.
uint32_t gpu_get_loop_limit(gpu_context *gpu);

// ---- Buffers ----

typedef struct gpu_buffer_desc {
    uint64_t size;    // in bytes; may be 0
    const void *data; // default: zeros
    const char *name; // for errors and the trace
} gpu_buffer_desc;

// A buffer in the GPU's own memory, valid for any usage: storage, uniform, indirect, by address.
gpu_buffer *gpu_make_buffer(gpu_context *gpu, const gpu_buffer_desc *desc);
void gpu_free_buffer(gpu_buffer *buffer); // like every gpu_free_...(), waits for recorded work
uint64_t gpu_buffer_size(const gpu_buffer *buffer);
VkDeviceAddress gpu_buffer_address(const gpu_buffer *buffer);
VkBuffer gpu_buffer_handle(const gpu_buffer *buffer);

// `data` is copied before the call returns.
void gpu_write(gpu_buffer *buffer, const void *data, size_t size);
void gpu_write_at(gpu_buffer *buffer, uint64_t offset, const void *data, size_t size);

// Submits and waits.
bool gpu_read(gpu_buffer *buffer, void *data, size_t size);
bool gpu_read_at(gpu_buffer *buffer, uint64_t offset, void *data, size_t size);

void gpu_fill(gpu_buffer *buffer, uint32_t word);
void gpu_copy(gpu_buffer *to, gpu_buffer *from, uint64_t size);

// ---- Images and samplers ----

typedef struct gpu_image_desc {
    uint32_t width, height;
    VkFormat format;  // default: VK_FORMAT_R8G8B8A8_UNORM
    const void *data; // rows from the top, with no padding; default: zeros
    const char *name;
} gpu_image_desc;

// A 2D image that shaders can load, store and sample. Between calls its layout is general.
gpu_image *gpu_make_image(gpu_context *gpu, const gpu_image_desc *desc);
void gpu_free_image(gpu_image *image);
VkImage gpu_image_handle(const gpu_image *image);

// Both move the whole image, and `size` must be its size in bytes.
void gpu_write_image(gpu_image *image, const void *data, size_t size);
bool gpu_read_image(gpu_image *image, void *data, size_t size);

typedef struct gpu_sampler_desc {
    VkFilter filter;                   // default: nearest
    VkSamplerAddressMode address_mode; // default: repeat
    VkBorderColor border;              // default: float zeros
} gpu_sampler_desc;

gpu_sampler *gpu_make_sampler(gpu_context *gpu, const gpu_sampler_desc *desc);
void gpu_free_sampler(gpu_sampler *sampler);
VkSampler gpu_sampler_handle(const gpu_sampler *sampler);

// The argument for a GLSL sampler2D.
typedef struct gpu_texture {
    gpu_image *image;
    gpu_sampler *sampler;
} gpu_texture;

// ---- Shaders: the build fills these structs in from the SPIR-V ----

enum {
    GPU_MAX_RESOURCES = 32,
    GPU_MAX_CONSTANTS = 16,
    GPU_MAX_REACHABLE = 8,
    GPU_MAX_PUSH_SIZE = 256,
    GPU_SUBGROUP_SIZE_ID = 1000, // the specialization constant that the helper sets
};

typedef enum gpu_access { GPU_READ = 1, GPU_WRITE = 2, GPU_READ_WRITE = 3 } gpu_access;

typedef enum gpu_resource_kind {
    GPU_STORAGE_BUFFER,
    GPU_UNIFORM_BUFFER,
    GPU_STORAGE_IMAGE,
    GPU_TEXTURE,
    GPU_SAMPLED_IMAGE,
    GPU_SAMPLER,
    GPU_ADDRESS, // a pointer among the push constants
} gpu_resource_kind;

typedef struct gpu_resource {
    const char *name;
    gpu_resource_kind kind;
    gpu_access access;
    uint32_t slot;     // its binding in set 0, or an address's offset in the push constants
    uint32_t min_size; // of a buffer: the bytes before any unsized array
    VkFormat format;   // of a storage image, if the shader names one
} gpu_resource;

typedef struct gpu_shader {
    const char *name;
    const char *family; // shaders of one family share an argument type
    const uint32_t *code;
    size_t code_size; // in bytes
    const gpu_resource *resources;
    uint32_t resource_count;
    uint32_t push_size;
    uint32_t workgroup_size[3];
    int32_t workgroup_size_ids[3]; // the specialization constants that replace those, or -1
    bool folds; // it takes its index from index.glsl, so a long dispatch can be folded into rows
    bool fixed_subgroups; // it includes subgroup_size.glsl
} gpu_shader;

// The name of a feature that this shader needs and the device has not enabled, or NULL.
const char *gpu_missing(gpu_context *gpu, const gpu_shader *shader);

// A shader listed under SUBGROUP_BUILDS in CMake is an array, built once for each of these ways to
// do subgroup operations.
typedef enum gpu_subgroup_build {
    GPU_SUBGROUP_NATIVE,
    GPU_SUBGROUP_ROTATE,
    GPU_SUBGROUP_SHUFFLE,
    GPU_SUBGROUP_SHARED, // runs on any device
    GPU_SUBGROUP_BUILDS,
} gpu_subgroup_build;

// The first of those builds that the device can run.
const gpu_shader *gpu_best_build(gpu_context *gpu, const gpu_shader builds[GPU_SUBGROUP_BUILDS]);

// ---- Pipelines and dispatches ----

// A specialization constant's value. The generated NAME_with_...() functions make these.
typedef struct gpu_constant {
    bool set;
    uint32_t id, bits;
} gpu_constant;

typedef struct gpu_pipeline_desc {
    const gpu_shader *shader; // must outlive the pipeline
    gpu_constant constants[GPU_MAX_CONSTANTS];
    bool disable_robust_access; // the shader checks its own bounds; needs
                                // VK_EXT_pipeline_robustness to take effect
    uint32_t subgroup_size; // to require: a power of two in gpu_info's range; default: the device's
} gpu_pipeline_desc;

// Makes the checks of gpu_make_pipeline() without compiling: features, limits and constants. A
// violation fails the context.
bool gpu_validate_pipeline_desc(gpu_context *gpu, const gpu_pipeline_desc *desc);

// The bytes of shared memory that the shader declares with these constants, padding included.
uint64_t gpu_get_shared_memory_size(const gpu_pipeline_desc *desc);

gpu_pipeline *gpu_make_pipeline(gpu_context *gpu, const gpu_pipeline_desc *desc);
void gpu_free_pipeline(gpu_pipeline *pipeline);

// For your own vkCmdDispatch(), which is not checked for truncated loops.
VkPipeline gpu_pipeline_handle(const gpu_pipeline *pipeline);
VkPipelineLayout gpu_pipeline_layout(const gpu_pipeline *pipeline);

// The driver's statistics for a compiled pipeline. A number that it does not report is 0.
typedef struct gpu_statistics {
    uint64_t registers; // for each invocation
    uint64_t code_size; // in bytes
} gpu_statistics;

// Those of the largest pipeline that was dispatched since the last call.
gpu_statistics gpu_take_statistics(gpu_context *gpu);

// `requested`, a power of two, or the largest one below it that the device allows as a workgroup's
// width.
uint32_t gpu_fit_workgroup(const gpu_context *gpu, uint32_t requested);

// How many invocations to run, rounded up to whole workgroups. A y or z of 0 counts as 1; an x of 0
// runs nothing.
typedef struct gpu_extent {
    uint64_t x;
    uint32_t y, z;
} gpu_extent;

// The extent of `count` workgroups in a row.
gpu_extent gpu_workgroups(const gpu_pipeline *pipeline, uint32_t count);

// `count` divided by `size`, rounded up.
static inline uint32_t gpu_divide_up(uint32_t count, uint32_t size) {
    return count / size + (count % size != 0);
}

typedef struct gpu_argument {
    const char *name;
    gpu_buffer *buffer;
    gpu_image *image;
    gpu_sampler *sampler;
} gpu_argument;

typedef struct gpu_dispatch_desc {
    gpu_extent invocations;
    gpu_buffer *indirect; // if set, holds a VkDispatchIndirectCommand to use instead
    uint64_t indirect_offset;
    bool must_be_indirect; // makes a missing `indirect` an error
    const char *family;    // if set, the pipeline's shader must belong to it
    const gpu_argument *arguments;
    uint32_t argument_count;
    const uint8_t *push; // the shader's push_size bytes; the helper fills in the addresses
    gpu_buffer *const
        *reachable; // GPU_MAX_REACHABLE targets of stored pointers; default: every buffer
} gpu_dispatch_desc;

// What the generated NAME_dispatch() and NAME_dispatch_indirect() call. Prefer those: they are
// typed.
void gpu_dispatch(gpu_pipeline *pipeline, const gpu_dispatch_desc *desc);

// ---- Submission, manual barriers and raw Vulkan ----

void gpu_submit(gpu_context *gpu); // starts what is recorded, and returns at once
bool gpu_wait(gpu_context *gpu);   // submits and waits

// In manual mode, barriers between one dispatch and another are yours to record.
void gpu_set_manual_barriers(gpu_context *gpu, bool manual);
void gpu_barrier(gpu_context *gpu);

// Your own vkCmd...() calls go between these two, which each record a full barrier. Make no other
// helper call there but the one below. Returns VK_NULL_HANDLE after an error. To call Vulkan
// without linking its loader, include gpu_volk.h before this header.
VkCommandBuffer gpu_begin_raw(gpu_context *gpu);
void gpu_end_raw(gpu_context *gpu);

// For raw copies and blits: a barrier between two transfers that changes a colour image's layout.
void gpu_change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from,
                       VkImageLayout to);

// Lets a library finish its work, or report a failure that its shaders found, before the program
// sees a result. `function` runs at the start of every read of a buffer or image, and of
// gpu_close(). It may use the context, and its own calls run no callback.
gpu_callback *gpu_make_read_callback(gpu_context *gpu, void (*function)(void *user_data),
                                     void *user_data);

// The same, but `function` also runs before every dispatch, write, fill, copy, raw command and
// recording, and before a buffer or image is freed: for work that the host must finish first.
gpu_callback *gpu_make_command_callback(gpu_context *gpu, void (*function)(void *user_data),
                                        void *user_data);
void gpu_free_callback(gpu_callback *callback);

// ---- Timers ----

gpu_timer *gpu_make_timer(gpu_context *gpu);
void gpu_free_timer(gpu_timer *timer);
void gpu_start_timer(gpu_timer *timer);
void gpu_stop_timer(gpu_timer *timer);

// Waits, and returns the GPU's seconds from start to stop: NAN if it has no timestamps, or after an
// error.
double gpu_read_timer(gpu_timer *timer);

// ---- Inside a program that has a device already: see docs/package.md ----

typedef struct gpu_adopt_desc {
    VkInstance instance;
    uint32_t api_version; // that the instance was created with: 1.2 or later
    VkPhysicalDevice physical_device;
    VkDevice device;
    const VkDeviceCreateInfo *created_with; // lists the enabled features; default: none
    VkQueue queue;                          // for the helper's own submissions
    uint32_t queue_family;
} gpu_adopt_desc;

// Like gpu_open(), but the device stays yours: destroy it after gpu_close().
gpu_context *gpu_adopt(const gpu_adopt_desc *desc);

typedef struct gpu_wrap_desc {
    VkBuffer handle;
    VkBufferUsageFlags usage; // that it was created with
    uint64_t size, offset;    // of the range to use
    const char *name;
} gpu_wrap_desc;

// The VkBuffer stays yours too. Separately wrapped ranges must not overlap.
gpu_buffer *gpu_wrap_buffer(gpu_context *gpu, const gpu_wrap_desc *desc);

// Between these two, dispatches, fills and copies go into your command buffer, with a full barrier
// on either side. Nothing can be made, freed, written or read there. The recording holds their
// descriptor sets: keep it, and all that it uses, until the command buffer has run for the last
// time.
gpu_recording *gpu_begin_recording(gpu_context *gpu, VkCommandBuffer commands);
bool gpu_end_recording(gpu_context *gpu); // if false, do not submit the command buffer
void gpu_free_recording(gpu_recording *recording);

// Whether what is recorded now may run many times, or never. If so, an algorithm cannot know what
// its last run left in its scratch buffers, and must clear them.
bool gpu_may_replay(const gpu_context *gpu);

#ifdef __cplusplus
}
#endif

#endif
