// Logs 64 reads per invocation. The last invocation then accesses the ends of two arrays.
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 64) in;
layout(constant_id = 0) const bool DEFECT = false;
layout(binding = 0) buffer Bound { uint values[64], results[]; };
layout(buffer_reference) buffer Pointer { uint words[]; };
layout(push_constant) uniform Push { Pointer pointer; };

void main() {
    uint sum = 0;
    for (uint i = 0; i < 64; i++) {
        sum += values[i];
    }
    if (gl_GlobalInvocationID.x == gl_NumWorkGroups.x * 64 - 1) {
        // expect: out of bounds: invocation 63 of workgroup 1999 writes results[3], and the array's length is 3
        results[DEFECT ? 3 : 2] = sum;
        // expect: out of bounds: invocation 63 of workgroup 1999 writes words[3]: 4 bytes at offset 12 of a buffer of 12 bytes
        pointer.words[DEFECT ? 3 : 2] = sum;
    }
}
