// Renders part of a packed grid in a window. Each pixel stores its palette index in its alpha
// channel, so that dead cells can fade from one frame to the next.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "palette.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0) readonly buffer Grid { uvec4 grid[]; };
layout(binding = 1, rgba8) uniform image2D canvas;
layout(push_constant) uniform Push {
    uint width, height;
    ivec2 origin;       // the cell at the top left of the canvas; it may be outside the grid
    uvec2 pixel_offset; // of the canvas within that cell
    uint pixels_per_cell, cells_per_pixel; // at least one of the two is 1
    uint is_unbounded;                     // the plane continues outside the grid
    uint has_moved;                        // the camera has moved, so the previous frame is invalid
    uint has_advanced;                     // the generation has changed, so dead cells fade
    uint palette[PALETTE_COLOR_COUNT];
};

#include "shade.glsl"

const uint MIN_PIXELS_PER_CELL_FOR_LINES = 8;

vec4 compute_color(ivec2 pixel) {
    uvec2 position = pixel + pixel_offset;
    ivec2 cell = origin + ivec2(position / pixels_per_cell * cells_per_pixel);
    if (is_unbounded == 0 && (uint(cell.x) >= width || uint(cell.y) >= height)) {
        return vec4(0);
    }
    uint live_count = count_square(cell, cells_per_pixel);
    uint index = has_moved == 1 ? 0 : uint(round(255 * imageLoad(canvas, pixel).a));
    if (live_count > 0 || has_advanced == 1) {
        index = get_palette_index(live_count, cells_per_pixel * cells_per_pixel, index);
    }
    bool is_on_line = pixels_per_cell >= MIN_PIXELS_PER_CELL_FOR_LINES &&
                      any(equal(position % pixels_per_cell, uvec2(0)));
    return vec4(unpackUnorm4x8(palette[index]).rgb * (is_on_line ? 0.6 : 1), index / 255.0);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, imageSize(canvas)))) {
        imageStore(canvas, pixel, compute_color(pixel));
    }
}
