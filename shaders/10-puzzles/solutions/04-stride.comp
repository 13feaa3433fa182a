// A grid-stride loop: in each iteration, the invocations access one contiguous range.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

void main() {
    const uint invocations = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (uint i = gl_GlobalInvocationID.x; i < count; i += invocations) {
        results[i] = 3 * values[i] + 1;
    }
}
