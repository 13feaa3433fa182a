// Writes an endlessly looping animated GIF, one frame at a time.
#ifndef GIF_WRITER_H
#define GIF_WRITER_H

#include "image.h"

#include <stdio.h>

// GIF stores width and height in 16 bits, and cgif computes a frame's buffer sizes in 32.
constexpr uint32_t GIF_MAX_SIDE = 65535;
constexpr uint32_t GIF_MAX_PIXELS = 1 << 28;

// cgif 0.3 overruns a buffer if its LZW dictionary fills up before any pair of adjacent pixels
// repeats. With 63 colours there are too few distinct pairs for that to happen.
constexpr int GIF_MAX_COLORS = 63;

typedef struct gif_writer gif_writer;

// Writes the header. Returns nullptr if `format` is empty or exceeds the limits above, or if memory
// runs out.
// - file: must stay open until gif_writer_close(); the caller closes it.
// - format: copied, with its palette.
[[nodiscard]] gif_writer *gif_writer_open(FILE *file, const image_format *format);

// Appends a frame. The encoder buffers frames, so a write error may be returned by a later call.
// - pixels: width * height palette indices; copied.
// - delay_centiseconds: the frame's duration. Browsers replace a value below 2 with 10.
bool gif_writer_add(gif_writer *gif, const uint8_t *pixels, uint32_t delay_centiseconds);

// Writes the remaining frames and frees the writer. Returns false if any frame failed, if none was
// added, or if `gif` is nullptr.
[[nodiscard]] bool gif_writer_close(gif_writer *gif);

#endif
