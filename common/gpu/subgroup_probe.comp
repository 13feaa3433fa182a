// Counts the subgroups of one workgroup, which gives their actual size.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "subgroup_size.glsl"

layout(local_size_x = 128) in;
layout(binding = 0) buffer Subgroups { uint subgroup_count; };

void main() {
    if (subgroupElect()) {
        atomicAdd(subgroup_count, 1);
    }
}
