// The scan's look-back state: the memory and the functions that look_back.glsl requires.
const bool PREFIX_PER_INVOCATION = false;
#include "look_back.glsl"

// Each word holds half of the value below a tag: the epoch and the status. Equal tags imply a
// consistent value, so neither a memory barrier nor a 64-bit atomic is needed. A tag from an
// earlier scan has another epoch, so the states need no clearing between scans.
struct TileState {
    uint low, high;
    uint padding[14]; // avoids contention for a cache line between adjacent tiles
};

layout(binding = 3) buffer TileStates {
    uint next_ticket;
    uint padding[15];
    TileState tiles[];
} states;

layout(binding = 4) buffer Statistics { uint fallback_count; } statistics;

uint take_ticket() {
    uint tile = atomicAdd(states.next_ticket, 1);
    if (tile == tile_count - 1) {
        atomicStore(states.next_ticket, 0u, RELAXED); // reset for the next scan
    }
    return tile;
}

void store_tile_state(uint tile, uint status, uint value) {
    if (index_in_workgroup() == 0) {
        uint tag = (epoch << 2 | status) << 16;
        atomicStore(states.tiles[tile].low, tag | value & 0xFFFF, RELAXED);
        atomicStore(states.tiles[tile].high, tag | value >> 16, RELAXED);
    }
}

uint load_tile_state(uint tile, uint channel, out uint value) {
    uint low = atomicLoad(states.tiles[tile].low, RELAXED);
    uint high = atomicLoad(states.tiles[tile].high, RELAXED);
    value = high << 16 | low & 0xFFFF;
    return low >> 16 == high >> 16 && low >> 18 == epoch ? low >> 16 & 3 : NOT_READY;
}

uint published_aggregate;

void publish_aggregate(uint tile, uint aggregate) {
    published_aggregate = aggregate;
    store_tile_state(tile, AGGREGATE, aggregate);
}

void publish_inclusive_prefix(uint tile, uint channel, uint exclusive_prefix) {
    store_tile_state(tile, INCLUSIVE_PREFIX, combine(OP, exclusive_prefix, published_aggregate));
}

// The fallback is rare, so its loop is not unrolled: the registers hold this workgroup's own tile.
uint recompute_aggregate(uint tile, uint channel) {
    uint total = identity(OP);
    [[dont_unroll]] for (uint i = index_in_workgroup(); i < TILE_SIZE; i += WORKGROUP_SIZE) {
        total = combine(OP, total, load_value(tile * TILE_SIZE + i));
    }
    return workgroup_reduce(OP, total);
}

void count_fallback() {
    atomicAdd(statistics.fallback_count, 1);
}
