// Onesweep's first dispatch: the global offset of each digit, for all four passes.
// The idea: a permutation does not change a histogram, so one read of the keys serves every pass.
// The limit: memory bandwidth.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "radix.glsl"

layout(constant_id = 6) const uint COPIES = 1; // of each bin; 8 if they fit in shared memory
const uint LOADS = 4;                          // independent loads, to hide memory latency

layout(buffer_reference) readonly buffer Vectors { uvec4 vectors[]; };

// Adjacent invocations start at different bytes of their keys, and every fourth uses another copy
// of the bins. With 8 copies, 32 invocations always access 32 different banks.
const uint COLUMN_COUNT = PASS_COUNT * COPIES;
shared uint bins[DIGITS * COLUMN_COUNT];

void reset_scratch(uint first, uint stride) {
    for (uint i = first; i < state_count; i += stride) {
        tile_states.words[i] = ODD_PASS_BIT; // NOT_READY in pass 0
    }
    for (uint i = first; i < TOTALS_SIZE; i += stride) {
        totals.words[get_totals_index(epoch + 1, i)] = 0;
    }
    for (uint i = index_in_workgroup(); i < bins.length(); i += WORKGROUP_SIZE) {
        bins[i] = 0;
    }
}

void count_key(uint key) {
    uint digits = digit_of(key); // here `mask` covers the digits of all passes
    [[unroll]] for (uint i = 0; i < PASS_COUNT; i++) {
        uint column = (index_in_workgroup() + i) % COLUMN_COUNT;
        atomicAdd(bins[(digits >> column % PASS_COUNT * 8) % DIGITS * COLUMN_COUNT + column], 1);
    }
}

void count_keys(uint first, uint stride) {
    uint vector_count = count / 4;
    for (uint i = first; i < vector_count; i += LOADS * stride) {
        uvec4 vectors[LOADS];
        [[unroll]] for (uint load = 0; load < LOADS; load++) {
            vectors[load] = Vectors(keys).vectors[min(i + load * stride, vector_count - 1)];
        }
        [[unroll]] for (uint load = 0; load < LOADS; load++) {
            if (i + load * stride < vector_count) {
                [[unroll]] for (uint component = 0; component < 4; component++) {
                    count_key(vectors[load][component]);
                }
            }
        }
    }
    if (first < count % 4) {
        count_key(keys.words[4 * vector_count + first]);
    }
}

// The sum of the workgroups' scans is the scan of their sum. One scan covers all passes, so the
// offsets of pass p are too high by p * count.
void add_global_offsets() {
    uint carry = 0;
    for (uint first = 0; first < PASS_COUNT * DIGITS; first += WORKGROUP_SIZE) {
        uint index = first + index_in_workgroup();
        uint total = 0;
        [[unroll]] for (uint copy = 0; copy < COPIES; copy++) {
            total += bins[index % DIGITS * COLUMN_COUNT + (index + copy) % COPIES * PASS_COUNT +
                          index / DIGITS];
        }
        atomicAdd(totals.words[get_totals_index(epoch, index)],
                  workgroup_scan_on(OP_ADD, total, carry));
    }
}

void main() {
    uint first = invocation_index();
    uint stride = gl_NumWorkGroups.x * gl_NumWorkGroups.y * WORKGROUP_SIZE;
    reset_scratch(first, stride);
    barrier();
    count_keys(first, stride);
    barrier();
    add_global_offsets();
}
