// Counts how often each of the 256 byte values occurs.
// The idea: one invocation per byte. Many can increment the same bin at once, so the add is atomic.
// The limit: contention. The whole GPU updates the same 256 words of device memory.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "index.glsl"

layout(local_size_x = 128) in;
const uint BIN_COUNT = 256;

layout(binding = 0) readonly buffer Data { uint data[]; }; // four bytes per word
layout(binding = 1) buffer Counts { uint counts[BIN_COUNT]; };
layout(push_constant) uniform Push { uint size; }; // in bytes

uint get_byte(uint word, uint byte_index) {
    return (word >> (8 * byte_index)) & 0xFF;
}

void main() {
    uint i = invocation_index(); // gl_GlobalInvocationID.x, also beyond 65,535 workgroups
    if (i < size) {
        atomicAdd(counts[get_byte(data[i / 4], i % 4)], 1);
    }
}
