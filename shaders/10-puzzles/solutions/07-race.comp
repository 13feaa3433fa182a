// Only a barrier orders one invocation's write before another's read.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

shared uint block[64];

void main() {
    const uint i = gl_GlobalInvocationID.x;
    const uint local = gl_LocalInvocationID.x;
    block[local] = i < count ? values[i] : 0;
    barrier();
    if (i < count) {
        results[i] = block[local] + (local > 0 ? block[local - 1] : 0);
    }
}
