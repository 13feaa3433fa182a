// A pass's first dispatch, with one workgroup per chunk: fills the tables of lib/sort_table.glsl
// with digit counts, and reports keys that are outside the buckets.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "counting.glsl"
#include "sort_table.glsl"

shared uint bins[DIGITS];

// Accumulates the chunk's histogram in `bins`. Returns this invocation's largest key.
uint count_tiles(uint chunk) {
    uint max_key = 0;
    for (uint digit = index_in_workgroup(); digit < DIGITS; digit += WORKGROUP_SIZE) {
        bins[digit] = 0;
    }
    uint end = min((chunk + 1) * tiles_per_chunk, get_tile_count());
    for (uint tile = chunk * tiles_per_chunk; tile < end; tile++) {
        uint items[ITEMS];
        load_tile(keys, tile, items);
        for (uint digit = index_in_workgroup(); digit < DIGITS; digit += WORKGROUP_SIZE) {
            tile_table.words[tile * DIGITS + digit] = bins[digit];
        }
        barrier();
        [[unroll]] for (uint i = 0; i < ITEMS; i++) {
            atomicAdd(bins[digit_of(items[i])], 1);
            max_key = max(max_key, has_item(tile, i) ? items[i] : 0);
        }
        barrier();
    }
    return max_key;
}

void store_chunk_entries(uint chunk) {
    uint carry = 0;
    for (uint first = 0; first < DIGITS; first += WORKGROUP_SIZE) {
        uint digit = first + index_in_workgroup();
        uint equal_count = bins[digit];
        uint smaller_count = workgroup_scan_on(OP_ADD, equal_count, carry);
        chunk_table.words[get_chunk_entry(chunk, digit)] = equal_count;
        chunk_table.words[get_chunk_entry(chunk, digit) + 1] = smaller_count;
    }
}

void main() {
    uint chunk = workgroup_index();
    if (chunk >= get_chunk_count()) {
        return;
    }
    uint max_key = count_tiles(chunk);
    store_chunk_entries(chunk);
    if (max_key >= bucket_count) {
        atomicMax(status.words[MAX_INVALID_KEY], max_key);
    }
}
