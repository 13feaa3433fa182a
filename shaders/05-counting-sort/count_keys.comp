// The first dispatch of every teaching variant: counts the keys of each bucket.
// This is the privatized histogram of sample 02. Buckets that do not fit in shared memory are
// counted directly in global memory.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "arguments.glsl"
#include "index.glsl"

layout(constant_id = 1) const uint TILE_SIZE = 16384; // keys per workgroup; variants.c sets it
const uint SHARED_BUCKET_COUNT = 2048;

shared uint tile_counts[SHARED_BUCKET_COUNT];

void main() {
    uint invocation = gl_LocalInvocationID.x;
    uint shared_count = min(bucket_count, SHARED_BUCKET_COUNT);
    for (uint bucket = invocation; bucket < shared_count; bucket += WORKGROUP_SIZE) {
        tile_counts[bucket] = 0;
    }
    barrier();

    uint tile_start = workgroup_index() * TILE_SIZE;
    uint tile_end = min(tile_start + TILE_SIZE, key_count);
    for (uint index = tile_start + invocation; index < tile_end; index += WORKGROUP_SIZE) {
        uint key = keys.words[index];
        if (key < shared_count) {
            atomicAdd(tile_counts[key], 1);
        } else if (key < bucket_count) {
            atomicAdd(counts.words[key], 1);
        } else {
            atomicMax(invalid_key.words[0], key);
        }
    }
    barrier();

    for (uint bucket = invocation; bucket < shared_count; bucket += WORKGROUP_SIZE) {
        atomicAdd(counts.words[bucket], tile_counts[bucket]);
    }
}
