#include "gif_writer.h"

#include <cgif.h>

// A gif_writer is cgif's encoder under another name, so that callers need not include cgif.h.
static CGIF *get_encoder(gif_writer *gif) {
    return (CGIF *)gif;
}

// cgif 0.3 checks none of these limits, and would crash or write an invalid file.
static bool validate_format(const image_format *format) {
    const uint64_t pixel_count = (uint64_t)format->width * format->height;
    return pixel_count > 0 && pixel_count <= GIF_MAX_PIXELS && format->width <= GIF_MAX_SIDE &&
           format->height <= GIF_MAX_SIDE && format->color_count >= 2 &&
           format->color_count <= GIF_MAX_COLORS;
}

static int write_bytes(void *file, const uint8_t *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size ? 0 : -1;
}

gif_writer *gif_writer_open(FILE *file, const image_format *format) {
    if (!validate_format(format)) {
        return nullptr;
    }
    return (gif_writer *)cgif_newgif(&(CGIF_Config){
        .attrFlags = CGIF_ATTR_IS_ANIMATED,
        .numLoops = CGIF_INFINITE_LOOP,
        .width = (uint16_t)format->width,
        .height = (uint16_t)format->height,
        .pGlobalPalette = (uint8_t *)format->palette,
        .numGlobalPaletteEntries = (uint16_t)format->color_count,
        .pWriteFn = write_bytes,
        .pContext = file,
    });
}

bool gif_writer_add(gif_writer *gif, const uint8_t *pixels, uint32_t delay_centiseconds) {
    CGIF_FrameConfig frame = {
        .pImageData = (uint8_t *)pixels,
        .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW, // store only the bounding box of the changes
        .delay = delay_centiseconds < UINT16_MAX ? (uint16_t)delay_centiseconds : UINT16_MAX,
    };
    return cgif_addframe(get_encoder(gif), &frame) == CGIF_OK;
}

bool gif_writer_close(gif_writer *gif) {
    return gif && cgif_close(get_encoder(gif)) == CGIF_OK;
}
