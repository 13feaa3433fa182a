// Appends the multiples of 3 to a list, and computes the size of the dispatch that will process it.
#version 460

layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) buffer List {
    uint count;
    uint values[];
} list;

// A VkDispatchIndirectCommand: the next dispatch's workgroup counts. They start as (0, 1, 1).
layout(binding = 2) buffer Command { uint x, y, z; } command;

const uint SQUARE_WORKGROUP_SIZE = 64; // local_size_x of square.comp

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < values.length() && values[i] % 3 == 0) {
        uint index = atomicAdd(list.count, 1);
        list.values[index] = values[i];

        // Elements 0 to 63 need one workgroup, 64 to 127 need a second, and so on.
        atomicMax(command.x, index / SQUARE_WORKGROUP_SIZE + 1);
    }
}
