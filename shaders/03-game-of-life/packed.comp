// Computes one generation of Life, with one invocation per 128 cells.
// Idea: fewer instructions per word. Interleaving four words (spans.glsl) removes most shifts and
// loads, and full adders with a minimized rule (circuit.glsl) replace the counters.
// Limit: memory bandwidth. Every generation reads and writes the whole grid.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "life.glsl"
#include "buffers.glsl"
#include "circuit.glsl"
#include "index.glsl"

layout(local_size_x = 128) in;

Row load_row(uint column, uint y) {
    if (y >= height) { // also row -1, which is 2^32 - 1
        if (!WRAP) {
            return make_row(0, uvec4(0), 0);
        }
        y = y == height ? 0 : height - 1;
    }
    uint x = column * SPAN;
    uvec4 span = current[y * get_spans_per_row() + column];
    uint before = x > 0 || WRAP ? load_cell(x > 0 ? x - 1 : width - 1, y) : 0;
    uint after = x + SPAN < width || WRAP ? load_cell(x + SPAN < width ? x + SPAN : 0, y) : 0;
    // In a partial last span, the cell after the end of the row lies within the span.
    if (width - x < SPAN) {
        span |= after * (get_prefix_mask(width - x + 1) ^ get_prefix_mask(width - x));
    }
    return make_row(before << 31, span, after);
}

void main() {
    uint span_index = invocation_index();
    uint column = span_index % get_spans_per_row();
    uint y = span_index / get_spans_per_row();
    if (y >= height) {
        return;
    }
    // One full adder per row sums each cell with its left and right neighbours.
    Row row = load_row(column, y);
    Sum above = sum_row(load_row(column, y - 1));
    Sum below = sum_row(load_row(column, y + 1));
    uvec4 next_cells = apply_rule_to_span(row.middle, above, sum_row(row), below);
    next[span_index] = next_cells & get_prefix_mask(width - column * SPAN);
}
