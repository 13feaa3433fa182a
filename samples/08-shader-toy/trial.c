#include "trial.h"

#include "window.h"

const char *shader_trial_run(shader_trial *trial, const toy_state *toy, const gpu_shader *shader) {
    if (gpu_get_status(trial->gpu) != GPU_OK) {
        gpu_close(trial->gpu);
        gpu_desc desc = window_get_gpu_desc(); // opening a context reloads Vulkan's entry points
        desc.device = gpu_get_info(toy->gpu)->properties.deviceName;
        desc.quiet = true;
        trial->gpu = gpu_open(&desc);
    }
    toy_state copy = {.gpu = trial->gpu,
                      .time = toy->time,
                      .mouse = {toy->mouse[0], toy->mouse[1]},
                      .pressed = toy->pressed};
    gpu_image *canvas = gpu_make_image(trial->gpu, &(gpu_image_desc){toy->width, toy->height});
    toy_set_canvas(&copy, canvas, toy->width, toy->height);
    toy_set_shader(&copy, shader);
    toy_render(&copy);
    gpu_wait(trial->gpu);
    toy_free(&copy);
    gpu_free_image(canvas);
    return gpu_get_status(trial->gpu) == GPU_OK ? nullptr : gpu_get_error(trial->gpu);
}

void shader_trial_close(shader_trial *trial) {
    gpu_close(trial->gpu);
}
