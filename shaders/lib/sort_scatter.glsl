// The first phase of a scatter dispatch that takes its output indices from sort_table.glsl.
#ifndef SORT_SCATTER_GLSL
#define SORT_SCATTER_GLSL
#include "sort_rank.glsl"
#include "sort_table.glsl"

// Loads the tile's keys, and computes their ranks and each digit's offset.
void prepare_scatter(uint tile, out uint items[ITEMS], out uint ranks[ITEMS]) {
    load_tile(keys, tile, items);
    uint run_starts[DIGITS / WORKGROUP_SIZE]; // loaded early, so that ranking hides their latency
    [[unroll]] for (uint i = 0; i < run_starts.length(); i++) {
        run_starts[i] = get_run_start(tile, i * WORKGROUP_SIZE + index_in_workgroup());
    }
    count_digits(items);
    rank_keys(items, ranks);
    [[unroll]] for (uint i = 0; i < run_starts.length(); i++) {
        offsets[i * WORKGROUP_SIZE + index_in_workgroup()] += run_starts[i];
    }
}

#endif
