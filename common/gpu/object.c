// The list of objects that a context owns.
#include "internal.h"

#include <stdlib.h>

gpu_object *gpu_allocate_object(gpu_context *gpu, size_t size, void (*destroy)(gpu_object *),
                                const char *kind, const char *name) {
    gpu_object *object =
        gpu_require_no_recording(gpu, "making an object") ? calloc(1, size) : nullptr;
    if (!object) {
        gpu_check_result(gpu, VK_ERROR_OUT_OF_HOST_MEMORY, "calloc");
        return nullptr;
    }
    *object = (gpu_object){.gpu = gpu, .older = gpu->newest, .destroy = destroy};
    if (name) {
        snprintf(object->name, sizeof object->name, "%s", name);
    } else {
        snprintf(object->name, sizeof object->name, "%s%u", kind, ++gpu->unnamed_object_count);
    }
    if (gpu->newest) {
        gpu->newest->newer = object;
    }
    gpu->newest = object;
    return object;
}

void gpu_free_object(gpu_object *object) {
    // After an error the GPU may still be using it, so it is left to gpu_close().
    if (!object || !gpu_wait(object->gpu)) {
        return;
    }
    *(object->newer ? &object->newer->older : &object->gpu->newest) = object->older;
    if (object->older) {
        object->older->newer = object->newer;
    }
    object->destroy(object);
    free(object);
}
