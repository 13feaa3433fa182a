// A single-pass prefix scan that terminates on any GPU.
// The idea: a tile publishes its aggregate, and gets its prefix by decoupled look-back with a
// fallback: see lib/look_back.glsl. Each value is read once and written once.
// The limit: memory bandwidth, as for a copy.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "scan.glsl"
#include "tile_state.glsl"

// In a small scan all tiles run at once, and latency determines the time. An extra reduction then
// publishes the aggregate sooner. It would slow a large scan down.
layout(constant_id = 6) const bool PUBLISH_EARLY = false;

void main() {
    uint tile = acquire_tile(tile_count);
    if (tile >= tile_count) {
        return;
    }
    uint items[ITEMS];
    load_tile(tile, items);
    if (PUBLISH_EARLY) {
        publish_aggregate(tile, items_reduce(OP, items));
        items_scan(OP, EXCLUSIVE, items); // overlaps with the latency of the aggregate's store
    } else {
        publish_aggregate(tile, items_scan(OP, EXCLUSIVE, items));
    }
    store_tile(tile, look_back(tile, 0), items);
}
