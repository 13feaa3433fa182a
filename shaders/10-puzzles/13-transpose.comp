// Transpose an image of `width` by `height`: its rows become columns.
//
//   1 2 3      1 4
//   4 5 6  ->  2 5
//              3 6
//
// Each workgroup of 32 by 4 has a tile of 32 by 32, so each invocation moves eight numbers.
// Rule: both the reads and the writes must be coalesced.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 32, local_size_y = 4) in;

const uint TILE = 32;

void main() {
    const uvec2 corner = gl_WorkGroupID.xy * TILE;
    const uint column = gl_LocalInvocationID.x;
    // Your code here.
}
