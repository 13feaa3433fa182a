// The Mandelbrot workload's CPU reference and image output. subdivision.h defines a pixel.
#ifndef MANDELBROT_H
#define MANDELBROT_H

#include "per_pixel.comp.h"
#include "sample.h"
#include "subdivision.h"

constexpr uint32_t MAX_SIDE = 16384;
constexpr uint32_t MAX_ITERATIONS = 32768;

typedef per_pixel_view_block mandelbrot_view;

uint32_t compute_escape_time(const mandelbrot_view *view, uint32_t x, uint32_t y);

// Draws one tile of the image exactly as the graph does.
void subdivide_tile(const mandelbrot_view *view, uint32_t column, uint32_t row, uint32_t *pixels);

typedef enum mandelbrot_coloring { COLOR_BY_ITERATIONS, COLOR_BY_NODE } mandelbrot_coloring;

// Exits unless --output names a PNG and this build can write one.
void require_png_output(sample_context *sample);
void write_image(sample_context *sample, const mandelbrot_view *view, mandelbrot_coloring coloring,
                 const uint32_t *pixels);

#endif
