// Once more, add all the numbers to results[0], which starts at zero.
//
// The invocations of a subgroup run together, and can combine their numbers without any memory.
// subgroupAdd(x) gives each of them the sum of all their x, and subgroupElect() is true in one.
// Rule: one atomic per subgroup, and no invocation may access memory more than three times.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#include "puzzle.glsl"

layout(local_size_x = 128) in;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    // Your code here.
}
