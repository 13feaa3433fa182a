// The packed grid, one bit per cell. A row is a whole number of spans, and a span is 128 cells in a
// uvec4, interleaved across its four words: cell c is bit c / 4 of word c % 4.
//
//   word x:  0  4  8 ... 124      The right neighbours of word x's cells are the same bits of
//   word y:  1  5  9 ... 125      word y, with no shift. Only the step from word w back to
//   word z:  2  6 10 ... 126      word x needs a shift.
//   word w:  3  7 11 ... 127
//
// Bits past the end of a row are 0. The including shader declares `width`.
const uint SPAN = 128;

uint get_spans_per_row() {
    return (width + SPAN - 1) / SPAN;
}

// The index of the word that holds cell (x, y), and of the cell's bit in that word.
uint get_word_index(uint x, uint y) {
    return (y * get_spans_per_row() + x / SPAN) * 4 + x % 4;
}

uint get_bit_index(uint x) {
    return x % SPAN / 4;
}

// A span whose first `count` cells are set. A `count` above 128 sets all of them.
uvec4 get_prefix_mask(uint count) {
    uvec4 bit_counts = (min(count, SPAN) + uvec4(3, 2, 1, 0)) / 4;
    // Shift twice, because a single shift by 32 is undefined.
    return (uvec4(1) << bit_counts / 2 << (bit_counts + 1) / 2) - 1;
}

uint count_cells(uvec4 span) {
    ivec4 counts = bitCount(span);
    return counts.x + counts.y + counts.z + counts.w;
}
