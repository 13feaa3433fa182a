// Each step adds the upper half to the lower half, so no two invocations access the same word.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 128) in;

shared uint sums[128];

void main() {
    const uint i = gl_GlobalInvocationID.x;
    const uint local = gl_LocalInvocationID.x;
    sums[local] = i < count ? values[i] : 0;
    barrier();
    for (uint stride = 64; stride > 0; stride /= 2) {
        if (local < stride) {
            sums[local] += sums[local + stride];
        }
        barrier();
    }
    if (local == 0) {
        results[gl_WorkGroupID.x] = sums[0];
    }
}
