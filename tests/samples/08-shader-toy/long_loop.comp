// Pixel (0, 0) shows the iteration count of its loop as a 24-bit number. The tests replace
// ITERATION_COUNT with an expression.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "toy.glsl"

vec3 paint(ivec2 pixel) {
    uint end = pixel == ivec2(0) ? ITERATION_COUNT : 0;
    uint count = 0;
    for (uint i = 0; i < end; i++) {
        count += min(hash(i + 1), 1); // only 0 hashes to 0
    }
    return vec3(uvec3(count >> 16, count >> 8, count) & 255) / 255;
}
