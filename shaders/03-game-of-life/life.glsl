// What every variant shares: the rule, the edges and the size of the grid.
#extension GL_EXT_control_flow_attributes : require

// Bit n of each mask stands for n live neighbours. The defaults are Conway's B3/S23.
layout(constant_id = 1) const uint BIRTH = 1 << 3;
layout(constant_id = 2) const uint SURVIVAL = 1 << 2 | 1 << 3;
layout(constant_id = 3) const bool WRAP = true; // if false, all cells outside the grid are dead

layout(push_constant) uniform Push {
    uint width, height;
    uint generation_count; // per dispatch; only registers.comp computes more than one
};

// The next state of `cell`, which is 0 or 1.
uint apply_rule(uint cell, uint neighbour_count) {
    return (cell == 1 ? SURVIVAL : BIRTH) >> neighbour_count & 1;
}

bool is_in_grid(ivec2 position) {
    return position.x >= 0 && position.y >= 0 && position.x < width && position.y < height;
}

// `coordinate` modulo `size`, from -256 up. Vulkan leaves % undefined for negative operands.
uint wrap_coordinate(int coordinate, uint size) {
    return (uint(coordinate) + 256 * size) % size;
}

// On a torus, wraps `position` into the grid. Returns false if it lies beyond a dead edge.
bool resolve_edges(inout ivec2 position) {
    if (is_in_grid(position)) {
        return true;
    }
    position = ivec2(wrap_coordinate(position.x, width), wrap_coordinate(position.y, height));
    return WRAP;
}
