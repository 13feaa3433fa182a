#include "toy.h"

#include "toy.comp.h"

const toy_scene toy_scenes[TOY_SCENE_COUNT] = {
    {"sunset", "independent pixels", &sunset_shader},
    {"flame", "scattered writes", &flame_shader},
    {"slime", "state between frames", &slime_shader},
};
const toy_scene toy_test_card = {"test_card", "every shader input", &test_card_shader};

toy_state toy_make(gpu_context *gpu, uint32_t width, uint32_t height) {
    return (toy_state){.gpu = gpu, .width = width, .height = height, .mouse = {0.5f, 0.5f}};
}

void toy_free(const toy_state *toy) {
    gpu_free_pipeline(toy->pipeline);
    gpu_free_buffer(toy->before);
    gpu_free_buffer(toy->after);
}

// The test card uses all of toy.glsl, so its reflection is the list of what the host provides.
static bool is_provided(const gpu_resource *requested) {
    for (uint32_t i = 0; i < test_card_shader.resource_count; i++) {
        const gpu_resource *provided = &test_card_shader.resources[i];
        if (strcmp(provided->name, requested->name) == 0) {
            return provided->kind == requested->kind && provided->format == requested->format &&
                   provided->min_size == requested->min_size;
        }
    }
    return false;
}

bool toy_supports_shader(const gpu_shader *shader) {
    for (uint32_t i = 0; i < shader->resource_count; i++) {
        if (!is_provided(&shader->resources[i])) {
            return false;
        }
    }
    return shader->push_size == test_card_shader.push_size;
}

void toy_set_shader(toy_state *toy, const gpu_shader *shader) {
    gpu_free_pipeline(toy->pipeline);
    toy->pipeline = gpu_make_pipeline(toy->gpu, &(gpu_pipeline_desc){shader});
    toy->uses_state_buffers = false;
    for (uint32_t i = 0; i < shader->resource_count; i++) {
        toy->uses_state_buffers |= shader->resources[i].kind == GPU_STORAGE_BUFFER;
    }
}

void toy_set_canvas(toy_state *toy, gpu_image *canvas, uint32_t width, uint32_t height) {
    const uint64_t size = (uint64_t)width * height * sizeof(uint32_t[4]);
    gpu_free_buffer(toy->before);
    gpu_free_buffer(toy->after);
    toy->before = gpu_make_buffer(toy->gpu, &(gpu_buffer_desc){size, .name = "ping"});
    toy->after = gpu_make_buffer(toy->gpu, &(gpu_buffer_desc){size, .name = "pong"});
    toy->canvas = canvas;
    toy->width = width;
    toy->height = height;
    toy->frame = 0;
}

void toy_restart(toy_state *toy) {
    gpu_fill(toy->before, 0);
    gpu_fill(toy->after, 0);
    toy->time = 0;
    toy->frame = 0;
}

void toy_render(const toy_state *toy) {
    if (toy->uses_state_buffers) {
        gpu_fill(toy->after, 0);
    }
    const toy_args args = {
        .canvas = toy->canvas,
        .before = toy->before,
        .after = toy->after,
        .resolution = {(int32_t)toy->width, (int32_t)toy->height},
        .mouse = {toy->mouse[0] * (float)toy->width, toy->mouse[1] * (float)toy->height},
        .time = (float)toy->time,
        .frame = toy->frame,
        .pressed = toy->pressed,
    };
    toy_dispatch(toy->pipeline, (gpu_extent){toy->width, toy->height}, &args);
}

void toy_advance(toy_state *toy, double seconds) {
    gpu_buffer *written = toy->after;
    toy->after = toy->before;
    toy->before = written;
    toy->time += seconds;
    toy->frame++;
}
