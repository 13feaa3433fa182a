// Add up each block of 128 numbers: results[gl_WorkGroupID.x] is the sum of that block.
//
// Rule: no atomics, and no invocation may access memory more than 64 times. Use a tree
// reduction: adding in pairs, 128 numbers need only seven steps.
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
