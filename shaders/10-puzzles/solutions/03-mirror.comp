// Each axis needs its own bounds check: an x past the end of one row would index the next row.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    const uint x = gl_GlobalInvocationID.x, y = gl_GlobalInvocationID.y;
    if (x < width && y < height) {
        results[y * width + x] = values[y * width + (width - 1 - x)];
    }
}
