// Debug this. The transpose is correct and coalesced, but still slower than it should be.
//
// Shared memory has 32 banks, and word n is in bank n % 32. When 32 consecutive invocations
// access different words of one bank, the accesses are serialized.
// Rule: stay coalesced, and have no bank conflicts. Four characters are enough.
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
