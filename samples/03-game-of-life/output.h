// Implements --output: an animated GIF of the run, or its last generation as PNG or RLE.
#ifndef OUTPUT_H
#define OUTPUT_H

#include "gif_writer.h"
#include "palette.h"
#include "universe.h"

extern const image_color output_palette[PALETTE_COLOR_COUNT];

typedef struct output_options {
    const char *scale; // "N", "1/N", or nullptr for the default
    uint64_t interval; // generations per GIF frame, or 0 for the default
} output_options;

typedef enum output_kind : uint8_t { OUTPUT_NONE, OUTPUT_GIF, OUTPUT_PNG, OUTPUT_RLE } output_kind;

typedef struct output_writer {
    sample_context *sample;
    output_kind kind;
    uint64_t interval;
    rectangle region;                          // that an image shows
    uint32_t pixels_per_cell, cells_per_pixel; // along each axis; at least one of the two is 1
    image_format format;
    gpu_pipeline *render;
    gpu_buffer *frame;
    uint8_t *pixels;
    gif_writer *gif;
    double read_seconds, encode_seconds; // host time
} output_writer;

// Chooses the kind from the extension of --output, and validates `options`.
output_writer output_open(sample_context *sample, const output_options *options,
                          uint64_t generation_count);

// Call it before the run. All frames of a GIF have one size, so on the unbounded plane this first
// runs `generation_count` generations to find the region that contains them.
void output_begin(output_writer *output, universe *run, uint64_t generation_count);

// A GIF frame takes two calls, so that the caller can submit more GPU work between them.
void output_read_frame(output_writer *output, packed_grid grid);
void output_encode_frame(output_writer *output);

// Writes the last generation, and ends the file.
void output_close(output_writer *output, universe *run);

#endif
