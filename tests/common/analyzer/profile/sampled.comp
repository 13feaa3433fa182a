// 2^20 invocations, in 32,768 warps. Each word of `values` is fetched once, and `table` once in all.
#version 450
layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) readonly buffer Table { uint table[128]; };
layout(binding = 2) buffer Result { uint result; };

void main() {
    uint value = values[gl_GlobalInvocationID.x]; // expect global_requests=32768 global_sectors=131072 sampled=true
    value = value * value + 1;                    // expect operations=2097152
    value = table[gl_LocalInvocationIndex];       // expect global_sectors=131072 dram_bytes=512
}
