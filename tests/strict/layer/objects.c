// Tracks live objects, to detect leaks and invalid handles.
#include "layer.h"

#include <stdlib.h>
#include <string.h>

static object *newest;
static uint64_t live_object_count;

object *track_object(VkDevice owner, uint64_t handle, const char *kind) {
    object *created = malloc(sizeof *created);
    if (!created) {
        report_violation("out of memory");
    }
    *created = (object){.older = newest, .handle = handle, .kind = kind, .device = owner};
    counters.peak_object_count += ++live_object_count > counters.peak_object_count;
    return newest = created;
}

static object **find_link(uint64_t handle, const char *kind) {
    for (object **link = &newest; *link; link = &(*link)->older) {
        if ((*link)->handle == handle && strcmp((*link)->kind, kind) == 0) {
            return link;
        }
    }
    report_violation("invalid Vk%s handle: never created, or already destroyed", kind);
}

object *find_object(uint64_t handle, const char *kind) {
    return *find_link(handle, kind);
}

void untrack_object(uint64_t handle, const char *kind) {
    if (handle) {
        object **link = find_link(handle, kind);
        object *removed = *link;
        *link = removed->older;
        live_object_count--;
        free(removed->host_copy);
        free(removed);
    }
}

const object *get_newest_object() {
    return newest;
}

#define CREATE(kind)                                                                          \
    VkResult strict_Create##kind(VkDevice device, const Vk##kind##CreateInfo *info,           \
                                 const VkAllocationCallbacks *callbacks, Vk##kind *created) { \
        CREATE_OR_RETURN(kind, device, info, callbacks, created);                             \
        return VK_SUCCESS;                                                                    \
    }
#define DESTROY(kind)                                                   \
    void strict_Destroy##kind(VkDevice device, Vk##kind handle,         \
                              const VkAllocationCallbacks *callbacks) { \
        untrack_object(ID(handle), #kind);                              \
        next.Destroy##kind(device, handle, callbacks);                  \
    }

// clang-format off
CREATE(Buffer) CREATE(CommandPool) CREATE(Fence) CREATE(ImageView) CREATE(QueryPool)
CREATE(Sampler) CREATE(Semaphore) CREATE(BufferView)

DESTROY(Buffer) DESTROY(CommandPool) DESTROY(DescriptorPool) DESTROY(DescriptorSetLayout)
DESTROY(Fence) DESTROY(Image) DESTROY(ImageView) DESTROY(Pipeline) DESTROY(PipelineLayout)
DESTROY(QueryPool) DESTROY(Sampler) DESTROY(Semaphore) DESTROY(ShaderModule) DESTROY(BufferView)
