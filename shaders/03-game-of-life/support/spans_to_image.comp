// Converts a packed grid to an image. Each invocation writes one cell.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "../life.glsl"
#include "../buffers.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 1, r8ui) writeonly uniform uimage2D next_image;

void main() {
    ivec2 position = ivec2(gl_GlobalInvocationID.xy);
    if (is_in_grid(position)) {
        imageStore(next_image, position, uvec4(load_cell(position.x, position.y)));
    }
}
