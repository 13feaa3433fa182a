// Runs a compute shader that renders an image: in a window, where saving the file reloads it, or
// into a PNG or a GIF.
#include "animation.h"
#include "check.h"
#include "live.h"

static animation_options output_options = {.start = ANIMATION_DEFAULT, .frames = ANIMATION_DEFAULT};
static bool check_only;

static const sample_desc desc = {
    .name = "08-shader-toy",
    .summary = "a window on a compute shader, reloaded whenever you save it",
    .items = "pixels",
    .input_help = "a shader that includes toy.glsl; or sunset (the default), flame or slime",
    .output_help = "a .png or a .gif, instead of the window; - is PNG",
    .two_dimensional = true,
    .max_size = 4096,
    .options = {{"start", "N", "the first frame to write, at 25 per second; default: 50", 0,
                 1000000, .number = &output_options.start},
                {"frames", "N", "the number of frames in a GIF; default: 100", 1, 1000000,
                 .number = &output_options.frames},
                {"check", nullptr,
                 "check the toy and time its shaders, as it does without a display",
                 .flag = &check_only}},
};

// Rejects options that would have no effect.
static void validate_options(sample_context *sample) {
    if (check_only && (sample->input || sample->output)) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "--check takes no --input or --output");
    }
    if (output_options.start != ANIMATION_DEFAULT && !sample->output) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "--start needs an --output");
    }
    if (output_options.frames != ANIMATION_DEFAULT &&
        !(sample->output && path_has_extension(sample->output, ".gif"))) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "--frames needs an --output that ends in .gif");
    }
}

int main(int argc, char **argv) {
    sample_context sample = sample_parse(&desc, argc, argv);
    validate_options(&sample);
    const bool needs_window = !sample.output && !check_only;
    const char *window_error = needs_window ? window_get_unavailable_reason() : nullptr;
    const bool in_window = needs_window && !window_error;
    if (window_error && sample.input) {
        sample_exit(&sample, SAMPLE_UNSUPPORTED, "no window: %s. --output writes a .png or a .gif",
                    window_error);
    }
    sample_open(&sample, in_window ? window_get_gpu_desc() : (gpu_desc){});
    if (!sample.size_given) {
        sample.size = in_window ? 960 : sample.is_instrumented ? 101 : sample.output ? 640 : 320;
        sample.height = sample.size * 9 / 16;
    }

    toy_state toy = toy_make(sample.gpu, sample.size, sample.height);
    shader_source source = {};
    error_message error;
    if ((in_window || sample.output) &&
        !shader_source_select(&source, sample.input ? sample.input : toy_scenes[0].name, &error)) {
        sample_exit(&sample, SAMPLE_BAD_INPUT, "%s", error.text);
    }
    if (in_window) {
        live_run(&sample, &toy, &source);
    } else if (sample.output) {
        animation_write(&sample, &toy, &source, output_options);
    } else {
        check_and_time(&sample, &toy);
    }
    if (window_error) {
        sample_print_note(&sample, "No window: %s. Try --input slime --output slime.gif",
                          window_error);
    }
    toy_free(&toy);
    shader_source_close(&source);
    return sample_finish(&sample);
}
