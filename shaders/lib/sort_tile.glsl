// A tile of keys: the part of a sort's input that one workgroup holds in registers.
//
// Before including any sort_*.glsl file, declare: the pointers keys, values, sorted_keys and
// sorted_values; the key count, `count`; digit_of(key), by which the pass sorts; and
// get_padding_key(), a key that sorts last.
#ifndef SORT_TILE_GLSL
#define SORT_TILE_GLSL
#include "index.glsl"
#include "workgroup.glsl"

layout(constant_id = 1) const uint ITEMS = 4;    // keys per invocation
layout(constant_id = 2) const uint DIGITS = 256; // the radix: a multiple of WORKGROUP_SIZE
layout(constant_id = 3) const bool PAIRS = false;
const uint TILE_SIZE = WORKGROUP_SIZE * ITEMS;

uint get_tile_count() {
    return (count + TILE_SIZE - 1) / TILE_SIZE;
}

// Only the last tile can be partial.
uint get_key_count(uint tile) {
    return min(count - tile * TILE_SIZE, TILE_SIZE);
}

// Items are striped across the subgroup: item i of its invocations is a row of consecutive keys.
uint get_index_in_tile(uint i) {
    return (subgroup_index() * ITEMS + i) * SUBGROUP_SIZE + index_in_subgroup();
}

bool has_item(uint tile, uint i) {
    return get_index_in_tile(i) < get_key_count(tile);
}

// A partial tile is padded with keys that sort to its end and are never stored.
void load_tile(Source source, uint tile, out uint items[ITEMS]) {
    uint first = tile * TILE_SIZE + get_index_in_tile(0);
    if (get_key_count(tile) == TILE_SIZE) {
        [[unroll]] for (uint i = 0; i < ITEMS; i++) {
            items[i] = source.words[first + i * SUBGROUP_SIZE];
        }
    } else {
        [[unroll]] for (uint i = 0; i < ITEMS; i++) {
            items[i] =
                has_item(tile, i) ? source.words[first + i * SUBGROUP_SIZE] : get_padding_key();
        }
    }
}

void load_values(uint tile, out uint items[ITEMS]) {
    if (PAIRS) {
        load_tile(values, tile, items);
    }
}

#endif
