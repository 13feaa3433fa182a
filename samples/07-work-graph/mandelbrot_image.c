// Colors the pixels, and writes them as a PNG.
#include "mandelbrot.h"

#include "png_writer.h"

#include <errno.h>
#include <stdlib.h>

void require_png_output(sample_context *sample) {
    if (sample->output_file != stdout && !path_has_extension(sample->output, ".png")) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "%s: the --output name must end in .png",
                    sample->output);
    }
#ifndef HAVE_PNG
    sample_exit(sample, SAMPLE_BAD_INPUT, "built without libpng (Debian: libpng-dev), so no PNG");
#endif
}

constexpr uint8_t PALETTE_SIZE = 64;
constexpr uint8_t INTERIOR_COLOR = 0;

// The set is black, and the exterior fades from blue through white to orange as it nears the set.
static void make_set_palette(image_color palette[PALETTE_SIZE]) {
    palette[INTERIOR_COLOR] = (image_color){0, 0, 0};
    for (int shade = 1; shade < PALETTE_SIZE; shade++) {
        const int rise = shade < 32 ? shade : 32, fall = shade - rise;
        palette[shade] = (image_color){(uint8_t)(15 + rise * rise * 15 / 64),
                                       (uint8_t)(25 + rise * 7 - fall * 3),
                                       (uint8_t)(70 + rise * 11 / 2 - fall * 7)};
    }
}

// Two colors per node: inside the set, and outside.
static const image_color node_palette[][2] = {
    [DRAWN_BY_FRAME] = {{255, 255, 255}, {30, 30, 30}},
    [DRAWN_BY_DIVIDE] = {{120, 190, 255}, {40, 110, 200}},
    [DRAWN_BY_FILL] = {{45, 50, 65}, {232, 236, 242}},
    [DRAWN_BY_ITERATE] = {{190, 70, 0}, {255, 180, 90}},
};

static uint8_t get_palette_index(const mandelbrot_view *view, mandelbrot_coloring coloring,
                                 uint32_t pixel) {
    const uint32_t iterations = pixel % (1 << NODE_ID_SHIFT);
    if (coloring == COLOR_BY_NODE) {
        return (uint8_t)(2 * (pixel >> NODE_ID_SHIFT) + (iterations < view->iterations));
    }
    return iterations == view->iterations
               ? INTERIOR_COLOR
               : (uint8_t)(iterations < PALETTE_SIZE - 1 ? iterations + 1 : PALETTE_SIZE - 1);
}

void write_image(sample_context *sample, const mandelbrot_view *view, mandelbrot_coloring coloring,
                 const uint32_t *pixels) {
    const size_t pixel_count = (size_t)view->side * view->side;
    uint8_t *palette_indices = sample_allocate(sample, pixel_count, 1);
    for (size_t i = 0; i < pixel_count; i++) {
        palette_indices[i] = get_palette_index(view, coloring, pixels[i]);
    }
    image_color palette[PALETTE_SIZE];
    make_set_palette(palette);
    if (coloring == COLOR_BY_NODE) {
        memcpy(palette, node_palette, sizeof node_palette);
    }
#ifdef HAVE_PNG
    const image_format format = {view->side, view->side, palette, PALETTE_SIZE};
    if (!png_writer_write(sample->output_file, &format, palette_indices)) {
        sample_exit(sample, SAMPLE_FAILURE, "%s: cannot write the image: %s", sample->output,
                    strerror(errno));
    }
#endif
    free(palette_indices);
}
