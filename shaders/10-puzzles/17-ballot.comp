// Keep the odd numbers as in the last puzzle, but allocate the output indices in bulk.
//
// subgroupBallot(b) collects a bit from each invocation. subgroupBallotBitCount() counts all that
// are set, and subgroupBallotExclusiveBitCount() those before your own. subgroupBroadcastFirst(x)
// returns the x of the invocation that subgroupElect() picks.
// Rule: one atomic per subgroup, and no invocation may access memory more than four times.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_ballot : require
#include "puzzle.glsl"

layout(local_size_x = 128) in;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    const uint value = i < count ? values[i] : 0;
    const bool keep = value % 2 == 1;
    // Your code here.
}
