// Checks every result of a round.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "round.glsl"

uint get_checksum_term(uint i) {
    switch (job) {
    case JOB_HISTOGRAM: return results[i] * hash_byte(i);
    case JOB_POPULATION: return results[0] - POPULATION_START;
    case JOB_PATH_SUMS: return 0;
    default: return hash_pair(results[i], has_values() ? result_values[i] : 0);
    }
}

bool satisfies_invariant(uint i) {
    switch (job) {
    case JOB_HISTOGRAM: return results[i] <= 4 * count;
    case JOB_POPULATION:
        return results[1] - POPULATION_START == uint(results[0] < POPULATION_START);
    case JOB_PATH_SUMS: return results[i] == inputs[i] + (i > 0 ? results[(i - 1) / fan_out] : 0);
    default:
        if (i > 0 && results[i - 1] == results[i]) {
            return job != JOB_SORT_STABLY || result_values[i - 1] < result_values[i];
        }
        return i == 0 || results[i - 1] < results[i];
    }
}

void main() {
    uint end = job == JOB_HISTOGRAM ? 256 : job == JOB_POPULATION ? 1 : count;
    uint term = 0;
    for (uint i = gl_GlobalInvocationID.x; i < end; i += gl_NumWorkGroups.x * 128) {
        term += get_checksum_term(i);
        if (!satisfies_invariant(i)) {
            atomicAdd(reports[report_index].mismatch_count, 1);
        }
    }
    add_to_checksum(-term);
}
