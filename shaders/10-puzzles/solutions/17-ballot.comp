// One invocation allocates a range for its subgroup, and the ballot gives each its rank in it.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_ballot : require
#include "puzzle.glsl"

layout(local_size_x = 128) in;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    const uint value = i < count ? values[i] : 0;
    const bool keep = value % 2 == 1;
    const uvec4 ballot = subgroupBallot(keep);
    const uint kept_count = subgroupBallotBitCount(ballot);
    uint first = 0;
    if (subgroupElect()) {
        first = atomicAdd(results[0], kept_count);
    }
    const uint offset = subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(ballot);
    if (keep) {
        results[1 + offset] = value;
    }
}
