// The current and the next generation as packed grids. Binding 3 has two views: spans and words.
#include "spans.glsl"

layout(binding = 3) readonly buffer Current { uvec4 current[]; };
layout(binding = 3) readonly buffer CurrentWords { uint current_words[]; };
layout(binding = 4) writeonly buffer Next { uvec4 next[]; };

uint load_cell(uint x, uint y) {
    return current_words[get_word_index(x, y)] >> get_bit_index(x) & 1;
}
