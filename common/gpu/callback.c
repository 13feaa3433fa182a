// Callbacks that let a library finish its work, or report a failure, before the program sees a
// result.
#include "internal.h"

struct gpu_callback {
    gpu_object object;
    void (*function)(void *user_data);
    void *user_data;
    bool precedes_commands;
    gpu_callback *next;
};

static void unlink_callback(gpu_object *object) {
    gpu_callback *callback = (gpu_callback *)object;
    gpu_callback **link = &object->gpu->callbacks;
    while (*link != callback) {
        link = &(*link)->next;
    }
    *link = callback->next;
}

static gpu_callback *make_callback(gpu_context *gpu, gpu_callback settings, const char *call) {
    if (!settings.function) {
        gpu_require_pointer(gpu, nullptr, call, "function");
    }
    gpu_callback *callback = (gpu_callback *)gpu_allocate_object(
        gpu, sizeof *callback, unlink_callback, "callback", "callback");
    if (callback) {
        settings.object = callback->object;
        settings.next = gpu->callbacks;
        *callback = settings;
        gpu->callbacks = callback;
    }
    return callback;
}

gpu_callback *gpu_make_read_callback(gpu_context *gpu, void (*function)(void *user_data),
                                     void *user_data) {
    return make_callback(gpu, (gpu_callback){.function = function, user_data, false}, __func__);
}

gpu_callback *gpu_make_command_callback(gpu_context *gpu, void (*function)(void *user_data),
                                        void *user_data) {
    return make_callback(gpu, (gpu_callback){.function = function, user_data, true}, __func__);
}

void gpu_free_callback(gpu_callback *callback) {
    gpu_free_object((gpu_object *)callback);
}

// After an error no callback runs, so user_data may then be freed before the callback is.
bool gpu_run_callbacks(gpu_context *gpu, gpu_trigger trigger) {
    if (gpu_is_ok(gpu) && !gpu->in_callback && !gpu->recording) {
        gpu->in_callback = true;
        for (gpu_callback *callback = gpu->callbacks; callback && gpu_is_ok(gpu);
             callback = callback->next) {
            if (trigger == BEFORE_READ || callback->precedes_commands) {
                callback->function(callback->user_data);
            }
        }
        gpu->in_callback = false;
    }
    return gpu_is_ok(gpu);
}
