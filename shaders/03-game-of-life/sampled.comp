// Computes one generation of Life, with one invocation per cell.
// Idea: read through a sampler, whose address mode handles the edges in hardware. It repeats the
// image for a torus, or returns a border of zeros.
// Limit: nine loads per cell.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "life.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 2) uniform usampler2D current_texture;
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
            // Only normalized coordinates, from 0 to 1, can repeat. Sample the texel's centre.
            vec2 source = (vec2(position + ivec2(x, y) - 1) + 0.5) / vec2(width, height);
            cells[y][x] = textureLod(current_texture, source, 0).r;
            block_sum += cells[y][x];
        }
    }
    uint cell = cells[1][1];
    imageStore(next_image, position, uvec4(apply_rule(cell, block_sum - cell)));
}
