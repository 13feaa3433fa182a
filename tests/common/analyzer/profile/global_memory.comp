// One warp. A sector holds 8 words.
#version 450
layout(local_size_x = 32) in;
struct Triple { uint x, y, z; };
layout(binding = 0) buffer Words { uint words[1024]; };
layout(binding = 1) buffer Pairs { uvec2 pairs[32]; };
layout(binding = 2) buffer Quads { uvec4 quads[32]; };
layout(binding = 3) buffer Structs { Triple triples[32]; uvec3 vectors[32]; };
layout(binding = 4) buffer Counters { uint counters[256]; };

void main() {
    uint i = gl_LocalInvocationIndex, word;
    word = words[i];      // expect global_requests=1 global_sectors=4 coalescing_efficiency=1 dram_bytes=128
    word = words[31 - i]; // expect global_sectors=4 global_bytes=128 dram_bytes=0
    word = words[i + 1];  // expect global_sectors=5 coalescing_efficiency=0.8 dram_bytes=32
    word = words[2 * i];  // expect global_sectors=8 coalescing_efficiency=0.5
    word = words[32 * i]; // expect global_sectors=32 coalescing_efficiency=0.125
    word = words[7];      // expect global_requests=1 global_sectors=1 global_bytes=4
    words[i] += 1;        // expect global_requests=2 global_sectors=8 dram_bytes=128
    uvec2 pair = pairs[i]; // expect global_requests=1 global_sectors=8 coalescing_efficiency=1
    uvec4 quad = quads[i]; // expect global_requests=1 global_sectors=16 coalescing_efficiency=1
    word = quads[i].y;     // expect global_requests=1 global_sectors=16 coalescing_efficiency=0.25
    // Three requests of 4 bytes span 384 bytes each. A vec3 takes one of 8 bytes and one of 4.
    Triple triple = triples[i]; // expect global_requests=3 global_sectors=36
    uvec3 vector = vectors[i];  // expect global_requests=2 global_sectors=32 global_bytes=384

    atomicAdd(counters[i], 1);     // expect atomics=32 atomic_conflicts=0 global_sectors=4 dram_bytes=256
    atomicMax(counters[i / 4], i); // expect atomics=32 atomic_conflicts=24 global_sectors=1
    atomicAdd(counters[0], 1);     // expect atomics=32 atomic_conflicts=31 global_requests=1

    quad = quad * quad + quad;             // expect operations=256 global_requests=0
    counters[64 + i] = (word ^ quad.x) * 3; // expect operations=96 arithmetic_intensity=0.75
}
