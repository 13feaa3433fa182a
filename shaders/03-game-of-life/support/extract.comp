// Copies a rectangle out of a packed grid, one byte per cell, for the host to read.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "index.glsl"

layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer Grid { uint grid[]; };
layout(binding = 1) buffer Bytes { uint bytes[]; };
layout(push_constant) uniform Push {
    uint width, height;
    ivec2 origin; // of the rectangle; not negative on a torus
    uvec2 size;
    uint is_torus; // if 0, cells outside the grid are dead
};

#include "../spans.glsl"

uint compute_byte(uvec2 position, uint) {
    uvec2 cell = uvec2(origin) + position; // a negative coordinate becomes a large one
    cell = is_torus == 1 ? cell % uvec2(width, height) : cell;
    if (cell.x >= width || cell.y >= height) {
        return 0;
    }
    return grid[get_word_index(cell.x, cell.y)] >> get_bit_index(cell.x) & 1;
}

#include "store_bytes.glsl"
