// Debug this. It should add all the numbers to results[0], which starts at zero.
//
// No barrier will help: it cannot make one workgroup wait for another.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    if (i < count) {
        results[0] += values[i];
    }
}
