// Each step doubles how many numbers a sum covers. All must read before any writes, so a step has
// two barriers.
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
    for (uint distance = 1; distance < 128; distance *= 2) {
        const uint earlier = local >= distance ? sums[local - distance] : 0;
        barrier();
        sums[local] += earlier;
        barrier();
    }
    if (i < count) {
        results[i] = sums[local];
    }
}
