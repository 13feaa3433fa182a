// Computes one generation of Life, with one invocation per 32 cells.
// Idea: bit slicing. Store one bit per cell, and count the neighbours of a word's 32 cells at once
// with an adder made of bitwise operators.
// Limit: instructions. Every word needs nine loads, six shifts and eight additions.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "life.glsl"

// Cell x of a row is bit x % 32 of word x / 32. Bits past the end of a row are 0.
layout(local_size_x = 32, local_size_y = 4) in;
layout(binding = 3) readonly buffer CurrentBits { uint current_bits[]; };
layout(binding = 4) writeonly buffer NextBits { uint next_bits[]; };

uint get_word_index(ivec2 position) {
    return position.y * ((width + 31) / 32) + position.x / 32;
}

// Returns the cell at `position` in bit 0, and the rest of its word in the bits above.
uint load_cells(ivec2 position) {
    return resolve_edges(position) ? current_bits[get_word_index(position)] >> position.x % 32 : 0;
}

// 32 counters of four bits each. Bit i of `sum[k]` is binary digit k of cell i's counter.
uint sum[4] = uint[](0, 0, 0, 0);

// Adds bit i of `cells` to counter i, with a half adder per digit.
void add_to_sum(uint cells) {
    uint carry = cells;
    [[unroll]] for (int digit = 0; digit < 4; digit++) {
        uint next_carry = sum[digit] & carry;
        sum[digit] ^= carry;
        carry = next_carry;
    }
}

// Returns the mask of the cells whose counter equals `count`.
uint match_sum(uint count) {
    uint mask = ~0u;
    [[unroll]] for (int digit = 0; digit < 4; digit++) {
        mask &= (count >> digit & 1) == 1 ? sum[digit] : ~sum[digit];
    }
    return mask;
}

void main() {
    ivec2 position = ivec2(gl_GlobalInvocationID.x * 32, gl_GlobalInvocationID.y); // of bit 0
    if (!is_in_grid(position)) {
        return;
    }
    int cell_count = min(32, int(width) - position.x); // fewer in the last word of a row

    // A shift by one aligns every cell with its left or right neighbour. The vacated bit comes from
    // the adjacent word.
    [[unroll]] for (int y = -1; y <= 1; y++) {
        uint middle = load_cells(position + ivec2(0, y));
        uint cell_before = load_cells(position + ivec2(-1, y)) & 1;
        uint cell_after = load_cells(position + ivec2(cell_count, y)) & 1;
        add_to_sum(middle << 1 | cell_before);
        add_to_sum(middle >> 1 | cell_after << (cell_count - 1));
        if (y != 0) {
            add_to_sum(middle);
        }
    }

    // The rule is a constant, so the driver keeps only the counts that matter.
    uint cells = load_cells(position);
    uint next_cells = 0;
    [[unroll]] for (uint count = 0; count <= 8; count++) {
        uint born = apply_rule(0, count) == 1 ? ~cells : 0;
        uint surviving = apply_rule(1, count) == 1 ? cells : 0;
        next_cells |= match_sum(count) & (born | surviving);
    }
    next_bits[get_word_index(position)] = bitfieldExtract(next_cells, 0, cell_count);
}
