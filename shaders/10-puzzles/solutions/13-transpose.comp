// Both the reads and the writes are rows. The transposition happens in shared memory, which needs
// no coalescing.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

const uint TILE = 32;
shared uint tile[TILE][TILE];

void main() {
    const uvec2 corner = gl_WorkGroupID.xy * TILE;
    const uint column = gl_LocalInvocationID.x;
    for (uint row = gl_LocalInvocationID.y; row < TILE; row += gl_WorkGroupSize.y) {
        if (corner.x + column < width && corner.y + row < height) {
            tile[row][column] = values[(corner.y + row) * width + corner.x + column];
        }
    }
    barrier();
    for (uint row = gl_LocalInvocationID.y; row < TILE; row += gl_WorkGroupSize.y) {
        if (corner.y + column < height && corner.x + row < width) {
            results[(corner.x + row) * height + corner.y + column] = tile[column][row];
        }
    }
}
