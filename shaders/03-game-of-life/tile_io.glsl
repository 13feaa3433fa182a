// Loads and stores one invocation's column of spans, and handles the edges of the grid.
// registers.comp declares ROWS, `rows` and `in_grid_mask`.

layout(constant_id = 6) const bool ALIGNED = false; // the width is a whole number of spans

// Otherwise a torus wraps around in the middle of a span.
const bool WRAPS_INSIDE_SPAN = WRAP && !ALIGNED;

// Loads span `index` of the grid, rotated so that its cell `rotation` comes first.
uvec4 load_rotated(uint index, uint rotation) {
    if (!WRAPS_INSIDE_SPAN) {
        return current[index];
    }
    uvec4 cells = rotation + uvec4(0, 1, 2, 3);
    uvec4 words = index * 4 + cells % 4;
    uvec4 bits = uvec4(current_words[words.x], current_words[words.y], current_words[words.z],
                       current_words[words.w]);
    return bits >> cells / 4 % 32 | bits << (32 - cells / 4) % 32;
}

// Loads one segment of every row: the cells from `first` on that are contiguous in one span of the
// grid. Returns the end of the segment. The two halves of a row start at `left.x` and `left.y`.
uint load_segment(uint first, ivec2 left, int top, bool is_first) {
    const uint HALF = SPAN / 2;
    int source_x = first < HALF ? left.x + int(first) : left.y + int(first - HALF);
    uint end = first < HALF && left.y != left.x + HALF ? HALF : SPAN;
    uint x = WRAP ? wrap_coordinate(source_x, width) : uint(source_x);
    if (x < width) {
        end = min(end, first + min(width - x, SPAN - x % SPAN));
    }
    uvec4 segment_mask = get_prefix_mask(end) & ~get_prefix_mask(first);
    in_grid_mask |= x < width ? segment_mask : uvec4(0);

    // Beyond a dead edge the values do not matter, because clear_outside() follows.
    uint index = wrap_coordinate(top, height) * get_spans_per_row() + min(x, width - 1) / SPAN;
    [[unroll]] for (uint row = 0; row < ROWS; row++) {
        uvec4 loaded = load_rotated(index, (x - first) % SPAN);
        rows[row] = is_first ? loaded : rows[row] & ~segment_mask | loaded & segment_mask;
        index += get_spans_per_row();
        index = min(index, index - height * get_spans_per_row()); // modulo, by unsigned underflow
    }
    return end;
}

// A row is one segment, except in the halo column and at the grid's right edge.
void load_rows(ivec2 left, int top) {
    in_grid_mask = uvec4(0);
    for (uint first = load_segment(0, left, top, true); first < SPAN;) {
        first = load_segment(first, left, top, false);
    }
}

// A cell that is born beyond a dead edge would affect the grid in the next generation.
void clear_outside(int top) {
    [[unroll]] for (uint row = 0; row < ROWS; row++) {
        rows[row] &= uint(top) + row < height ? in_grid_mask : uvec4(0);
    }
}

// Stores the rows in the range [first_y, end_y).
void store_rows(uint column, int top, uint first_y, uint end_y) {
    uvec4 row_mask = get_prefix_mask(width - column * SPAN);
    uint index = uint(top) * get_spans_per_row() + column;
    [[unroll]] for (uint row = 0; row < ROWS; row++) {
        if (uint(top) + row - first_y < end_y - first_y) {
            next[index + row * get_spans_per_row()] = ALIGNED ? rows[row] : rows[row] & row_mask;
        }
    }
}
