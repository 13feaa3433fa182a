// The tile holds the block and a halo of its neighbors. Left of the array, source_index wraps
// around to a huge number, so one comparison guards both ends.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

const uint RADIUS = 3;
shared uint tile[64 + 2 * RADIUS];

void main() {
    const uint i = gl_GlobalInvocationID.x;
    const uint local = gl_LocalInvocationID.x;
    const uint first = gl_WorkGroupID.x * 64 - RADIUS;
    for (uint slot = local; slot < tile.length(); slot += 64) {
        const uint source_index = first + slot;
        tile[slot] = source_index < count ? values[source_index] : 0;
    }
    barrier();

    uint sum = 0;
    for (uint k = 0; k <= 2 * RADIUS; k++) {
        sum += tile[local + k];
    }
    if (i < count) {
        results[i] = sum;
    }
}
