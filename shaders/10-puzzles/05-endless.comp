// Debug this. It should count the bits that are set in each number.
//
// On a desktop it would freeze the screen until the driver reset the GPU. The checker stops it.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    if (i < count) {
        const uint value = values[i];
        uint ones = 0;
        for (uint bit = 31; bit >= 0; bit--) {
            ones += value >> bit & 1;
        }
        results[i] = ones;
    }
}
