// Accesses the last element of each array, or with DEFECT the one after it. The unsized arrays
// have 64 elements.
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 64) in;
layout(constant_id = 0) const bool DEFECT = false;
layout(binding = 0) buffer Bound { uint sized[4], unsized[]; };
layout(binding = 1) uniform Constants { uvec4 table[2]; };
layout(buffer_reference) buffer Pointer { uint words[]; };
layout(push_constant) uniform Push { Pointer pointer; };

shared uint row[64], tile[2][8];

void main() {
    uint index = gl_LocalInvocationIndex, excess = DEFECT ? 1 : 0;
    uint private_values[3] = {1, 2, 3};
    // expect: out of bounds: invocation 63 of workgroup 0 writes row[64], and the array's length is 64
    row[index + excess] = 1;
    if (index != 63) {
        return;
    }
    uint last = index + excess;
    // expect: out of bounds: invocation 63 of workgroup 0 writes tile[8], and the array's length is 8
    tile[0][last - 56] = 1;
    // expect: out of bounds: invocation 63 of workgroup 0 reads private_values[3], and the array's length is 3
    uint sum = private_values[last - 61];
    // expect: out of bounds: invocation 63 of workgroup 0 reads table[2], and the array's length is 2
    sum += table[last - 62].x;
    // expect: out of bounds: invocation 63 of workgroup 0 reads sized[4], and the array's length is 4
    sum += sized[last - 60];
    // expect: out of bounds: invocation 63 of workgroup 0 writes unsized[64], and the array's length is 64
    unsized[last] = sum;
    // expect: out of bounds: invocation 63 of workgroup 0 atomically modifies unsized[-1], and the array's length is 64
    atomicAdd(unsized[63 - last], sum);
    // expect: out of bounds: invocation 63 of workgroup 0 writes words[64]: 4 bytes at offset 256 of a buffer of 256 bytes
    pointer.words[last] = sum;
    // expect: out of bounds: invocation 63 of workgroup 0 writes words
    pointer.words[excess << 28] = sum; // this would crash the process without the sanitizer
}
