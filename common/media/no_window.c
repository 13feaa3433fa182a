// Replaces window.c in a build without GLFW.
#include "window.h"

const char *window_get_unavailable_reason() {
    return "this program was built without GLFW (Debian: libglfw3-dev)";
}

gpu_desc window_get_gpu_desc() {
    return (gpu_desc){};
}

window *window_open(gpu_context *gpu, uint32_t width, uint32_t height) {
    gpu_fail(gpu, GPU_UNSUPPORTED, "cannot open a window of %ux%u: %s.", width, height,
             window_get_unavailable_reason());
    return nullptr;
}

void window_close(window *) {
}

bool window_begin_frame(window *, window_frame *frame) {
    *frame = (window_frame){};
    return false;
}

void window_present_frame(window *, const char *) {
}
