// Colour quantization for GIF output.
#ifndef PALETTE_H
#define PALETTE_H

#include "gif_writer.h"

constexpr int PALETTE_LEVELS = 64; // per channel, in the lookup table

typedef struct palette {
    image_color colors[GIF_MAX_COLORS];
    uint8_t nearest[PALETTE_LEVELS][PALETTE_LEVELS][PALETTE_LEVELS]; // by red, green and blue
} palette;

// Fits the palette to `pixels`. `count` must not be 0.
void palette_fit(palette *self, const image_rgba *pixels, size_t count);

// Writes a palette index for each of the width * height pixels, with ordered dithering.
void palette_apply(const palette *self, const image_rgba *pixels, uint32_t width, uint32_t height,
                   uint8_t *indices);

#endif
