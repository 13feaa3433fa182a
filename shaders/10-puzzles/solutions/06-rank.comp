// Each invocation loads one number into shared memory. Padding is the largest uint, which adds
// to no rank.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

shared uint block[64];

void main() {
    const uint i = gl_GlobalInvocationID.x;
    const uint local = gl_LocalInvocationID.x;
    const uint own_value = i < count ? values[i] : 0xFFFFFFFF;
    block[local] = own_value;
    barrier();

    uint smaller_count = 0;
    for (uint other = 0; other < 64; other++) {
        smaller_count += uint(block[other] < own_value);
    }
    if (i < count) {
        results[i] = smaller_count;
    }
}
