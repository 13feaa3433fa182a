// One pass of a radix sort in one dispatch (Adinets and Merrill, "Onesweep", 2022).
// The idea: a tile publishes its digit counts, and gets its predecessors' by decoupled look-back,
// with one channel per digit. So a pass reads each key once.
// The limit: eight ballots per key, and a run length that shared memory bounds.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "radix.glsl"
#include "sort_rank.glsl"

// ---- The functions that look_back.glsl requires ----

const uint OP = OP_ADD;
const bool PREFIX_PER_INVOCATION = true;
#include "look_back.glsl"

uint pass_bit = pass % 2 * ODD_PASS_BIT;

uint take_ticket() {
    return atomicAdd(totals.words[get_totals_index(epoch, PASS_COUNT * DIGITS + pass)], 1);
}

uint load_tile_state(uint tile, uint digit, out uint key_count) {
    uint word = atomicLoad(tile_states.words[tile * DIGITS + digit], RELAXED) ^ pass_bit;
    key_count = word & COUNT_MASK;
    return word >= ODD_PASS_BIT ? NOT_READY : word >= INCLUSIVE_BIT ? INCLUSIVE_PREFIX : AGGREGATE;
}

// The word already holds the aggregate.
void publish_inclusive_prefix(uint tile, uint digit, uint exclusive_prefix) {
    atomicAdd(tile_states.words[tile * DIGITS + digit], INCLUSIVE_BIT | exclusive_prefix);
}

shared uint fallback_bins[DIGITS];

// The fallback is rare, so its loop is not unrolled: the registers hold this workgroup's own tile.
uint recompute_aggregate(uint tile, uint digit) {
    for (uint bin = index_in_workgroup(); bin < DIGITS; bin += WORKGROUP_SIZE) {
        fallback_bins[bin] = 0;
    }
    barrier();
    [[dont_unroll]] for (uint i = index_in_workgroup(); i < TILE_SIZE; i += WORKGROUP_SIZE) {
        atomicAdd(fallback_bins[digit_of(keys.words[tile * TILE_SIZE + i])], 1);
    }
    barrier();
    return fallback_bins[digit];
}

void count_fallback() {
    atomicAdd(fallback_count.words[0], 1);
}

// ---- The pass ----

void publish_aggregates(uint tile) {
    [[unroll]] for (uint first = 0; first < DIGITS; first += WORKGROUP_SIZE) {
        uint digit = first + index_in_workgroup();
        atomicStore(tile_states.words[tile * DIGITS + digit], pass_bit | get_digit_count(digit),
                    RELAXED);
    }
}

// Adds to each digit's offset the output index at which the tile's run starts.
void add_run_starts(uint tile) {
    for (uint first = 0; first < DIGITS; first += WORKGROUP_SIZE) {
        uint digit = first + index_in_workgroup();
        uint start = totals.words[get_totals_index(epoch, pass * DIGITS + digit)] - pass * count;
        uint prefix = look_back(tile, digit);
        offsets[digit] += start + prefix;
    }
}

void main() {
    uint tile = acquire_tile(get_tile_count());
    if (tile >= get_tile_count()) {
        return;
    }
    uint items[ITEMS], tile_values[ITEMS], ranks[ITEMS];
    load_tile(keys, tile, items);
    count_digits(items);
    publish_aggregates(tile);

    // Ranking overlaps with the loads of the values, and gives the predecessors time to publish.
    load_values(tile, tile_values);
    rank_keys(items, ranks);

    add_run_starts(tile);
    stage_items(items, ranks);
    store_staged(get_key_count(tile), tile_values, ranks);
}
