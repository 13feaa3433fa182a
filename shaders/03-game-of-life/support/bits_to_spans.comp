// Converts the plain bit order of adder.comp to a packed grid. Each invocation writes one span.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "../life.glsl"
#include "../spans.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 3) readonly buffer CurrentBits { uint current_bits[]; };
layout(binding = 4) writeonly buffer Next { uvec4 next[]; };

void main() {
    uint column = gl_GlobalInvocationID.x;
    uint y = gl_GlobalInvocationID.y;
    if (column >= get_spans_per_row() || y >= height) {
        return;
    }
    uint row_start = y * ((width + 31) / 32);
    uvec4 span = uvec4(0);
    for (uint x = column * SPAN; x < min((column + 1) * SPAN, width); x += 4) {
        uvec4 cells = uvec4(current_bits[row_start + x / 32]) >> (x % 32 + uvec4(0, 1, 2, 3)) & 1;
        span |= cells << get_bit_index(x);
    }
    next[y * get_spans_per_row() + column] = span;
}
