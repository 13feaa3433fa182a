// Every invocation must reach the barrier, so guard the accesses and not the whole shader.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

shared uint first;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    if (gl_LocalInvocationID.x == 0) {
        first = values[i];
    }
    barrier();
    if (i < count) {
        results[i] = values[i] + first;
    }
}
