// Reduce and scan a tile: the ITEMS values that each invocation of a workgroup holds in registers.
//
// Declare ITEMS and RUN before including this. An invocation's items are runs of RUN consecutive
// values; RUN must divide ITEMS. The runs of a subgroup's invocations a, b, c are interleaved:
//
//   RUN == ITEMS  consecutive (blocked)  aaaaaaaa bbbbbbbb cccccccc     one subgroup scan in total
//   RUN == 4      striped                aaaa bbbb cccc aaaa bbbb cccc  coalesced loads
#ifndef ITEMS_GLSL
#define ITEMS_GLSL
#include "workgroup.glsl"

const uint TILE_SIZE = WORKGROUP_SIZE * ITEMS;

// The index in the tile of this invocation's item i.
uint item_position(uint i) {
    uint first_run = (subgroup_index() * (ITEMS / RUN) + i / RUN) * SUBGROUP_SIZE;
    return (first_run + index_in_subgroup()) * RUN + i % RUN;
}

uint items_reduce(uint op, uint items[ITEMS]) {
    uint total = items[0];
    [[unroll]] for (uint i = 1; i < ITEMS; i++) {
        total = combine(op, total, items[i]);
    }
    return workgroup_reduce(op, total);
}

// Scans the tile in place, and returns its total.
uint items_scan(uint op, bool exclusive, inout uint items[ITEMS]) {
    uint subgroup_total = identity(op);
    [[unroll]] for (uint first = 0; first < ITEMS; first += RUN) {
        // Scan the run in registers.
        uint run_total = identity(op);
        [[unroll]] for (uint i = 0; i < RUN; i++) {
            uint inclusive = combine(op, run_total, items[first + i]);
            items[first + i] = exclusive ? run_total : inclusive;
            run_total = inclusive;
        }
        // Scan across the subgroup, continuing from its earlier stripes.
        uint stripe_total;
        uint prefix = subgroup_exclusive_scan(op, run_total, stripe_total);
        prefix = combine(op, subgroup_total, prefix);
        subgroup_total = combine(op, subgroup_total, stripe_total);
        [[unroll]] for (uint i = 0; i < RUN; i++) {
            items[first + i] = combine(op, prefix, items[first + i]);
        }
    }
    // Scan across the subgroups.
    uint total;
    uint prefix = scan_subgroups(op, subgroup_total, total);
    [[unroll]] for (uint i = 0; i < ITEMS; i++) {
        items[i] = combine(op, prefix, items[i]);
    }
    return total;
}

#endif
