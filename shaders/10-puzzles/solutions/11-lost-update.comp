// += is a read and then a write, and other invocations can write in between. An atomic is
// indivisible.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    if (i < count) {
        atomicAdd(results[0], values[i]);
    }
}
