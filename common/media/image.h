// Pixel types of images in host memory, as the GIF and PNG writers take them.
#ifndef IMAGE_H
#define IMAGE_H

#include <stdint.h>

typedef struct image_color {
    uint8_t red, green, blue;
} image_color;
static_assert(sizeof(image_color) == 3, "cgif and libpng take a palette as packed RGB triples");

// A pixel of VK_FORMAT_R8G8B8A8_UNORM, the helper's default image format.
typedef struct image_rgba {
    uint8_t red, green, blue, alpha;
} image_rgba;

// An indexed-colour image: one palette index byte per pixel, in rows from the top with no padding.
typedef struct image_format {
    uint32_t width, height;
    const image_color *palette;
    uint32_t color_count; // 2 to 256
} image_format;

#endif
