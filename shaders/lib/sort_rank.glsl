// Computes each key's rank: its index in the tile after a stable sort by digit.
//
// Vulkan does not define the order of atomics, so they only count here. Equal digits are ordered by
// subgroup, then by row, then by invocation, which is their order in the input.
#ifndef SORT_RANK_GLSL
#define SORT_RANK_GLSL
#include "sort_stage.glsl"
#include "subgroup_rank.glsl"

// `staging` holds one counter per subgroup and digit.
uint get_counter_index(uint subgroup, uint digit) {
    return subgroup * DIGITS | digit;
}

void count_digits(uint items[ITEMS]) {
    [[unroll]] for (uint first = 0; first < DIGITS; first += SUBGROUP_SIZE) {
        staging[get_counter_index(subgroup_index(), first + index_in_subgroup())] = 0;
    }
    subgroup_barrier();
    [[unroll]] for (uint i = 0; i < ITEMS; i++) {
        atomicAdd(staging[get_counter_index(subgroup_index(), digit_of(items[i]))], 1);
    }
    barrier();
}

// Always SUBGROUP_COUNT. With narrow subgroups, unrolling that many iterations makes compilation
// slow, so the value is then opaque to the compiler.
uint get_subgroup_count() {
    return SUBGROUP_SIZE >= 32 ? SUBGROUP_COUNT : max(SUBGROUP_COUNT, subgroup_index());
}

// The number of the tile's keys with this digit. Valid between count_digits() and rank_keys().
uint get_digit_count(uint digit) {
    uint total = 0;
    [[unroll]] for (uint subgroup = 0; subgroup < get_subgroup_count(); subgroup++) {
        total += staging[get_counter_index(subgroup, digit)];
    }
    return total;
}

// Replaces each count with the rank of the first key that it counted. Returns the total, TILE_SIZE.
uint scan_counters() {
    uint carry = 0;
    [[unroll]] for (uint first = 0; first < DIGITS; first += WORKGROUP_SIZE) {
        uint digit = first + index_in_workgroup();
        uint rank = workgroup_scan_on(OP_ADD, get_digit_count(digit), carry);
        offsets[digit] = -rank;
        [[unroll]] for (uint subgroup = 0; subgroup < get_subgroup_count(); subgroup++) {
            uint key_count = staging[get_counter_index(subgroup, digit)];
            staging[get_counter_index(subgroup, digit)] = rank;
            rank += key_count;
        }
    }
    barrier();
    return carry;
}

// The caller must then add to each digit's offset the output index at which the tile's run starts.
void rank_keys(uint items[ITEMS], out uint ranks[ITEMS]) {
    // An opaque zero forces the digits to be recomputed. The compiler would otherwise keep those of
    // count_digits() in registers, which halves the occupancy.
    uint zero = scan_counters() - TILE_SIZE;
    [[unroll]] for (uint i = 0; i < ITEMS; i++) {
        uint digit = digit_of(items[i] + zero);
        bool is_last;
        ranks[i] =
            subgroup_rank(digit, is_last) + staging[get_counter_index(subgroup_index(), digit)];
        subgroup_barrier(); // all peers read the counter before the last one advances it
        if (is_last) {
            staging[get_counter_index(subgroup_index(), digit)] = ranks[i] + 1;
        }
        subgroup_barrier();
    }
}

#endif
