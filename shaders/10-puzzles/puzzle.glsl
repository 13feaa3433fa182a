// The interface of every puzzle. Each task states which of these it uses.
layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) readonly buffer Others { uint others[]; };
layout(binding = 2) buffer Results { uint results[]; };

layout(push_constant) uniform Sizes {
    uint count;                // of the values
    uint width, height, depth; // of an image or a matrix, in row-major order
};
