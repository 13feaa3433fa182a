// The interface of the counting sort's kernels. Every buffer is a pointer in the push constants.
#include "pointers.glsl"

layout(local_size_x = 128, local_size_x_id = 0) in;

layout(push_constant) uniform Push {
    Source keys, values;
    Target sorted_keys;
    Table sorted_values; // prefetched.comp also reads it
    Table status;
    Table tile_table, chunk_table;
    uint count;
    uint bucket_count;
    uint shift, mask; // select the bits that this pass sorts by
    uint tiles_per_chunk;
};

// The words of `status`.
const uint MAX_INVALID_KEY = 0;
const uint PREFETCH_COUNT = 1;

// Only digits are used as indices, so an invalid key causes no out-of-bounds access.
uint digit_of(uint key) {
    return key >> shift & mask;
}

uint get_padding_key() {
    return ~0u;
}
