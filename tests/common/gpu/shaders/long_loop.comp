// Counts the iterations of two consecutive loops. Odd invocations return early.
#version 460
layout(local_size_x = 4) in;
layout(binding = 0) buffer Counts { uint counts[]; };
layout(push_constant) uniform Push { uint first_length, second_length; };

void main() {
    if (gl_GlobalInvocationID.x % 2 == 1) {
        return;
    }
    uint count = 0;
    for (uint i = 0; i < first_length; i++) {
        count += 1 + (count >> 31); // the shift keeps the compiler from removing the loop
    }
    for (uint i = 0; i < second_length; i++) {
        count += 1 + (count >> 30);
    }
    counts[gl_GlobalInvocationID.x] = count;
}
