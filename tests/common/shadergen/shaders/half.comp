// Adds 16-bit floats from a buffer, a vector and the push constants.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require

layout(local_size_x = 1) in;
layout(binding = 0) buffer State { f16vec2 pair; float16_t sum; } state;
layout(push_constant) uniform Push { float16_t offset; };

void main() {
    state.sum = state.pair.x + state.pair.y + offset;
}
