// Scatters each key to its bucket, after count_keys.comp and a scan of the counts. Not stable.
// The idea: wrap around at WINDOW_SIZE, a power of two, and skip the buckets beyond window_size.
// Then one AND replaces the %.
// The limit: the stores are not coalesced, and the order of equal keys depends on the atomics.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "arguments.glsl"
#include "index.glsl"

layout(constant_id = 1) const uint TILE_SIZE = 2048; // keys per workgroup; variants.c sets it

// Shared memory holds the counters of one window of consecutive buckets at a time.
const uint WINDOW_SIZE = 1024;
shared uint counters[WINDOW_SIZE];

const uint STAGGER = 32; // buckets between the starts of consecutive workgroups: one cache line

void main() {
    uint invocation = gl_LocalInvocationID.x;
    uint tile_start = workgroup_index() * TILE_SIZE;
    uint tile_end = min(tile_start + TILE_SIZE, key_count);

    // This loop contains barriers, so its condition must be the same in every invocation.
    for (uint first_bucket = 0; first_bucket < bucket_count; first_bucket += WINDOW_SIZE) {
        uint window_size = min(bucket_count - first_bucket, WINDOW_SIZE);
        for (uint bucket = invocation; bucket < window_size; bucket += WORKGROUP_SIZE) {
            counters[bucket] = 0;
        }
        barrier();

        // Count. For a key below the window, the subtraction wraps around to a large number.
        for (uint index = tile_start + invocation; index < tile_end; index += WORKGROUP_SIZE) {
            uint bucket = keys.words[index] - first_bucket;
            if (bucket < window_size) {
                atomicAdd(counters[bucket], 1);
            }
        }
        barrier(); // the counts are complete

        // Reserve: replace each count with the start of an output range of that length.
        for (uint i = invocation; i < WINDOW_SIZE; i += WORKGROUP_SIZE) {
            uint bucket = (i + workgroup_index() * STAGGER) & (WINDOW_SIZE - 1);
            if (bucket < window_size && counters[bucket] > 0) {
                uint start = atomicAdd(offsets.words[first_bucket + bucket], counters[bucket]);
                counters[bucket] = start;
            }
        }
        barrier();

        // Scatter, with an atomic in shared memory per key.
        for (uint index = tile_start + invocation; index < tile_end; index += WORKGROUP_SIZE) {
            uint key = keys.words[index];
            if (key - first_bucket < window_size) {
                uint destination = atomicAdd(counters[key - first_bucket], 1);
                sorted_keys.words[destination] = key;
                if (PAIRS) {
                    sorted_values.words[destination] = values.words[index];
                }
            }
        }
        barrier(); // before the next window clears the counters
    }
}
