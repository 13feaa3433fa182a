// What the shaders of a radix sort pass share. Each workgroup takes one chunk of the keys, one row
// of WORKGROUP_SIZE consecutive keys at a time.
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#include "index.glsl"
#include "pointers.glsl"

const uint WORKGROUP_SIZE = 128;
layout(local_size_x = WORKGROUP_SIZE) in;

layout(constant_id = 0) const uint CHUNK_SIZE = 4096; // keys per workgroup; variants.c sets it
layout(constant_id = 1) const bool PAIRS = false;
layout(constant_id = 2) const bool SIGNED_KEYS = false; // i32 or f32
layout(constant_id = 3) const bool FLOAT_KEYS = false;
layout(constant_id = 4) const bool DESCENDING = false;

layout(push_constant) uniform Arguments {
    Source keys, values;
    Target sorted_keys, sorted_values;
    Target counts;  // at digit * chunk_count + chunk: how many of the chunk's keys have the digit
    Source offsets; // the exclusive scan of counts: the output index of the first of those keys
    uint key_count, chunk_count;
    uint digit_shift, digit_mask; // select the bits of this pass
};

// Maps the key to an unsigned integer with the same order, and extracts this pass's digit.
uint get_digit(uint key) {
    if (FLOAT_KEYS && int(key) < 0) {
        key = ~key; // a negative float decreases as its magnitude increases
    } else if (SIGNED_KEYS) {
        key ^= 0x80000000u;
    }
    return ((DESCENDING ? ~key : key) >> digit_shift) & digit_mask;
}

shared uint subgroup_sizes[WORKGROUP_SIZE];

// Numbers the invocations subgroup by subgroup. Vulkan does not promise that gl_LocalInvocationID
// has that order, nor that a subgroup has gl_SubgroupSize invocations. Contains a barrier.
uint get_index_in_row() {
    uvec4 members = subgroupBallot(true);
    if (subgroupElect()) {
        subgroup_sizes[gl_SubgroupID] = subgroupBallotBitCount(members);
    }
    barrier();
    uint index = subgroupBallotExclusiveBitCount(members);
    for (uint subgroup = 0; subgroup < gl_SubgroupID; subgroup++) {
        index += subgroup_sizes[subgroup];
    }
    return index;
}
