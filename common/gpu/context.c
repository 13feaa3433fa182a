// Opening, adopting and closing a context.
#include "internal.h"

#include <stdlib.h>

static gpu_context *allocate_context(FILE *trace) {
    gpu_context *gpu = calloc(1, sizeof *gpu);
    if (!gpu) {
        fputs("gpu: out of memory.\n", stderr);
        return nullptr;
    }
    gpu->trace = !trace && gpu_is_variable_set("GPU_TRACE") ? stderr : trace;
    return gpu;
}

gpu_context *gpu_open(const gpu_desc *desc) {
    gpu_desc options = desc ? *desc : (gpu_desc){};
    options.print = options.print || gpu_is_variable_set("GPU_PRINTF");
    options.validate = options.validate || options.print || gpu_is_variable_set("GPU_VALIDATE");

    gpu_context *gpu = allocate_context(options.trace);
    if (gpu && gpu_create_instance(gpu, &options) &&
        gpu_select_device(gpu, options.device ? options.device : getenv("GPU_DEVICE")) &&
        gpu_create_device(gpu, &options)) {
        gpu_mark_capture(gpu, "capture-marker,begin_capture");
        if (!options.quiet) {
            fprintf(stderr, "gpu: %s\n", gpu->info.properties.deviceName);
        }
    }
    return gpu;
}

gpu_context *gpu_adopt(const gpu_adopt_desc *desc) {
    gpu_context *gpu = allocate_context(nullptr);
    if (gpu && gpu_require_pointer(gpu, desc, "gpu_adopt", "desc") &&
        gpu_require_pointer(gpu, desc->instance, "gpu_adopt", ".instance") &&
        gpu_require_pointer(gpu, desc->physical_device, "gpu_adopt", ".physical_device") &&
        gpu_require_pointer(gpu, desc->device, "gpu_adopt", ".device") &&
        gpu_require_pointer(gpu, desc->queue, "gpu_adopt", ".queue") && gpu_load_vulkan(gpu)) {
        gpu_adopt_device(gpu, desc);
    }
    return gpu;
}

bool gpu_close(gpu_context *gpu) {
    if (!gpu) {
        return false;
    }
    if (gpu->info.device) {
        gpu_run_callbacks(gpu, BEFORE_READ);
        gpu_wait(gpu);
        VK_CALL(gpu, vkQueueWaitIdle, gpu->info.queue);
        gpu_mark_capture(gpu, "capture-marker,end_capture");
        gpu_destroy_batches(gpu);
        vkDestroyBufferView(gpu->info.device, gpu->loop_status_view, nullptr);
        gpu_destroy_host_buffer(gpu, &gpu->loop_status);
        for (gpu_object *object = gpu->newest, *older; object; object = older) {
            older = object->older;
            object->destroy(object);
            free(object);
        }
    }
    if (gpu->info.instance && !gpu->adopted) {
        vkDestroyDevice(gpu->info.device, nullptr);
        gpu_stop_debugging(gpu);
        vkDestroyInstance(gpu->info.instance, nullptr);
    }
    const bool ok = gpu_is_ok(gpu);
    free(gpu);
    return ok;
}

bool gpu_list_devices(FILE *file) {
    gpu_context *gpu = allocate_context(nullptr);
    const bool listed = gpu && gpu_require_pointer(gpu, file, "gpu_list_devices", "file") &&
                        gpu_create_instance(gpu, &(gpu_desc){}) && gpu_print_devices(gpu, file);
    return gpu_close(gpu) && listed;
}

const gpu_info *gpu_get_info(const gpu_context *gpu) {
    static const gpu_info empty;
    return gpu ? &gpu->info : &empty;
}
