// The host's own shader, with an include from the package's library.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "index.glsl"

layout(local_size_x = 64) in;

layout(binding = 0) buffer Values { uint values[]; };
layout(push_constant) uniform Push { uint count; };

void main() {
    if (invocation_index() < count) {
        values[invocation_index()] *= 3;
    }
}
