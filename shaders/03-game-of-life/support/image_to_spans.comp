// Converts an image to a packed grid. Each invocation writes one span.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "../life.glsl"
#include "../buffers.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0, r8ui) readonly uniform uimage2D current_image;

void main() {
    uint column = gl_GlobalInvocationID.x;
    uint y = gl_GlobalInvocationID.y;
    if (column >= get_spans_per_row() || y >= height) {
        return;
    }
    uvec4 span = uvec4(0);
    for (uint x = column * SPAN; x < min((column + 1) * SPAN, width); x++) {
        span[x % 4] |= imageLoad(current_image, ivec2(x, y)).r << get_bit_index(x);
    }
    next[y * get_spans_per_row() + column] = span;
}
