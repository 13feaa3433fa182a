// The sum is computed in registers, at any subgroup size.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#include "puzzle.glsl"

layout(local_size_x = 128) in;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    const uint sum = subgroupAdd(i < count ? values[i] : 0);
    if (subgroupElect()) {
        atomicAdd(results[0], sum);
    }
}
