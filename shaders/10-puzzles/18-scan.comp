// Compute the inclusive prefix sums within each block of 128 numbers.
//
//   3 1 4 1 5  ->  3 4 8 9 14
//
// Rule: no atomics, and no invocation may access memory more than 64 times.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 128) in;

shared uint sums[128];

void main() {
    const uint i = gl_GlobalInvocationID.x;
    const uint local = gl_LocalInvocationID.x;
    // Your code here.
}
