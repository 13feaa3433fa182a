#include "png_writer.h"

#include <png.h>

static bool write_image(FILE *file, png_image image, const uint8_t *pixels,
                        const image_color *palette) {
    image.version = PNG_IMAGE_VERSION;
    const int convert_to_8_bits = 0, packed_rows = 0;
    return image.width > 0 && // libpng 1.6 divides by the width before it checks it
           png_image_write_to_stdio(&image, file, convert_to_8_bits, pixels, packed_rows, palette);
}

bool png_writer_write(FILE *file, const image_format *format, const uint8_t *pixels) {
    const png_image image = {.width = format->width,
                             .height = format->height,
                             .format = PNG_FORMAT_RGB_COLORMAP,
                             .colormap_entries = format->color_count};
    return write_image(file, image, pixels, format->palette);
}

bool png_writer_write_rgba(FILE *file, uint32_t width, uint32_t height, const image_rgba *pixels) {
    const png_image image = {.width = width, .height = height, .format = PNG_FORMAT_RGBA};
    return write_image(file, image, (const uint8_t *)pixels, nullptr);
}
