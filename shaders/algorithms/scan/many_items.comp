// Both passes of reduce-then-scan. The first stores each tile's aggregate. The host has those
// scanned, and the second pass scans each tile, starting from its prefix.
// The idea: each invocation holds many items, so its loads overlap and most work is in registers.
// The limit: memory bandwidth. Each value is read twice and written once: 1.5 times a copy.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "scan.glsl"

layout(constant_id = 3) const bool REDUCE = false; // selects the first pass

layout(binding = 2) readonly buffer Prefixes { uint prefixes[]; }; // the scanned aggregates

void store_aggregate(uint tile, uint aggregate) {
    if (gl_LocalInvocationID.x == 0) {
        results[tile] = release(OP, aggregate);
    }
}

uint load_exclusive_prefix(uint tile) {
    return tile == 0 ? identity(OP) : admit(OP, prefixes[EXCLUSIVE ? tile : tile - 1]);
}

void main() {
    uint tile = workgroup_index();
    if (tile >= tile_count) {
        return;
    }
    uint items[ITEMS];
    load_tile(tile, items);
    if (REDUCE) {
        store_aggregate(tile, items_reduce(OP, items));
    } else {
        items_scan(OP, EXCLUSIVE, items);
        store_tile(tile, load_exclusive_prefix(tile), items);
    }
}
