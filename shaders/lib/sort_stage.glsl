// Stages a tile in shared memory in sorted order, so that its stores coalesce into a run per digit.
#ifndef SORT_STAGE_GLSL
#define SORT_STAGE_GLSL
#include "sort_tile.glsl"

// Until the keys are ranked, the same memory holds the counters of sort_rank.glsl.
const uint COUNTER_COUNT = SUBGROUP_COUNT * DIGITS;
shared uint staging[TILE_SIZE > COUNTER_COUNT ? TILE_SIZE : COUNTER_COUNT];

// A key's index in the output is its rank in the tile plus its digit's offset.
shared uint offsets[DIGITS];

void stage_items(uint items[ITEMS], uint ranks[ITEMS]) {
    barrier(); // all reads of the previous content are complete
    [[unroll]] for (uint i = 0; i < ITEMS; i++) {
        staging[ranks[i]] = items[i];
    }
}

// Staged items are striped across the workgroup.
uint get_staged_rank(uint i) {
    return i * WORKGROUP_SIZE + index_in_workgroup();
}

// get_staged_rank(i) < key_count, rearranged so that one side is a constant and needs no register.
bool is_staged(uint i, uint key_count) {
    return int(i * WORKGROUP_SIZE) < int(key_count - index_in_workgroup());
}

// Stores the first `key_count` staged keys. With PAIRS, it then stages and stores their values.
void store_staged(uint key_count, uint tile_values[ITEMS], uint ranks[ITEMS]) {
    uint staged_keys[ITEMS];
    barrier();
    if (PAIRS) {
        [[unroll]] for (uint i = 0; i < ITEMS; i++) {
            staged_keys[i] = staging[get_staged_rank(i)];
        }
        stage_items(tile_values, ranks);
        barrier();
    }
    [[unroll]] for (uint i = 0; i < ITEMS; i++) {
        uint staged = staging[get_staged_rank(i)];
        uint key = PAIRS ? staged_keys[i] : staged;
        uint output_index = offsets[digit_of(key)] + get_staged_rank(i);
        if (is_staged(i, key_count)) {
            sorted_keys.words[output_index] = key;
            if (PAIRS) {
                sorted_values.words[output_index] = staged;
            }
        }
    }
}

#endif
