// Writes an image as a PNG.
#ifndef PNG_WRITER_H
#define PNG_WRITER_H

#include "image.h"

#include <stdio.h>

// Both functions return false if the image is empty, if a side exceeds libpng's limit of 1,000,000
// pixels, or on a write error.
// - file: the caller closes it.
// - pixels: width * height pixels, in rows from the top with no padding.
[[nodiscard]] bool png_writer_write(FILE *file, const image_format *format, const uint8_t *pixels);
[[nodiscard]] bool png_writer_write_rgba(FILE *file, uint32_t width, uint32_t height,
                                         const image_rgba *pixels);

#endif
