// Replace each number by the sum of seven: itself and the three on either side. Beyond the ends of
// the array, all numbers are zero.
//
//   1 0 0 0 0 5  ->  1 1 6 6 5 5
//
// Rule: a workgroup may make only 192 buffer accesses. It also needs a halo around its block.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

const uint RADIUS = 3;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    const uint local = gl_LocalInvocationID.x;
    // Your code here.
}
