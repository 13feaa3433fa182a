// Multiply two matrices. `values` has `height` rows of `depth` numbers, `others` has `depth` rows
// of `width`, and `results` has `height` rows of `width`.
//
//   1 2   5 6      19 22
//   3 4   7 8  ->  43 50
//
// Rule: `depth` is at most 40, and a workgroup may make only 800 buffer accesses. Each number
// that it needs is used by eight of its invocations.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

const uint TILE = 8;

void main() {
    const uint x = gl_GlobalInvocationID.x, y = gl_GlobalInvocationID.y;
    const uint column = gl_LocalInvocationID.x, row = gl_LocalInvocationID.y;
    // Your code here.
}
