// atomicAdd() returns the previous count, which is a unique output index.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 128) in;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    if (i < count && values[i] % 2 == 1) {
        results[1 + atomicAdd(results[0], 1)] = values[i];
    }
}
