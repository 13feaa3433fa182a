// The window and its events, from GLFW. swapchain.c presents the images.
#include "window.h"

#include "swapchain.h"

#define GLFW_INCLUDE_NONE // no OpenGL
#include <GLFW/glfw3.h>
#include <stdlib.h>
#include <string.h>

struct window {
    GLFWwindow *glfw;
    swapchain chain;
    window_frame next; // accumulates input for the next frame
    bool button_down;
    double previous_frame_time;
    char title[256];
};

static const char *get_glfw_error() {
    const char *text = nullptr;
    glfwGetError(&text);
    return text ? text : "unknown GLFW error";
}

const char *window_get_unavailable_reason() {
    const char *headless = getenv("VKLADDER_HEADLESS");
    if (headless && strcmp(headless, "1") == 0) {
        return "VKLADDER_HEADLESS is set";
    }
    if (!glfwInit()) {
        return get_glfw_error();
    }
    uint32_t count;
    return glfwGetRequiredInstanceExtensions(&count) ? nullptr : get_glfw_error();
}

gpu_desc window_get_gpu_desc() {
    static const char *const device_extensions[] = {VK_KHR_SWAPCHAIN_EXTENSION_NAME, nullptr};
    static const char *instance_extensions[8]; // GLFW's list is not null-terminated
    uint32_t count = 0;
    const char **names = glfwGetRequiredInstanceExtensions(&count);
    for (uint32_t i = 0;
         i < count && i + 1 < sizeof instance_extensions / sizeof *instance_extensions; i++) {
        instance_extensions[i] = names[i];
    }
    return (gpu_desc){.instance_extensions = instance_extensions,
                      .device_extensions = device_extensions};
}

// ---- Events ----

static void on_move(GLFWwindow *glfw, double x, double y) {
    window *self = glfwGetWindowUserPointer(glfw);
    // On a high-DPI display, screen coordinates are not pixels.
    int window_width, framebuffer_width;
    glfwGetWindowSize(glfw, &window_width, nullptr);
    glfwGetFramebufferSize(glfw, &framebuffer_width, nullptr);
    const double scale = window_width > 0 ? (double)framebuffer_width / window_width : 1;
    const window_point mouse = {(float)(x * scale), (float)(y * scale)};
    if (self->button_down) {
        self->next.drag.x += mouse.x - self->next.mouse.x;
        self->next.drag.y += mouse.y - self->next.mouse.y;
    }
    self->next.mouse = mouse;
}

static void on_button(GLFWwindow *glfw, int button, int action, int /* modifiers */) {
    window *self = glfwGetWindowUserPointer(glfw);
    if (button == GLFW_MOUSE_BUTTON_LEFT) {
        self->button_down = action == GLFW_PRESS;
        self->next.pressed = true;
    }
}

static void on_scroll(GLFWwindow *glfw, double /* horizontal_steps */, double steps) {
    window *self = glfwGetWindowUserPointer(glfw);
    self->next.scroll += (float)steps;
}

static void on_character(GLFWwindow *glfw, unsigned character) {
    window *self = glfwGetWindowUserPointer(glfw);
    const size_t length = strlen(self->next.typed);
    if (character < 128 && length + 1 < sizeof self->next.typed) {
        self->next.typed[length] = (char)character;
    }
}

static void on_key(GLFWwindow *glfw, int key, int /* scancode */, int action, int /* modifiers */) {
    if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS) {
        glfwSetWindowShouldClose(glfw, GLFW_TRUE);
    }
}

static void set_event_callbacks(window *self) {
    glfwSetWindowUserPointer(self->glfw, self);
    glfwSetCursorPosCallback(self->glfw, on_move);
    glfwSetMouseButtonCallback(self->glfw, on_button);
    glfwSetScrollCallback(self->glfw, on_scroll);
    glfwSetCharCallback(self->glfw, on_character);
    glfwSetKeyCallback(self->glfw, on_key);

    double x, y; // the window may have opened under the mouse
    glfwGetCursorPos(self->glfw, &x, &y);
    on_move(self->glfw, x, y);
}

// ---- Opening and closing ----

window *window_open(gpu_context *gpu, uint32_t width, uint32_t height) {
    window *self = gpu_get_status(gpu) == GPU_OK ? calloc(1, sizeof *self) : nullptr;
    if (!self) {
        gpu_fail(gpu, GPU_FAILED, "window_open: out of memory.");
        return nullptr;
    }
    self->chain.gpu = gpu;
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    self->glfw = glfwCreateWindow((int)width, (int)height, "", nullptr, nullptr);
    VkSurfaceKHR surface;
    if (!self->glfw ||
        glfwCreateWindowSurface(gpu_get_info(gpu)->instance, self->glfw, nullptr, &surface)) {
        gpu_fail(gpu, GPU_FAILED, "cannot open a window: %s.", get_glfw_error());
    } else if (swapchain_open(&self->chain, surface)) {
        set_event_callbacks(self);
        self->previous_frame_time = glfwGetTime();
        return self;
    }
    window_close(self);
    return nullptr;
}

void window_close(window *self) {
    if (self) {
        swapchain_close(&self->chain);
        gpu_free_image(self->next.canvas);
        glfwTerminate();
        free(self);
    }
}

// ---- Frames ----

static bool is_open(const window *self) {
    return self && gpu_get_status(self->chain.gpu) == GPU_OK && !glfwWindowShouldClose(self->glfw);
}

// Returns false if the window is minimized or has a zero extent.
static bool resize_swapchain(window *self) {
    int width, height;
    glfwGetFramebufferSize(self->glfw, &width, &height);
    return !glfwGetWindowAttrib(self->glfw, GLFW_ICONIFIED) &&
           swapchain_resize(&self->chain, (VkExtent2D){(uint32_t)width, (uint32_t)height});
}

static void resize_canvas(window *self) {
    const VkExtent2D size = self->chain.size;
    self->next.resized = size.width != self->next.width || size.height != self->next.height;
    if (self->next.resized) {
        gpu_free_image(self->next.canvas);
        self->next.canvas = gpu_make_image(
            self->chain.gpu, &(gpu_image_desc){size.width, size.height, .name = "canvas"});
        self->next.width = size.width;
        self->next.height = size.height;
    }
}

bool window_begin_frame(window *self, window_frame *frame) {
    glfwPollEvents();
    while (is_open(self) && !resize_swapchain(self)) {
        glfwWaitEventsTimeout(0.1);
    }
    if (!is_open(self)) {
        return false;
    }
    resize_canvas(self);
    const double now = glfwGetTime();
    self->next.seconds = now - self->previous_frame_time;
    self->previous_frame_time = now;

    *frame = self->next;
    self->next = (window_frame){frame->canvas, frame->width, frame->height, .mouse = frame->mouse,
                                .pressed = self->button_down};
    return is_open(self);
}

void window_present_frame(window *self, const char *title) {
    swapchain_present(&self->chain, self->next.canvas);
    if (strncmp(title, self->title, sizeof self->title - 1) != 0) {
        snprintf(self->title, sizeof self->title, "%s", title);
        glfwSetWindowTitle(self->glfw, title);
    }
}
