// Square every number: results[i] is values[i] times itself.
//
// You write no loop. main() runs once for each number, and gl_GlobalInvocationID.x tells each of
// these invocations which number is its own. puzzle.glsl declares the buffers.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    // Your code here.
}
