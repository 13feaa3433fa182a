// The workgroup iterates over both matrices one tile at a time, padded with zeros. The second
// barrier prevents the next tiles from overwriting these while they are in use.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const uint TILE = 8;
shared uint left[TILE][TILE], right[TILE][TILE];

void main() {
    const uint x = gl_GlobalInvocationID.x, y = gl_GlobalInvocationID.y;
    const uint column = gl_LocalInvocationID.x, row = gl_LocalInvocationID.y;
    uint sum = 0;
    for (uint k = 0; k < depth; k += TILE) {
        left[row][column] = y < height && k + column < depth ? values[y * depth + k + column] : 0;
        right[row][column] = x < width && k + row < depth ? others[(k + row) * width + x] : 0;
        barrier();
        for (uint step = 0; step < TILE; step++) {
            sum += left[row][step] * right[step][column];
        }
        barrier();
    }
    if (x < width && y < height) {
        results[y * width + x] = sum;
    }
}
