// Flip an image horizontally. It is `width` by `height`, stored row after row (row-major).
//
//   1 2 3      3 2 1
//   4 5 6  ->  6 5 4
//
// The dispatch has two dimensions too, and covers the image with workgroups of 8 by 8.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main() {
    const uint x = gl_GlobalInvocationID.x, y = gl_GlobalInvocationID.y;
    // Your code here.
}
