// Encodes every input of toy.glsl in integers that the CPU can check: red from the position, green
// from the time and the mouse, and blue from state that moves one pixel to the right per frame.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "toy.glsl"

vec3 paint(ivec2 pixel) {
    uint red = pixel.x ^ (resolution.y - pixel.y);
    uint green = uint(round(100 * time)) + frame + uint(mouse.x) + 2 * uint(mouse.y) + pressed;
    uint blue = before[get_state_index(pixel)].x;
    atomicAdd(after[get_state_index(pixel + ivec2(1, 0))].x, blue + red);
    return vec3(uvec3(red, green, blue) % 256) / 255;
}
