// One pass of minimal.c: moves the keys with a 0 in `bit` before those with a 1, stably.
// One workgroup holds all the keys, one per invocation.
#version 460

const uint KEY_COUNT = 128;
layout(local_size_x = KEY_COUNT) in;

layout(binding = 0) readonly buffer Keys { uint keys[]; };
layout(binding = 1) writeonly buffer SortedKeys { uint sorted_keys[]; };
layout(push_constant) uniform Arguments { uint bit; };

shared uint one_counts[KEY_COUNT];

void main() {
    uint index = gl_LocalInvocationID.x;
    uint key = keys[index];
    uint digit = (key >> bit) & 1;

    // An inclusive scan of the digits, by doubling, as in sample 04.
    one_counts[index] = digit;
    barrier();
    for (uint distance = 1; distance < KEY_COUNT; distance *= 2) {
        uint earlier = index >= distance ? one_counts[index - distance] : 0;
        barrier();
        one_counts[index] += earlier;
        barrier();
    }

    uint ones_before = one_counts[index] - digit;
    uint zeros_before = index - ones_before;
    uint zero_count = KEY_COUNT - one_counts[KEY_COUNT - 1];
    sorted_keys[digit == 0 ? zeros_before : zero_count + ones_before] = key;
}
