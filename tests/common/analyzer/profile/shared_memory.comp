// One warp. Word w is in bank w % 32.
#version 450
layout(local_size_x = 32) in;
layout(binding = 0) buffer Result { uint result; };
shared uint words[1024], tile[32][32], padded[32][33];
shared uvec2 pairs[64];
shared uvec4 quads[256];

void main() {
    uint i = gl_LocalInvocationIndex, word;
    words[i] = i;             // expect shared_requests=1 shared_wavefronts=1 bank_conflicts=0 global_requests=0
    barrier();                // expect barriers=1 mean_active_lanes=32
    word = words[2 * i];      // expect shared_wavefronts=2 bank_conflicts=1
    word = words[3 * i];      // expect shared_wavefronts=1
    word = words[5];          // expect shared_wavefronts=1
    word = words[i / 8 * 32]; // expect shared_wavefronts=4 bank_conflicts=3
    word = tile[i][0];        // expect shared_requests=1 shared_wavefronts=32 bank_conflicts=31
    word = padded[i][0];      // expect shared_wavefronts=1

    // Half warps for 64 bits and quarter warps for 128, unless neighbouring lanes read one address.
    uvec2 pair = pairs[i]; // expect shared_requests=1 shared_wavefronts=2 bank_conflicts=0
    pair = pairs[2 * i];   // expect shared_wavefronts=4 bank_conflicts=2
    pair = pairs[i / 2];   // expect shared_wavefronts=1
    pair = pairs[i % 16];  // expect shared_wavefronts=2 bank_conflicts=0
    uvec4 quad = quads[i]; // expect shared_requests=1 shared_wavefronts=4 bank_conflicts=0
    quad = quads[2 * i];   // expect shared_wavefronts=8 bank_conflicts=4
    quad = quads[8 * i];   // expect shared_wavefronts=32 bank_conflicts=28
    quad = quads[0];       // expect shared_wavefronts=2 bank_conflicts=0
    quads[i] = quad;       // expect shared_wavefronts=4

    atomicAdd(words[4 * i], 1); // expect atomics=32 atomic_conflicts=0 shared_wavefronts=4
    atomicAdd(words[i % 2], 1); // expect atomics=32 atomic_conflicts=30 shared_requests=1
    result = word;
}
