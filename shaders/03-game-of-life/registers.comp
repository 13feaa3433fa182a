// Computes up to 64 generations of Life in one dispatch.
// Idea: a workgroup keeps a tile in registers. Cells at its border lack neighbours, so the valid
// region shrinks by one cell per generation, and tiles overlap by a halo of that width.
// Limit: the logic units, at eight instructions per 32 cells, and the work spent on the halo.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_shuffle : require
#include "life.glsl"
#include "buffers.glsl"
#include "circuit.glsl"
#include "subgroup_size.glsl"

// An invocation holds one span of each of ROWS rows. COLUMNS invocations side by side make a band,
// and the workgroup's bands lie one below the other:
//
//   | span 0 | span 1 | span 2 | halo |     A band is cyclic. Its last invocation holds the halo of
//   | span 0 | span 1 | span 2 | halo |     both sides: first the 64 cells to the right of the
//                                           tile, and then the 64 cells to its left.
layout(local_size_x = 128, local_size_x_id = 0) in;
layout(constant_id = 4) const uint ROWS = 4;
layout(constant_id = 5) const uint COLUMNS = 4; // a power of two, at most the subgroup size
const uint WORKGROUP_SIZE = gl_WorkGroupSize.x;
const uint TILE_HEIGHT = WORKGROUP_SIZE / COLUMNS * ROWS;

uvec4 rows[ROWS];
uvec4 in_grid_mask; // the cells of those spans that are in the grid

#include "tile_io.glsl"

// Bands exchange the sums of their top and bottom rows here. The arrays are double-buffered by the
// generation's parity, so one barrier per generation is enough.
shared uvec4 edge_ones[2][2][WORKGROUP_SIZE];
shared uvec4 edge_twos[2][2][WORKGROUP_SIZE];
const uint TOP_EDGE = 0;
const uint BOTTOM_EDGE = 1;

void store_edge_sum(uint parity, uint edge, uint invocation, Sum sum) {
    edge_ones[parity][edge][invocation] = sum.ones;
    edge_twos[parity][edge][invocation] = sum.twos;
}

Sum load_edge_sum(uint parity, uint edge, uint invocation) {
    invocation %= WORKGROUP_SIZE;
    return Sum(edge_ones[parity][edge][invocation], edge_twos[parity][edge][invocation]);
}

// The cells to either side of a span come from the adjacent invocations' registers.
Sum sum_tile_row(uint row) {
    uint lane = gl_SubgroupInvocationID;
    uint band_start = lane - lane % COLUMNS;
    uint before = subgroupShuffle(rows[row].w, band_start + (lane - 1) % COLUMNS);
    uint after = subgroupShuffle(rows[row].x, band_start + (lane + 1) % COLUMNS);
    return sum_row(make_row(before, rows[row], after));
}

void advance_tile(uint invocation, uint parity) {
    // sums[row + 1] is the sum of rows[row]. Each is computed once and used by three rows.
    Sum sums[ROWS + 2];
    sums[1] = sum_tile_row(0);
    sums[ROWS] = sum_tile_row(ROWS - 1);
    store_edge_sum(parity, TOP_EDGE, invocation, sums[1]);
    store_edge_sum(parity, BOTTOM_EDGE, invocation, sums[ROWS]);
    barrier();
    sums[0] = load_edge_sum(parity, BOTTOM_EDGE, invocation - COLUMNS);
    sums[ROWS + 1] = load_edge_sum(parity, TOP_EDGE, invocation + COLUMNS);

    [[unroll]] for (uint row = 0; row < ROWS; row++) {
        if (row + 2 < ROWS) {
            sums[row + 2] = sum_tile_row(row + 1);
        }
        // Rows 0 and 1 both start from the same two sums, as do 2 and 3, and share three gates.
        uint pair = row - row % 2;
        rows[row] =
            apply_rule_to_span(rows[row], sums[pair + 1], sums[pair + 2], sums[row + row % 2 * 2]);
    }
}

void main() {
    // The output region is what this workgroup stores. The tile is that region plus the halo.
    uvec2 output_size = uvec2((COLUMNS - 1) * SPAN, TILE_HEIGHT - 2 * generation_count);
    uvec2 output_origin = gl_WorkGroupID.xy * output_size;
    ivec2 tile_origin = ivec2(output_origin) - ivec2(SPAN / 2, generation_count);
    bool crosses_dead_edge =
        !WRAP && !(is_in_grid(tile_origin) &&
                   is_in_grid(tile_origin + ivec2(COLUMNS * SPAN, TILE_HEIGHT)));

    uint invocation = gl_SubgroupID * SUBGROUP_SIZE + gl_SubgroupInvocationID;
    bool is_halo = invocation % COLUMNS == COLUMNS - 1;
    uint left = output_origin.x + invocation % COLUMNS * SPAN;
    int top = tile_origin.y + int(invocation / COLUMNS * ROWS);

    load_rows(ivec2(left, is_halo ? tile_origin.x : int(left + SPAN / 2)), top);
    for (uint generation = 0; generation < generation_count; generation++) {
        if (crosses_dead_edge) {
            clear_outside(top);
        }
        advance_tile(invocation, generation % 2);
    }
    if (!is_halo && left < width) {
        store_rows(left / SPAN, top, output_origin.y, min(output_origin.y + output_size.y, height));
    }
}
