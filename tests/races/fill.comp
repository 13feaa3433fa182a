// Generates a round's inputs, and clears the previous round's results.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "round.glsl"

uint get_checksum_term(uint word, uint i) {
    switch (job) {
    case JOB_HISTOGRAM:
        return hash_byte(word & 0xFF) + hash_byte(word >> 8 & 0xFF) +
               hash_byte(word >> 16 & 0xFF) + hash_byte(word >> 24);
    case JOB_POPULATION: return bitCount(word);
    case JOB_PATH_SUMS: return 0;
    default: return hash_pair(word, has_values() ? i : 0);
    }
}

void main() {
    uint term = 0;
    for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * 128) {
        uint word = hash(hash(i) ^ seed) & mask;
        inputs[i] = word;
        if (has_values()) {
            values[i] = i;
        }
        if (job >= JOB_PATH_SUMS) {
            results[i] = 0;
        }
        term += get_checksum_term(word, i);
    }
    if (job == JOB_POPULATION && gl_GlobalInvocationID.x < 2) {
        results[gl_GlobalInvocationID.x] = POPULATION_START;
    }
    add_to_checksum(term);
}
