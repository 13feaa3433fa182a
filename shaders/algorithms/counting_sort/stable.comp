// A pass's third dispatch: scatters the keys and values, keeping equal keys in their input order.
// The idea: no atomic determines an output index. A scan orders the tiles' runs, and ballots rank
// the keys within a tile: see lib/sort_table.glsl and lib/sort_rank.glsl.
// The limit: short runs, written once for the keys and once for the values.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "counting.glsl"
#include "sort_scatter.glsl"

void main() {
    uint tile = workgroup_index();
    if (tile >= get_tile_count()) {
        return;
    }
    uint items[ITEMS], ranks[ITEMS];
    prepare_scatter(tile, items, ranks);
    stage_items(items, ranks);
    load_values(tile, items);
    store_staged(get_key_count(tile), items, ranks);
}
