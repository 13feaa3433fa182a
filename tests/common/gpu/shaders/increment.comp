// Increments each value. With index.glsl, the dispatch can be folded into rows.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "index.glsl"

layout(local_size_x = 128) in;
layout(binding = 0) buffer Values { uint values[]; };
layout(push_constant) uniform Push { uint count; };

void main() {
    if (invocation_index() < count) {
        values[invocation_index()]++;
    }
}
