// A resizable window that presents a gpu_image and reports mouse and keyboard input.
//
//     gpu_desc desc = window_get_gpu_desc(); // if window_get_unavailable_reason() is nullptr
//     gpu_context *gpu = gpu_open(&desc);
//     window *view = window_open(gpu, 960, 540);
//     for (window_frame frame; window_begin_frame(view, &frame);) {
//         render(frame.canvas);
//         window_present_frame(view, "A title");
//     }
//     window_close(view);
//
// Errors are reported through the context, and end that loop.
#ifndef WINDOW_H
#define WINDOW_H

#include "gpu.h"

typedef struct window window;

typedef struct window_point {
    float x, y; // in canvas pixels, from the top left
} window_point;

// The render target, and the input since the previous frame.
typedef struct window_frame {
    gpu_image *canvas; // RGBA8, the size of the window. It keeps its contents unless `resized`
    uint32_t width, height;
    bool resized;   // also true in the first frame
    double seconds; // since the previous frame
    window_point mouse;
    bool pressed;      // the left button is down, or was since the previous frame
    window_point drag; // mouse movement with that button down
    float scroll;      // wheel steps; away from the user is positive
    char typed[32];    // ASCII characters, null-terminated
} window_frame;

// Returns nullptr if a window can be opened. VKLADDER_HEADLESS=1 prevents it, for scripts and
// tests.
const char *window_get_unavailable_reason();

// Returns a descriptor with the instance and device extensions that a window needs.
gpu_desc window_get_gpu_desc();

// Returns nullptr after an error.
// - gpu: opened with the extensions of window_get_gpu_desc().
// - width, height: the initial size, in screen coordinates.
window *window_open(gpu_context *gpu, uint32_t width, uint32_t height);

// Call it before gpu_close(). `self` may be nullptr.
void window_close(window *self);

// Polls for events and fills in `frame`. Blocks while the window is minimized. Returns false after
// an error, or once the user has closed the window or pressed Escape.
[[nodiscard]] bool window_begin_frame(window *self, window_frame *frame);

// Runs the recorded work, presents the canvas at the display's refresh rate, and sets the title.
void window_present_frame(window *self, const char *title);

#endif
