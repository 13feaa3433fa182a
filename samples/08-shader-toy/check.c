#include "check.h"

#include "image.h"

#include <stdlib.h>
#include <string.h>

constexpr uint32_t CHECKED_FRAME = 3; // also the frame that is timed

static uint32_t get_expected_red(const toy_state *toy, uint32_t x, uint32_t y) {
    return x ^ (toy->height - y);
}

// The CPU reference for test_card.comp, with the mouse at the centre.
static image_rgba get_expected_pixel(const toy_state *toy, uint32_t x, uint32_t y) {
    const uint32_t green = CHECKED_FRAME * TOY_FRAME_CENTISECONDS + CHECKED_FRAME + toy->width / 2 +
                           toy->height / 2 * 2;
    uint32_t blue = 0;
    for (uint32_t age = 1; age <= CHECKED_FRAME; age++) {
        blue += get_expected_red(toy, (x + CHECKED_FRAME * toy->width - age) % toy->width, y);
    }
    return (image_rgba){(uint8_t)get_expected_red(toy, x, y), (uint8_t)green, (uint8_t)blue, 255};
}

typedef struct color_text {
    char text[sizeof "#rrggbbaa"];
} color_text;

static color_text format_color(image_rgba color) {
    color_text result;
    snprintf(result.text, sizeof result.text, "#%02x%02x%02x%02x", color.red, color.green,
             color.blue, color.alpha);
    return result;
}

static sample_check check_test_card(sample_context *sample, const toy_state *toy) {
    const uint32_t count = toy->width * toy->height;
    image_rgba *pixels = sample_allocate(sample, count, sizeof *pixels);
    gpu_read_image(toy->canvas, pixels, count * sizeof *pixels);
    image_rgba *expected = sample_allocate(sample, count, sizeof *expected);
    const double start_time = sample_get_time();
    for (uint32_t i = 0; i < count; i++) {
        expected[i] = get_expected_pixel(toy, i % toy->width, i / toy->width);
    }
    sample_set_reference_time(sample, sample_get_time() - start_time, 1);

    sample_check result = CHECK_FULL;
    for (uint32_t i = 0; i < count && result == CHECK_FULL; i++) {
        if (memcmp(&expected[i], &pixels[i], sizeof *expected) != 0) {
            result = sample_report_mismatch(sample, i, format_color(expected[i]).text,
                                            format_color(pixels[i]).text);
        }
    }
    free(expected);
    free(pixels);
    return result;
}

static void run_scene(sample_context *sample, toy_state *toy, const toy_scene *scene) {
    toy_set_shader(toy, scene->shader);
    toy_restart(toy);
    while (toy->frame < CHECKED_FRAME) {
        toy_render(toy);
        toy_advance(toy, TOY_FRAME_CENTISECONDS / 100.0);
    }
    gpu_start_timer(sample->timing.timer);
    toy_render(toy);
    gpu_stop_timer(sample->timing.timer);
    const double seconds = gpu_read_timer(sample->timing.timer);
    const uint32_t pixels = toy->width * toy->height;
    sample_report(sample,
                  &(sample_result){
                      .variant = scene->name,
                      .note = scene->description,
                      .check = scene == &toy_test_card ? check_test_card(sample, toy) : CHECK_NONE,
                      .seconds = seconds,
                      .size = pixels,
                      .items = pixels,
                  });
}

void check_and_time(sample_context *sample, toy_state *toy) {
    const gpu_image_desc canvas = {sample->size, sample->height, .name = "canvas"};
    toy_set_canvas(toy, gpu_make_image(sample->gpu, &canvas), sample->size, sample->height);
    run_scene(sample, toy, &toy_test_card);
    for (int i = 0; i < TOY_SCENE_COUNT; i++) {
        run_scene(sample, toy, &toy_scenes[i]);
    }
}
