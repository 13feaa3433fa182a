// The host side of toy.glsl: a pipeline, a canvas, two state buffers and the animation time.
#ifndef TOY_H
#define TOY_H

#include "gpu.h"

typedef struct toy_scene {
    const char *name, *description;
    const gpu_shader *shader;
} toy_scene;

constexpr uint32_t TOY_FRAME_CENTISECONDS = 4; // the time step without a window

// The built-in shaders.
constexpr int TOY_SCENE_COUNT = 3;
extern const toy_scene toy_scenes[TOY_SCENE_COUNT];
extern const toy_scene toy_test_card;

typedef struct toy_state {
    gpu_context *gpu;
    gpu_pipeline *pipeline; // nullptr until there is a shader
    bool uses_state_buffers;
    gpu_image *canvas;
    uint32_t width, height;
    gpu_buffer *before, *after;
    double time;
    uint32_t frame;
    float mouse[2]; // normalized to [0, 1], so that it is independent of the canvas size
    bool pressed;
} toy_state;

// The toy has no shader and no canvas yet. `width` and `height` are the initial resolution.
toy_state toy_make(gpu_context *gpu, uint32_t width, uint32_t height);
void toy_free(const toy_state *toy);

// Whether the shader uses only the resources and push constants of toy.glsl.
bool toy_supports_shader(const gpu_shader *shader);

// Replaces the pipeline, and keeps the state buffers and the time. `shader` must outlive the
// pipeline.
void toy_set_shader(toy_state *toy, const gpu_shader *shader);

// The caller owns `canvas`. Clears the state buffers.
void toy_set_canvas(toy_state *toy, gpu_image *canvas, uint32_t width, uint32_t height);

// Clears the state buffers, the time and the frame index.
void toy_restart(toy_state *toy);

// Records the current frame, if there is a shader. Repeating the call gives the same image.
void toy_render(const toy_state *toy);

// Swaps the state buffers, and advances to the next frame, `seconds` later.
void toy_advance(toy_state *toy, double seconds);

#endif
