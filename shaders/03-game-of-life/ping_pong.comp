// Computes one generation of Life, with one invocation per cell.
// Idea: the neighbours still need a cell's old state, so read one image and write another. The host
// swaps the two for the next generation.
// Limit: nine loads per cell, each with a test for the edges.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "life.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0, r8ui) readonly uniform uimage2D current_image;
layout(binding = 1, r8ui) writeonly uniform uimage2D next_image;

void main() {
    ivec2 position = ivec2(gl_GlobalInvocationID.xy);
    if (!is_in_grid(position)) {
        return;
    }
    uint cells[3][3];
    uint block_sum = 0;
    [[unroll]] for (int y = 0; y < 3; y++) {
        [[unroll]] for (int x = 0; x < 3; x++) {
            ivec2 source = position + ivec2(x, y) - 1;
            cells[y][x] = resolve_edges(source) ? imageLoad(current_image, source).r : 0;
            block_sum += cells[y][x];
        }
    }
    uint cell = cells[1][1];
    imageStore(next_image, position, uvec4(apply_rule(cell, block_sum - cell)));
}
