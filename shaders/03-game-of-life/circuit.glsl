// The rule as logic gates. Each bit position is a circuit of its own, so one pass through these
// functions updates the 128 cells of a span.

// A span, and the left and right neighbours of its cells in the same bit positions.
struct Row {
    uvec4 left, middle, right;
};

// A number from 0 to 3 for each cell.
struct Sum {
    uvec4 ones, twos;
};

// `before` has the cell before the span in its top bit, and `after` the next one in its lowest.
Row make_row(uint before, uvec4 span, uint after) {
    return Row(uvec4(span.w << 1 | before >> 31, span.xyz), span,
               uvec4(span.yzw, span.x >> 1 | after << 31));
}

// A gate is any function of three bits, which recent GPUs compute in one instruction. The driver
// must recognise it, so the form matters: NVIDIA's emits two for (a & b) | (c & (a ^ b)).
uvec4 get_majority(uvec4 a, uvec4 b, uvec4 c) {
    return a ^ ((a ^ b) & (a ^ c));
}

// Set where exactly one input is set.
uvec4 match_one_input(uvec4 a, uvec4 b, uvec4 c) {
    return (a ^ b ^ c) & ~(a & b);
}

// A full adder.
Sum add_bits(uvec4 a, uvec4 b, uvec4 c) {
    return Sum(a ^ b ^ c, get_majority(a, b, c));
}

Sum sum_row(Row row) {
    return add_bits(row.left, row.middle, row.right);
}

// Conway's rule in seven gates. A cell lives if its block of nine holds 3 live cells, or 4 with
// itself among them. The block holds a + b + c. A SAT solver found this circuit, under the
// constraint that the gates p, q and r do not depend on c: calls with equal a and b share them.
uvec4 apply_conway_rule(uvec4 cell, Sum a, Sum b, Sum c) {
    uvec4 p = get_majority(a.twos, b.twos, ~b.ones);
    uvec4 q = get_majority(a.twos, b.twos, b.ones);
    uvec4 r = get_majority(a.ones, b.ones, p);

    uvec4 three_or_four = match_one_input(c.twos, q, get_majority(c.ones, p, r));
    uvec4 odd = a.ones ^ b.ones ^ c.ones;
    return three_or_four & (cell | odd);
}

uvec4 select_bits(uvec4 condition, uvec4 if_set, uvec4 if_clear) {
    return condition & if_set | ~condition & if_clear;
}

// Where the bits of a and b add up to 0, 1 or 2, returns bit 0, 2 or 4 of `counts`.
uvec4 look_up_sum(uint counts, uvec4 a, uvec4 b) {
    return ((counts & 1) != 0 ? ~(a | b) : uvec4(0)) | ((counts & 4) != 0 ? a ^ b : uvec4(0)) |
           ((counts & 16) != 0 ? a & b : uvec4(0));
}

// Any other rule. Its masks are constants, so the driver eliminates the unused gates.
uvec4 apply_general_rule(uvec4 cell, Sum a, Sum b, Sum c) {
    // The block holds low.ones + 2 * (low.twos + high.ones) + 4 * high.twos.
    Sum low = add_bits(a.ones, b.ones, c.ones);
    Sum high = add_bits(a.twos, b.twos, c.twos);

    uvec4 next[2][2];
    [[unroll]] for (uint alive = 0; alive < 2; alive++) {
        [[unroll]] for (uint odd = 0; odd < 2; odd++) {
            uint counts = (alive == 1 ? SURVIVAL << 1 : BIRTH) >> odd; // a live cell counts itself
            next[alive][odd] = select_bits(high.twos, look_up_sum(counts >> 4, low.twos, high.ones),
                                      look_up_sum(counts, low.twos, high.ones));
        }
    }
    return select_bits(low.ones, select_bits(cell, next[1][1], next[0][1]),
                  select_bits(cell, next[1][0], next[0][0]));
}

// The next state of a span, from the sums of its row and of the two adjacent rows, in any order.
uvec4 apply_rule_to_span(uvec4 span, Sum a, Sum b, Sum c) {
    const bool IS_CONWAY = BIRTH == 1 << 3 && SURVIVAL == (1 << 2 | 1 << 3);
    return IS_CONWAY ? apply_conway_rule(span, a, b, c) : apply_general_rule(span, a, b, c);
}
