// The numbers are from 0 to 15. Count them: results[n], which starts at zero, is how often n
// occurs.
//
// Rule: a workgroup may make only 160 buffer accesses, and reading its numbers takes 128 of
// those. Shared memory starts uninitialized.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 128) in;

const uint BINS = 16;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    const uint local = gl_LocalInvocationID.x;
    // Your code here.
}
