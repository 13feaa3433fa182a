// Debug this. It should add the first number of each block of 64 to every number of that block.
//
// It has a bounds check and a barrier. Some GPUs run it correctly, and others may hang.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

shared uint first;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    if (i >= count) {
        return;
    }
    if (gl_LocalInvocationID.x == 0) {
        first = values[i];
    }
    barrier();
    results[i] = values[i] + first;
}
