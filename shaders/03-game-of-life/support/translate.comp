// Copies a packed grid into one of another size and position. Cells outside the source are dead.
// Each invocation writes one span.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "index.glsl"

layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer Source { uint source[]; };
layout(binding = 1) writeonly buffer Destination { uvec4 destination[]; };
layout(push_constant) uniform Push {
    uint width, height; // of the source
    uvec2 destination_size;
    ivec2 offset; // of the destination's top left cell in the source
};

#include "../spans.glsl"

// The word that holds cell (x, y). Negative coordinates arrive as large unsigned ones.
uint load_word(uint x, uint y) {
    return x / SPAN < get_spans_per_row() && y < height ? source[get_word_index(x, y)] : 0;
}

void main() {
    uint spans_per_row = (destination_size.x + SPAN - 1) / SPAN;
    uint span_index = invocation_index();
    uvec2 position = uvec2(span_index % spans_per_row * SPAN, span_index / spans_per_row);
    if (position.y >= destination_size.y) {
        return;
    }
    uvec4 span;
    for (uint word = 0; word < 4; word++) {
        // A word holds every fourth cell, so it comes from one word each of two adjacent spans.
        uvec2 first = position + uvec2(word, 0) + uvec2(offset);
        uint shift = get_bit_index(first.x);
        uint low = load_word(first.x, first.y), high = load_word(first.x + SPAN, first.y);
        span[word] = shift == 0 ? low : low >> shift | high << (32 - shift);
    }
    destination[span_index] = span & get_prefix_mask(destination_size.x - position.x);
}
