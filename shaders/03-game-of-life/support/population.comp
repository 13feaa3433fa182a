// Counts the live cells of a packed grid. Each workgroup counts one row.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "index.glsl"

layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer Grid { uvec4 grid[]; };
layout(binding = 1) buffer Total { uint low, high; } total;
layout(push_constant) uniform Push { uint width, height; };

#include "../spans.glsl"

shared uint row_total;

void main() {
    uint y = workgroup_index();
    if (y >= height) {
        return;
    }
    if (gl_LocalInvocationID.x == 0) {
        row_total = 0;
    }
    barrier();
    for (uint i = gl_LocalInvocationID.x; i < get_spans_per_row(); i += gl_WorkGroupSize.x) {
        atomicAdd(row_total, count_cells(grid[y * get_spans_per_row() + i]));
    }
    barrier();
    // The total can exceed 2^32. The workgroup that overflows the low word adds the carry.
    if (gl_LocalInvocationID.x == 0 && atomicAdd(total.low, row_total) > ~row_total) {
        atomicAdd(total.high, 1);
    }
}
