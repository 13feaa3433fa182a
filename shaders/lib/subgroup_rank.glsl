// Ranks an invocation among its peers: the invocations of its subgroup that hold the same digit.
// Declare DIGITS, a power of two, before including this. The whole subgroup must reach each call.
#ifndef SUBGROUP_RANK_GLSL
#define SUBGROUP_RANK_GLSL
#include "subgroup.glsl"

#ifdef SUBGROUP_SHARED
#include "subgroup_rank_shared.glsl"
#else

// Returns the number of peers with a lower index. `is_last` is set in the highest peer.
// One ballot per bit of `digit` removes the invocations that differ in that bit.
uint subgroup_rank(uint digit, out bool is_last) {
    uvec4 peers = uvec4(~0u);
    [[unroll]] for (uint bit = 1; bit < DIGITS; bit *= 2) {
        bool is_set = (digit & bit) != 0;
        uvec4 ballot = subgroupBallot(is_set);
        peers &= is_set ? ballot : ~ballot;
    }
    uint rank = 0, higher_peers = 0;
    [[unroll]] for (uint word = 0; 32 * word < SUBGROUP_SIZE; word++) {
        rank += bitCount(peers[word] & gl_SubgroupLtMask[word]);
        higher_peers |= peers[word] & gl_SubgroupGtMask[word];
    }
    is_last = higher_peers == 0;
    return rank;
}

// Makes writes to shared memory visible within the subgroup.
void subgroup_barrier() {
    subgroupBarrier();
}

#endif
#endif
