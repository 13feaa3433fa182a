// The first dispatch of minimal.c: counts the keys of each bucket.
#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 128) in;

// A pointer type. Its values are buffer device addresses, which need no binding.
layout(buffer_reference) buffer Pointer { uint words[]; };

layout(push_constant) uniform Arguments {
    Pointer keys, counts;
    uint key_count;
};

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < key_count) {
        atomicAdd(counts.words[keys.words[index]], 1);
    }
}
