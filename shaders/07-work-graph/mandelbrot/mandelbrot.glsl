// The Mandelbrot set by subdivision. The set is connected, so if a rectangle's border has one
// iteration count, its interior very likely has it too, and can be filled without iterating.
#include "escape.glsl"

// Whole rows of tiles.
struct Band {
    uint first_row;
    uint tiles;
};

// Its border is drawn, and its interior is not.
struct Rectangle {
    uint x, y, width, height;
};

struct Patch {
    uint x, y, width, height;
    uint iterations; // of the border around it
    uint workgroups;
};

// The nodes named `paint`.
const uint FILL = 0;
const uint ITERATE = 1;

uint get_border_length(Rectangle rect) {
    return min(rect.width, rect.height) <= 2 ? rect.width * rect.height
                                             : 2 * (rect.width + rect.height) - 4;
}

// The top row, the bottom row, and then the rest of the left and right columns.
uvec2 get_border_pixel(Rectangle rect, uint i) {
    uint row_pixel_count = 2 * rect.width;
    uint side_length = rect.height - 2;
    uvec2 offset =
        i < rect.width                      ? uvec2(i, 0)
        : i < row_pixel_count               ? uvec2(i - rect.width, rect.height - 1)
        : i < row_pixel_count + side_length ? uvec2(0, 1 + i - row_pixel_count)
                                            : uvec2(rect.width - 1,
                                                    1 + i - row_pixel_count - side_length);
    return uvec2(rect.x, rect.y) + offset;
}
