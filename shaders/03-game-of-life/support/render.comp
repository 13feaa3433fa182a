// Renders a packed grid as palette indices, over the previous frame, which fades.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "index.glsl"

layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer Grid { uvec4 grid[]; };
layout(binding = 0) readonly buffer Words { uint words[]; };
layout(binding = 1) buffer Bytes { uint bytes[]; };
layout(push_constant) uniform Push {
    uint width, height;
    ivec2 origin; // the cell at the top left of the image; it may be outside the grid
    uvec2 size;   // of the image
};
layout(constant_id = 0) const uint CELLS_PER_PIXEL = 1; // along each axis

#include "shade.glsl"

uint compute_byte(uvec2 pixel, uint previous_index) {
    ivec2 cell = origin + ivec2(pixel * CELLS_PER_PIXEL);
    uint live_count = 0;
    if (CELLS_PER_PIXEL > 1) {
        live_count = count_square(cell, CELLS_PER_PIXEL);
    } else if (uint(cell.x) < width && uint(cell.y) < height) {
        live_count = words[get_word_index(cell.x, cell.y)] >> get_bit_index(cell.x) & 1;
    }
    return get_palette_index(live_count, CELLS_PER_PIXEL * CELLS_PER_PIXEL, previous_index);
}

#include "store_bytes.glsl"
