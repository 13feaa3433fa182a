// Scatters each key to its bucket, after count_keys.comp and a scan of the counts. Not stable.
// The idea: atomicAdd() returns the bucket's next free index, a different one to each caller.
// The limit: one global atomic per key. Atomics on the same counter run one after another.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "arguments.glsl"
#include "index.glsl"

void main() {
    uint index = invocation_index();
    if (index >= key_count) {
        return;
    }
    uint key = keys.words[index];
    if (key < bucket_count) {
        uint destination = atomicAdd(offsets.words[key], 1);
        sorted_keys.words[destination] = key;
        if (PAIRS) {
            sorted_values.words[destination] = values.words[index];
        }
    }
}
