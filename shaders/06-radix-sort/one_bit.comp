// One stable pass of a radix sort on a digit of one bit, after count_digits.comp and a scan.
// The idea: a ballot gathers one bit from each invocation of a subgroup. Counting its bits is a
// scan, which gives each key its rank: the number of earlier keys with the same digit.
// The limit: 32 passes over the keys.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "radix_pass.glsl"

const uint RADIX = 2;

shared uint next_indices[RADIX]; // per digit: the output index of the chunk's next key

void main() {
    uint chunk = workgroup_index(), invocation = get_index_in_row();
    if (chunk >= chunk_count) {
        return;
    }
    for (uint digit = invocation; digit < RADIX; digit += WORKGROUP_SIZE) {
        next_indices[digit] = offsets.words[digit * chunk_count + chunk];
    }
    barrier();

    uint chunk_end = min((chunk + 1) * CHUNK_SIZE, key_count);
    for (uint row_start = chunk * CHUNK_SIZE; row_start < chunk_end; row_start += WORKGROUP_SIZE) {
        // Invocations past the end repeat the last key. They rank after it, and store nothing.
        uint index = row_start + invocation;
        uint key = keys.words[min(index, key_count - 1)];
        uint digit = get_digit(key);

        // The peers are the invocations of this subgroup that have the same digit.
        uvec4 peers = subgroupBallot(true);
        bool is_set = digit != 0;
        uvec4 ballot = subgroupBallot(is_set);
        peers &= is_set ? ballot : ~ballot;
        uint rank = subgroupBallotExclusiveBitCount(peers);
        uint peer_count = subgroupBallotBitCount(peers);

        // The first peer reserves a range for all. The barrier orders the subgroups' atomics.
        uint range_start = 0;
        for (uint subgroup = 0; subgroup < gl_NumSubgroups; subgroup++) {
            if (subgroup == gl_SubgroupID && rank == 0) {
                range_start = atomicAdd(next_indices[digit], peer_count);
            }
            barrier();
        }
        uint destination = subgroupShuffle(range_start, subgroupBallotFindLSB(peers)) + rank;

        if (index < key_count) {
            sorted_keys.words[destination] = key;
            if (PAIRS) {
                sorted_values.words[destination] = values.words[index];
            }
        }
    }
}
