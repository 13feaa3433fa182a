// Fills a packed grid with random cells, half of them alive. Each invocation writes one span.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "index.glsl"

layout(local_size_x = 128) in;
layout(binding = 0) writeonly buffer Grid { uvec4 grid[]; };
layout(push_constant) uniform Push {
    uint width, height;
    uvec2 seed;
};

#include "../spans.glsl"

// MurmurHash3's finalizer: every bit of the result depends on every bit of the argument.
uvec4 mix_bits(uvec4 bits) {
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    return bits ^ bits >> 16;
}

void main() {
    uint span_index = invocation_index();
    if (span_index < get_spans_per_row() * height) {
        uvec4 random = mix_bits(mix_bits(4 * span_index + uvec4(0, 1, 2, 3) + seed.x) ^ seed.y);
        uint x = span_index % get_spans_per_row() * SPAN;
        grid[span_index] = random & get_prefix_mask(width - x);
    }
}
