// Privatization: clear the shared bins, count in them, and add each to its global bin once.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 128) in;

const uint BINS = 16;
shared uint bins[BINS];

void main() {
    const uint i = gl_GlobalInvocationID.x;
    const uint local = gl_LocalInvocationID.x;
    if (local < BINS) {
        bins[local] = 0;
    }
    barrier();
    if (i < count) {
        atomicAdd(bins[values[i]], 1);
    }
    barrier();
    if (local < BINS) {
        atomicAdd(results[local], bins[local]);
    }
}
