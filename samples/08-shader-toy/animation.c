#include "animation.h"

#include "palette.h"
#include "png_writer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

constexpr uint32_t DEFAULT_START = 50;
constexpr uint32_t DEFAULT_FRAME_COUNT = 100;

// A GIF's palette is fitted to all its frames, so they are all in memory at once.
constexpr uint32_t MAX_PIXELS = 1 << 28;

typedef struct animation {
    uint32_t width, height, frame_count;
    image_rgba *pixels;
} animation;

typedef bool animation_writer(sample_context *sample, const animation *output);

#ifdef HAVE_PNG
static bool write_png(sample_context *sample, const animation *output) {
    return png_writer_write_rgba(sample->output_file, output->width, output->height,
                                 output->pixels);
}
#endif

#ifdef HAVE_GIF
static bool write_gif(sample_context *sample, const animation *output) {
    const size_t frame_pixel_count = (size_t)output->width * output->height;
    palette *colors = sample_allocate(sample, 1, sizeof *colors);
    palette_fit(colors, output->pixels, frame_pixel_count * output->frame_count);
    const image_format format = {output->width, output->height, colors->colors, GIF_MAX_COLORS};
    uint8_t *indices = sample_allocate(sample, frame_pixel_count, 1);
    gif_writer *gif = gif_writer_open(sample->output_file, &format);
    bool ok = gif != nullptr;
    for (uint32_t i = 0; ok && i < output->frame_count; i++) {
        palette_apply(colors, output->pixels + i * frame_pixel_count, output->width, output->height,
                      indices);
        ok = gif_writer_add(gif, indices, TOY_FRAME_CENTISECONDS);
        sample_show_progress(sample, "encoding", (double)i / output->frame_count);
    }
    free(indices);
    free(colors);
    return gif_writer_close(gif) && ok;
}
#endif

static animation_writer *select_writer(sample_context *sample) {
    if (path_has_extension(sample->output, ".gif")) {
#ifdef HAVE_GIF
        return write_gif;
#else
        sample_exit(sample, SAMPLE_BAD_INPUT,
                    "cannot write a GIF: built without cgif (Debian: libcgif-dev)");
#endif
    }
    if (path_has_extension(sample->output, ".png") || sample->output_file == stdout) {
#ifdef HAVE_PNG
        return write_png;
#else
        sample_exit(sample, SAMPLE_BAD_INPUT,
                    "cannot write a PNG: built without libpng (Debian: libpng-dev)");
#endif
    }
    sample_exit(sample, SAMPLE_BAD_INPUT, "%s: the output must end in .png or .gif",
                sample->output);
}

// The frames before `start` are rendered only if the shader keeps state between frames.
static void render_frames(sample_context *sample, toy_state *toy, uint32_t start,
                          const animation *output) {
    const size_t frame_pixel_count = (size_t)output->width * output->height;
    const gpu_image_desc canvas = {output->width, output->height, .name = "canvas"};
    toy_set_canvas(toy, gpu_make_image(sample->gpu, &canvas), output->width, output->height);
    for (uint32_t i = 0; i < start + output->frame_count; i++) {
        if (i >= start || toy->uses_state_buffers) {
            toy_render(toy);
            gpu_wait(sample->gpu); // short submissions keep a desktop responsive
            sample_show_progress(sample, "rendering", (double)i / (start + output->frame_count));
        }
        if (i >= start) {
            gpu_read_image(toy->canvas, output->pixels + (i - start) * frame_pixel_count,
                           frame_pixel_count * sizeof *output->pixels);
        }
        sample_exit_if_gpu_failed(sample);
        toy_advance(toy, TOY_FRAME_CENTISECONDS / 100.0);
    }
}

void animation_write(sample_context *sample, toy_state *toy, shader_source *source,
                     animation_options options) {
    animation_writer *writer = select_writer(sample);
    animation output = {sample->size, sample->height, .frame_count = 1};
    if (path_has_extension(sample->output, ".gif")) {
        output.frame_count =
            options.frames == ANIMATION_DEFAULT ? DEFAULT_FRAME_COUNT : (uint32_t)options.frames;
    }
    const uint64_t pixels = (uint64_t)output.width * output.height * output.frame_count;
    if (pixels > MAX_PIXELS) {
        sample_exit(sample, SAMPLE_BAD_INPUT,
                    "%u frames of %ux%u exceed the limit of %u pixels. Lower --frames or --size",
                    output.frame_count, output.width, output.height, MAX_PIXELS);
    }
    if (!shader_source_load(source, toy, nullptr)) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "%s cannot be used, so nothing was written",
                    source->path.text);
    }
    output.pixels = sample_allocate(sample, pixels, sizeof *output.pixels);
    render_frames(sample, toy,
                  options.start == ANIMATION_DEFAULT ? DEFAULT_START : (uint32_t)options.start,
                  &output);
    if (!writer(sample, &output)) {
        sample_exit(sample, SAMPLE_FAILURE, "%s: cannot write the image: %s", sample->output,
                    strerror(errno));
    }
    free(output.pixels);
    sample_print_note(sample, "%s: %ux%u, %u frame%s of %s on %s", sample->output, output.width,
                      output.height, output.frame_count, output.frame_count == 1 ? "" : "s",
                      shader_source_get_name(source),
                      gpu_get_info(sample->gpu)->properties.deviceName);
}
