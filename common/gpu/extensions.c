// The list of extensions to enable, for the instance and for the device.
#include "internal.h"

#include <string.h>

bool gpu_is_offered(const gpu_extensions *extensions, const char *name) {
    for (uint32_t i = 0; i < extensions->offered_count; i++) {
        if (strcmp(extensions->offered[i].extensionName, name) == 0) {
            return true;
        }
    }
    return false;
}

bool gpu_enable_if_offered(gpu_extensions *extensions, const char *name) {
    if (!gpu_is_offered(extensions, name) ||
        extensions->enabled_count == COUNT_OF(extensions->enabled)) {
        return false;
    }
    extensions->enabled[extensions->enabled_count++] = name;
    return true;
}

bool gpu_enable_required(gpu_context *gpu, gpu_extensions *extensions, const char *const *names) {
    for (; names && *names; names++) {
        if (!gpu_enable_if_offered(extensions, *names)) {
            return gpu_fail(gpu, GPU_UNSUPPORTED, "the extension %s is not available.", *names);
        }
    }
    return true;
}
