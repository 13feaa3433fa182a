// Shared by fill.comp and check.comp, which verify a round in two ways without repeating its work.
// Each result must satisfy an invariant with its neighbour. And a checksum must be zero: fill.comp
// adds a term per input, and check.comp subtracts one per result.
#include "jobs.h"

layout(local_size_x = 128) in;

struct Report {
    uint mismatch_count, checksum;
};

// In a sort of pairs, the inputs are the keys, and each value is its key's original index.
layout(binding = 0) buffer Inputs { uint inputs[]; };
layout(binding = 1) buffer Values { uint values[]; };
layout(binding = 2) buffer Results { uint results[]; };
layout(binding = 3) buffer ResultValues { uint result_values[]; };
layout(binding = 4) buffer Reports { Report reports[]; };

layout(push_constant) uniform Push {
    uint job, count, fan_out;
    uint seed, mask; // of the inputs
    uint report_index;
};

bool has_values() {
    return job >= JOB_SORT_PAIRS;
}

// MurmurHash3's finalizer, with an offset so that 0 does not hash to 0.
uint hash(uint bits) {
    bits += 0x9E3779B9u;
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    return bits ^ bits >> 16;
}

uint hash_byte(uint value) {
    return hash(value) | 1;
}

uint hash_pair(uint key, uint value) {
    return hash(hash(key) + value);
}

void add_to_checksum(uint term) {
    if (term != 0) {
        atomicAdd(reports[report_index].checksum, term);
    }
}
