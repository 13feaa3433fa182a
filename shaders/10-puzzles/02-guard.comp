// Add two arrays of `count` numbers: results[i] is values[i] + others[i].
//
// Invocations come in whole workgroups of 64, and from now on `count` can be anything.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    // Your code here.
}
