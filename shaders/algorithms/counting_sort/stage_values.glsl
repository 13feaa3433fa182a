// Stages a tile's values in sorted order, without their keys.
//
// Without its key, a staged value cannot look up its digit's offset. So a tail flag marks the last
// rank of each run, the number of flags before a rank is its run index, and `offsets` is compacted
// to one entry per run.
//
//   key (not staged)  2 2 2 5 7 7
//   tail flag         0 0 1 1 0 1
//   run index         0 0 0 1 2 2
#include "sort_scatter.glsl"

struct TailFlags {
    uint bits;   // for 32 ranks
    uint prefix; // the number of flags in earlier words
};
const uint FLAG_WORD_COUNT = (TILE_SIZE + 31) / 32;
shared TailFlags tail_flags[FLAG_WORD_COUNT];

uint get_run_index(uint rank) {
    TailFlags flags = tail_flags[rank / 32];
    return flags.prefix + bitCount(flags.bits & ((1u << rank % 32) - 1));
}

// After rank_keys(), the last subgroup's counter is one past the last rank of the digit's run.
uint get_run_end(uint digit) {
    return staging[get_counter_index(SUBGROUP_COUNT - 1, digit)];
}

void scan_tail_flags() {
    barrier();
    uint carry = 0;
    [[unroll]] for (uint first = 0; first < FLAG_WORD_COUNT; first += WORKGROUP_SIZE) {
        uint word = first + index_in_workgroup();
        uint flag_count = word < FLAG_WORD_COUNT ? bitCount(tail_flags[word].bits) : 0;
        uint prefix = workgroup_scan_on(OP_ADD, flag_count, carry);
        if (word < FLAG_WORD_COUNT) {
            tail_flags[word].prefix = prefix;
        }
    }
    barrier();
}

// Sets the tail flags, and removes from `offsets` the digits that have no run.
void compact_offsets() {
    uint run_ends[DIGITS / WORKGROUP_SIZE], digit_offsets[DIGITS / WORKGROUP_SIZE];
    barrier();
    [[unroll]] for (uint i = 0; i < run_ends.length(); i++) {
        uint digit = i * WORKGROUP_SIZE + index_in_workgroup();
        bool has_run = get_run_end(digit) > (digit > 0 ? get_run_end(digit - 1) : 0);
        run_ends[i] = has_run ? get_run_end(digit) : 0;
        digit_offsets[i] = offsets[digit];
        if (has_run) {
            atomicOr(tail_flags[(run_ends[i] - 1) / 32].bits, 1u << (run_ends[i] - 1) % 32);
        }
    }
    scan_tail_flags();
    [[unroll]] for (uint i = 0; i < run_ends.length(); i++) {
        if (run_ends[i] > 0) {
            offsets[get_run_index(run_ends[i] - 1)] = digit_offsets[i];
        }
    }
}

void stage_values(uint tile) {
    for (uint word = index_in_workgroup(); word < FLAG_WORD_COUNT; word += WORKGROUP_SIZE) {
        tail_flags[word].bits = 0;
    }
    uint items[ITEMS], ranks[ITEMS];
    prepare_scatter(tile, items, ranks);
    load_tile(values, tile, items); // the compaction hides the latency of these loads
    compact_offsets();
    stage_items(items, ranks);
    barrier();
}

uint get_output_index(uint rank) {
    return offsets[get_run_index(rank)] + rank;
}
