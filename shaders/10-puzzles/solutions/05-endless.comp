// A uint is never below zero. GLSL also has bitCount(), which needs no loop at all.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    if (i < count) {
        const uint value = values[i];
        uint ones = 0;
        for (int bit = 31; bit >= 0; bit--) {
            ones += value >> bit & 1;
        }
        results[i] = ones;
    }
}
