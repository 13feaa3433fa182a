// Triple every number and add one. This time there are only 128 invocations, whatever `count` is.
//
// Rule: share the work evenly, and keep it coalesced. Memory is fetched in 32-byte sectors, so in
// each iteration consecutive invocations must access consecutive numbers.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

void main() {
    const uint invocations = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    // Your code here.
}
