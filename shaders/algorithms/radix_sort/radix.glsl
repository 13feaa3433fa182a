// The interface of the radix sort's two kernels: buffers, key order and scratch layout.
#include "operators.glsl"
#include "pointers.glsl"

layout(local_size_x = 128, local_size_x_id = 0) in;
layout(constant_id = 4) const uint TYPE = TYPE_U32;
layout(constant_id = 5) const bool DESCENDING = false;

layout(push_constant) uniform Push {
    Source keys, values;
    Target sorted_keys, sorted_values;
    Source counts;
    Table tile_states, totals, fallback_count;
    uint max_count;
    uint count_index; // the word of `counts` that holds the key count, or ~0 for max_count
    uint shift, mask; // select the bits that this dispatch uses
    uint state_count; // the words of `tile_states` to reset
    uint pass;
    uint epoch; // the sort's sequence number
};

uint count = count_index == ~0u ? max_count : min(counts.words[count_index], max_count);

// release() maps floats to signed integers in the same order. Inverting the sign bit makes those
// unsigned, and inverting every bit reverses the order.
const uint ORDER_MASK = (TYPE == TYPE_U32 ? 0 : SIGN_BIT) ^ (DESCENDING ? ~0u : 0);

uint digit_of(uint key) {
    return (release(OP_MIN | TYPE, key) ^ ORDER_MASK) >> shift & mask;
}

uint get_padding_key() {
    return release(OP_MIN | TYPE, ~ORDER_MASK);
}

#include "sort_tile.glsl"

// `totals` is double-buffered: a sort clears the next sort's half, which saves a dispatch. Each
// half has a global offset per pass and digit, followed by a ticket counter per pass.
const uint PASS_COUNT = 4;
const uint TOTALS_SIZE = PASS_COUNT * DIGITS + PASS_COUNT;

uint get_totals_index(uint epoch, uint index) {
    return epoch % 2 * TOTALS_SIZE + index;
}

// `tile_states` has one word per tile and digit: a count below two flags.
const uint ODD_PASS_BIT = 1u << 31;  // distinguishes this pass's states from the previous pass's
const uint INCLUSIVE_BIT = 1u << 30; // the count includes all earlier tiles
const uint COUNT_MASK = INCLUSIVE_BIT - 1;
