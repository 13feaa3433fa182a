// A scan of ones and zeros gives each kept number its output index. A radix sort uses this step.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 128) in;

shared uint sums[128];

void main() {
    const uint local = gl_LocalInvocationID.x;
    const uint value = local < count ? values[local] : 0;
    const bool keep = value % 2 == 1;
    sums[local] = uint(keep);
    barrier();
    for (uint distance = 1; distance < 128; distance *= 2) {
        const uint earlier = local >= distance ? sums[local - distance] : 0;
        barrier();
        sums[local] += earlier;
        barrier();
    }
    if (keep) {
        results[sums[local]] = value;
    }
    if (local == 127) {
        results[0] = sums[local];
    }
}
