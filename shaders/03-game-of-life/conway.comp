// One generation of Conway's Life on a torus, for minimal.c.
// Each invocation computes one cell. Its neighbours still need the old state, so it reads one image
// and writes another.
#version 460

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0, r8ui) readonly uniform uimage2D current_image;
layout(binding = 1, r8ui) writeonly uniform uimage2D next_image;

void main() {
    ivec2 size = imageSize(current_image);
    ivec2 position = ivec2(gl_GlobalInvocationID.xy);
    if (position.x >= size.x || position.y >= size.y) {
        return;
    }
    uint block_sum = 0; // live cells in the 3 x 3 block
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            // Adding `size` keeps the operand of % from being negative.
            block_sum += imageLoad(current_image, (position + ivec2(x, y) + size) % size).r;
        }
    }
    uint cell = imageLoad(current_image, position).r;
    uint neighbour_count = block_sum - cell;
    bool is_alive = neighbour_count == 3 || (neighbour_count == 2 && cell == 1);
    imageStore(next_image, position, uvec4(is_alive));
}
