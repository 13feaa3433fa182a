// The first dispatch of a pass, in every teaching variant: a histogram of each chunk's digits.
// The table is ordered by digit and then by chunk, like the output. So one exclusive scan of the
// whole table gives the output index of each chunk's first key with each digit.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "radix_pass.glsl"

layout(constant_id = 5) const uint RADIX = 256; // the number of different digits

shared uint digit_counts[RADIX];

void main() {
    uint chunk = workgroup_index(), invocation = gl_LocalInvocationID.x;
    if (chunk >= chunk_count) {
        return;
    }
    for (uint digit = invocation; digit < RADIX; digit += WORKGROUP_SIZE) {
        digit_counts[digit] = 0;
    }
    barrier();

    uint chunk_end = min((chunk + 1) * CHUNK_SIZE, key_count);
    for (uint index = chunk * CHUNK_SIZE + invocation; index < chunk_end; index += WORKGROUP_SIZE) {
        atomicAdd(digit_counts[get_digit(keys.words[index])], 1);
    }
    barrier();

    for (uint digit = invocation; digit < RADIX; digit += WORKGROUP_SIZE) {
        counts.words[digit * chunk_count + chunk] = digit_counts[digit];
    }
}
