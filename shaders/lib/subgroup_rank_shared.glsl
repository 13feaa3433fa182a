// subgroup_rank.glsl for SUBGROUP_SHARED. Without ballots, each invocation sets its own bit in its
// digit's mask in shared memory.
const uint PEER_MASK_WORDS = SUBGROUP_SIZE / 32;
shared uint peer_masks[DIGITS][PEER_MASK_WORDS];

uint subgroup_rank(uint digit, out bool is_last) {
    int index = int(index_in_subgroup());
    [[unroll]] for (int word = 0; word < PEER_MASK_WORDS; word++) {
        atomicAnd(peer_masks[digit][word], 0);
    }
    barrier();
    atomicOr(peer_masks[digit][index / 32], 1u << index % 32);
    barrier();
    uint rank = 0, peer_count = 0;
    [[unroll]] for (int word = 0; word < PEER_MASK_WORDS; word++) {
        uint peers = peer_masks[digit][word];
        rank += bitCount(bitfieldExtract(peers, 0, clamp(index - 32 * word, 0, 32)));
        peer_count += bitCount(peers);
    }
    barrier(); // the next call clears peer_masks
    is_last = rank + 1 == peer_count;
    return rank;
}

void subgroup_barrier() {
    barrier();
}
