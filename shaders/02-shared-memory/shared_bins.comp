// Counts how often each of the 256 byte values occurs.
// The idea: privatization. A workgroup counts many bytes in its own bins in shared memory, and adds
// those to the result once.
// The limit: one load from device memory per byte.
#version 460

layout(local_size_x = 128) in;
const uint BIN_COUNT = 256;

layout(binding = 0) readonly buffer Data { uint data[]; }; // four bytes per word
layout(binding = 1) buffer Counts { uint counts[BIN_COUNT]; };
layout(push_constant) uniform Push { uint size; }; // in bytes

shared uint bins[BIN_COUNT];

uint get_byte(uint word, uint byte_index) {
    return (word >> (8 * byte_index)) & 0xFF;
}

void main() {
    for (uint bin = gl_LocalInvocationID.x; bin < BIN_COUNT; bin += gl_WorkGroupSize.x) {
        bins[bin] = 0;
    }
    barrier(); // every bin is zero before any invocation counts

    // A grid-stride loop: the host starts few workgroups, and each step covers one element per
    // invocation of the whole dispatch.
    uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    for (uint i = gl_GlobalInvocationID.x; i < size; i += stride) {
        atomicAdd(bins[get_byte(data[i / 4], i % 4)], 1);
    }
    barrier(); // every invocation has counted before any reads a bin

    for (uint bin = gl_LocalInvocationID.x; bin < BIN_COUNT; bin += gl_WorkGroupSize.x) {
        atomicAdd(counts[bin], bins[bin]);
    }
}
