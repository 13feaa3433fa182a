#version 460
#extension GL_GOOGLE_include_directive : require
#include "toy.glsl"

vec3 paint(ivec2 pixel) {
    float radius = distance(from_pixel(pixel), from_pixel(mouse));
    return 0.5 + 0.5 * cos(20 * radius - 3 * time + vec3(0, 1, 2));
}
