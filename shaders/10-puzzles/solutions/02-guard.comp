// The excess invocations of the last workgroup must access nothing.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "puzzle.glsl"

layout(local_size_x = 64) in;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    if (i < count) {
        results[i] = values[i] + others[i];
    }
}
