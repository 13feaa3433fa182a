// The interface of both scan kernels, and the transfer of a tile between memory and registers.
layout(local_size_x = 128, local_size_x_id = 0) in;
layout(constant_id = 4) const uint ITEMS = 4;
layout(constant_id = 5) const uint RUN = 4;
#include "index.glsl"
#include "items.glsl"

layout(constant_id = 1) const uint OP = OP_ADD;
layout(constant_id = 2) const bool EXCLUSIVE = false;

// Two views of each buffer: one value per element, and four.
layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 0) readonly buffer ValuesVec4 { uvec4 values_vec4[]; };
layout(binding = 1) writeonly buffer Results { uint results[]; };
layout(binding = 1) writeonly buffer ResultsVec4 { uvec4 results_vec4[]; };

layout(push_constant) uniform Push {
    uint count;
    uint tile_count;
    uint epoch; // the scan's sequence number: see tile_state.glsl
};

// A partial tile is padded with the identity.
uint load_value(uint index) {
    return index < count ? admit(OP, values[index]) : identity(OP);
}

void store_result(uint index, uint result) {
    if (index < count) {
        results[index] = release(OP, result);
    }
}

// A full tile is transferred in vectors, without bounds checks.
bool is_vectorized(uint tile) {
    return RUN % 4 == 0 && (tile + 1) * TILE_SIZE <= count;
}

void load_tile(uint tile, out uint items[ITEMS]) {
    uint start = tile * TILE_SIZE;
    if (is_vectorized(tile)) {
        [[unroll]] for (uint i = 0; i + 3 < ITEMS; i += 4) {
            uvec4 vector = values_vec4[(start + item_position(i)) / 4];
            [[unroll]] for (uint component = 0; component < 4; component++) {
                items[i + component] = admit(OP, vector[component]);
            }
        }
    } else {
        [[unroll]] for (uint i = 0; i < ITEMS; i++) {
            items[i] = load_value(start + item_position(i));
        }
    }
}

// Combines the tile's exclusive `prefix` with each item, and stores the results.
void store_tile(uint tile, uint prefix, uint items[ITEMS]) {
    uint start = tile * TILE_SIZE;
    if (is_vectorized(tile)) {
        [[unroll]] for (uint i = 0; i + 3 < ITEMS; i += 4) {
            uvec4 vector;
            [[unroll]] for (uint component = 0; component < 4; component++) {
                vector[component] = release(OP, combine(OP, prefix, items[i + component]));
            }
            results_vec4[(start + item_position(i)) / 4] = vector;
        }
    } else {
        [[unroll]] for (uint i = 0; i < ITEMS; i++) {
            store_result(start + item_position(i), combine(OP, prefix, items[i]));
        }
    }
}
