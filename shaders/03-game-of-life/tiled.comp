// Computes one generation of Life, with one invocation per cell.
// Idea: a workgroup loads its tile into shared memory once, with a halo of one cell around it, and
// its invocations read their nine cells from there.
// Limit: a whole invocation, and a whole byte, for one bit of state.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "life.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0, r8ui) readonly uniform uimage2D current_image;
layout(binding = 1, r8ui) writeonly uniform uimage2D next_image;

const uint WORKGROUP_SIZE = gl_WorkGroupSize.x * gl_WorkGroupSize.y;
const uint TILE_WIDTH = gl_WorkGroupSize.x + 2; // with the halo
const uint TILE_HEIGHT = gl_WorkGroupSize.y + 2;

shared uint tile[TILE_HEIGHT][TILE_WIDTH];

void main() {
    // With the halo there are more cells than invocations, so some invocations load two.
    ivec2 tile_origin = ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy) - 1;
    for (uint i = gl_LocalInvocationIndex; i < TILE_WIDTH * TILE_HEIGHT; i += WORKGROUP_SIZE) {
        ivec2 offset = ivec2(i % TILE_WIDTH, i / TILE_WIDTH);
        ivec2 source = tile_origin + offset;
        tile[offset.y][offset.x] = resolve_edges(source) ? imageLoad(current_image, source).r : 0;
    }
    barrier(); // every invocation must reach this, even one that is outside the grid

    ivec2 position = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_grid(position)) {
        return;
    }
    uint block_sum = 0;
    [[unroll]] for (int y = 0; y < 3; y++) {
        [[unroll]] for (int x = 0; x < 3; x++) {
            block_sum += tile[gl_LocalInvocationID.y + y][gl_LocalInvocationID.x + x];
        }
    }
    uint cell = tile[gl_LocalInvocationID.y + 1][gl_LocalInvocationID.x + 1];
    imageStore(next_image, position, uvec4(apply_rule(cell, block_sum - cell)));
}
