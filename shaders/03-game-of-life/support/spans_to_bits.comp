// Converts a packed grid to the plain bit order of adder.comp. Each invocation writes one word.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "../life.glsl"
#include "../spans.glsl"

layout(local_size_x = 32, local_size_y = 4) in;
layout(binding = 3) readonly buffer Current { uvec4 current[]; };
layout(binding = 4) writeonly buffer NextBits { uint next_bits[]; };

void main() {
    uint words_per_row = (width + 31) / 32;
    uint column = gl_GlobalInvocationID.x;
    uint y = gl_GlobalInvocationID.y;
    if (column >= words_per_row || y >= height) {
        return;
    }
    uvec4 span = current[y * get_spans_per_row() + column / 4];
    uint word = 0;
    for (uint bit = 0; bit < 32; bit++) {
        word |= (span[bit % 4] >> get_bit_index(column * 32 + bit) & 1) << bit;
    }
    next_bits[y * words_per_row + column] = word;
}
