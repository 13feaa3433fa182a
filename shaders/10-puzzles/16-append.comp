// Keep the odd numbers. results[0], which starts at zero, is how many there are. They follow it in
// any order, with no gaps.
//
//   8 3 6 5 1  ->  3, and then 5 3 1
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 128) in;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    // Your code here.
}
