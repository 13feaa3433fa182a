#include "live.h"

constexpr double POLL_INTERVAL_SECONDS = 0.05; // between checks of the source file

static void reload_shader(toy_state *toy, shader_source *source, shader_trial *trial) {
    const double start = sample_get_time();
    if (shader_source_load(source, toy, trial)) {
        fprintf(stderr, "Loaded %s in %.0f ms\n", source->path.text,
                1e3 * (sample_get_time() - start));
    } else {
        fprintf(stderr, "%s until you save again\n",
                toy->pipeline ? "The previous shader keeps running" : "The window stays black");
    }
}

static void handle_key(char key, toy_state *toy, shader_source *source, shader_trial *trial,
                       bool *paused) {
    error_message error;
    if (key == ' ') {
        *paused = !*paused;
    } else if (key == 'r') {
        toy_restart(toy);
    } else if (key >= '1' && key < '1' + TOY_SCENE_COUNT &&
               shader_source_select(source, toy_scenes[key - '1'].name, &error)) {
        reload_shader(toy, source, trial);
        toy_restart(toy);
    }
}

static void apply_window_input(toy_state *toy, const window_frame *frame) {
    if (frame->resized) {
        toy_set_canvas(toy, frame->canvas, frame->width, frame->height);
    }
    toy->pressed = frame->pressed;
    if (frame->pressed) {
        toy->mouse[0] = frame->mouse.x / (float)frame->width;
        toy->mouse[1] = frame->mouse.y / (float)frame->height;
    }
}

static void present_frame(window *view, const toy_state *toy, const shader_source *source,
                          bool paused) {
    char title[256];
    if (source->error[0]) {
        snprintf(title, sizeof title, "ERROR %s", source->error);
    } else {
        snprintf(title, sizeof title, "%.200s, %ux%u%s", shader_source_get_name(source), toy->width,
                 toy->height, paused ? ", paused" : "");
    }
    window_present_frame(view, title);
}

void live_run(sample_context *sample, toy_state *toy, shader_source *source) {
    window *view = window_open(sample->gpu, sample->size, sample->height);
    sample_exit_if_gpu_failed(sample);
    fprintf(stderr,
            "%s on %s\nSave the shader to reload it. Space pauses, r restarts, 1 to %d "
            "change the scene, Escape quits.\n",
            sample->desc->name, gpu_get_info(sample->gpu)->properties.deviceName, TOY_SCENE_COUNT);
    shader_trial trial = {};
    reload_shader(toy, source, &trial);

    bool paused = false;
    double seconds_since_poll = 0;
    for (window_frame frame; window_begin_frame(view, &frame);) {
        seconds_since_poll += frame.seconds;
        if (seconds_since_poll >= POLL_INTERVAL_SECONDS) {
            seconds_since_poll = 0;
            if (shader_source_has_changed(source)) {
                reload_shader(toy, source, &trial);
            }
        }
        apply_window_input(toy, &frame);
        for (const char *key = frame.typed; *key; key++) {
            handle_key(*key, toy, source, &trial, &paused);
        }
        toy_render(toy); // also while paused, so that reloads and mouse input are visible
        present_frame(view, toy, source, paused);
        if (!paused) {
            toy_advance(toy, frame.seconds);
        }
    }
    if (gpu_get_status(sample->gpu) != GPU_OK) {
        fprintf(stderr, "The window closes because of that error, in frame %u of %s\n", toy->frame,
                source->path.text);
    }
    shader_trial_close(&trial);
    window_close(view);
}
