// Generates the sorted keys without moving any, for `values-only` and `prefetched`.
// The idea: every key in a bucket equals the bucket's index, so the buckets' starts determine them.
// The limit: memory write bandwidth.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "counting.glsl"
#include "sort_table.glsl"

shared uint bucket_starts[DIGITS];

// Binary search for the last bucket in [low, high] that starts at or before `index`.
uint find_bucket(uint index, uint low, uint high) {
    while (low < high) {
        uint middle = (low + high + 1) / 2;
        if (bucket_starts[middle] <= index) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

void main() {
    uint tile = workgroup_index();
    if (tile >= get_tile_count()) {
        return;
    }
    [[unroll]] for (uint i = 0; i < DIGITS / WORKGROUP_SIZE; i++) {
        uint digit = i * WORKGROUP_SIZE + index_in_workgroup();
        bucket_starts[digit] = chunk_table.words[get_chunk_entry(0, digit)]; // chunk 0 comes first
    }
    barrier();

    // In a large output most tiles lie within one bucket, so that low == high.
    uint first = tile * TILE_SIZE, last = first + get_key_count(tile) - 1;
    uint low = find_bucket(first, 0, DIGITS - 1), high = find_bucket(last, low, DIGITS - 1);
    for (uint index = first + index_in_workgroup(); index <= last; index += WORKGROUP_SIZE) {
        sorted_keys.words[index] = find_bucket(index, low, high);
    }
}
