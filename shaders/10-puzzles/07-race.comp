// Debug this. It should add to each number the one before it in its block of 64.
//
// It may give the expected results on your device, and still fail on another.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

shared uint block[64];

void main() {
    const uint i = gl_GlobalInvocationID.x;
    const uint local = gl_LocalInvocationID.x;
    block[local] = i < count ? values[i] : 0;
    if (i < count) {
        results[i] = block[local] + (local > 0 ? block[local - 1] : 0);
    }
}
