// Copies a buffer: the least work that reads and writes every byte, and so the baseline for
// memory-bound shaders.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "index.glsl"

layout(local_size_x = 128, local_size_x_id = 0) in;
layout(binding = 0) readonly buffer From { uvec4 from[]; };
layout(binding = 1) writeonly buffer To { uvec4 to[]; };
layout(push_constant) uniform Push { uint count; };

void main() {
    uint i = invocation_index();
    if (i < count) {
        to[i] = from[i];
    }
}
