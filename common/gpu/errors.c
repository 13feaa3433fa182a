// Sticky errors and the trace.
#include "internal.h"

#include <stdarg.h>
#include <string.h>

#define NAMED(result) result, #result
#define DRIVER_REMEDY "Update the GPU's driver, or choose another device with GPU_DEVICE."

static const struct {
    VkResult result;
    const char *name, *remedy;
} results[] = {
    {NAMED(VK_ERROR_OUT_OF_HOST_MEMORY), "Use less data, or close other programs."},
    {NAMED(VK_ERROR_OUT_OF_DEVICE_MEMORY), "Use less data, or close other programs on the GPU."},
    {NAMED(VK_ERROR_TOO_MANY_OBJECTS), "Free the buffers and images that you no longer need."},
    {NAMED(VK_ERROR_DEVICE_LOST), "A shader ran too long or went outside its memory. Check its "
                                  "loops and indices, and run with GPU_VALIDATE=1."},
    {NAMED(VK_ERROR_INCOMPATIBLE_DRIVER),
     "No Vulkan driver was found. Install your GPU's, or the software one (Debian: "
     "mesa-vulkan-drivers)."},
    {NAMED(VK_ERROR_LAYER_NOT_PRESENT),
     "The validation layer is missing. Install it (Debian: vulkan-validationlayers) or the Vulkan "
     "SDK, or run without validation."},
    {NAMED(VK_ERROR_INITIALIZATION_FAILED), DRIVER_REMEDY},
    {NAMED(VK_ERROR_EXTENSION_NOT_PRESENT), DRIVER_REMEDY},
    {NAMED(VK_ERROR_FEATURE_NOT_PRESENT), DRIVER_REMEDY},
    {NAMED(VK_ERROR_FORMAT_NOT_SUPPORTED), "Choose another format."},
    {NAMED(VK_ERROR_MEMORY_MAP_FAILED), DRIVER_REMEDY},
    {NAMED(VK_ERROR_OUT_OF_POOL_MEMORY), DRIVER_REMEDY},
    {NAMED(VK_ERROR_UNKNOWN), "Run with GPU_VALIDATE=1 to learn more."},
};

bool gpu_fail(gpu_context *gpu, gpu_status status, const char *format, ...) {
    if (gpu_is_ok(gpu)) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(gpu->error, sizeof gpu->error, format, arguments);
        va_end(arguments);
        gpu->status = status == GPU_OK ? GPU_FAILED : status;
        fprintf(stderr, "gpu: %s\n", gpu->error);
    }
    return false;
}

// A call can return VK_SUCCESS and still have failed, because the validation layer reported an
// error during it.
bool gpu_check_result(gpu_context *gpu, VkResult result, const char *call) {
    if (result >= VK_SUCCESS) {
        return gpu_is_ok(gpu);
    }
    for (uint32_t i = 0; i < COUNT_OF(results); i++) {
        if (results[i].result == result) {
            return gpu_fail(gpu, GPU_FAILED, "%s failed with %s. %s", call, results[i].name,
                            results[i].remedy);
        }
    }
    return gpu_fail(gpu, GPU_FAILED, "%s failed with VkResult %d.", call, result);
}

// Each kind of handle is a type of its own, and those that a device makes all have 64 bits.
bool gpu_check_creation(gpu_context *gpu, VkResult result, const char *call, void *handle) {
    if (result < VK_SUCCESS) {
        memset(handle, 0, sizeof(uint64_t));
    }
    return gpu_check_result(gpu, result, call);
}

bool gpu_is_ok(const gpu_context *gpu) {
    return gpu && gpu->status == GPU_OK;
}

gpu_status gpu_get_status(const gpu_context *gpu) {
    return gpu ? gpu->status : GPU_FAILED;
}

const char *gpu_get_error(const gpu_context *gpu) {
    return gpu ? gpu->error : "out of memory";
}

bool gpu_require_pointer(gpu_context *gpu, const void *pointer, const char *call,
                         const char *parameter) {
    return pointer || gpu_fail(gpu, GPU_FAILED, "%s: %s is NULL.", call, parameter);
}

bool gpu_require_no_recording(gpu_context *gpu, const char *operation) {
    if (gpu && gpu->recording) {
        gpu_fail(gpu, GPU_FAILED, "%s must come before gpu_begin_recording() or after its end.",
                 operation);
    }
    return gpu_is_ok(gpu);
}

void gpu_trace(const gpu_context *gpu, const char *format, ...) {
    if (gpu->trace) {
        va_list arguments;
        va_start(arguments, format);
        vfprintf(gpu->trace, format, arguments);
        va_end(arguments);
    }
}
