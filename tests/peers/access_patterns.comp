// Access patterns whose counts nsight.py compares with Nsight Compute's. Each function has a twin of
// the same name in access_patterns.cu. `i` is the invocation's index in the dispatch for a global
// pattern, and in the workgroup for a shared one.
#version 450
layout(local_size_x = 256) in;
const uint INVOCATION_COUNT = 4096;

struct Triple {
    uint x, y, z;
};
layout(binding = 0) buffer Words { uint words[8 * INVOCATION_COUNT]; };
layout(binding = 1) buffer Pairs { uvec2 pairs[INVOCATION_COUNT]; };
layout(binding = 2) buffer Quads { uvec4 quads[INVOCATION_COUNT + 1]; };
layout(binding = 3) buffer Triples { Triple triples[INVOCATION_COUNT]; };
shared uint shared_words[1056];
shared uvec2 shared_pairs[512];
shared uvec4 shared_quads[512];

// The profiler counts a load even if its value is unused.
void use(uint value) {}
void use(uvec2 value) {}
void use(uvec4 value) {}
void use(Triple value) {}

uint hash(uint value) {
    value *= 0x9E3779B1u;
    return (value ^ value >> 15) * 0x85EBCA6Bu >> 16;
}

void global_coalesced(uint i) {
    use(words[i]);
}

void global_stride_2(uint i) {
    use(words[2 * i]);
}

void global_stride_8(uint i) {
    use(words[8 * i]);
}

void global_misaligned(uint i) {
    use(words[i + 1]);
}

void global_reversed(uint i) {
    use(words[i ^ 31]);
}

void global_broadcast(uint i) {
    use(words[i / 32]);
}

void global_random(uint i) {
    use(words[hash(i) % 1024]);
}

void global_64_bits(uint i) {
    use(pairs[i]);
}

void global_128_bits(uint i) {
    use(quads[i]);
}

void global_128_bits_misaligned(uint i) {
    use(quads[i + 1]);
}

void global_structs(uint i) {
    use(triples[i]);
}

void global_partial_warp(uint i) {
    if (i % 32 < 11) {
        use(words[i]);
    }
}

void global_divergent_loop(uint i) {
    for (uint step = 0; step <= i % 32 / 8; step++) {
        use(words[step * INVOCATION_COUNT + i]);
    }
}

void global_store(uint i) {
    words[i] = i;
}

void global_store_stride_4(uint i) {
    words[4 * i] = i;
}

void global_atomic_stride_2(uint i) {
    atomicAdd(words[2 * i], i);
}

void shared_consecutive(uint i) {
    use(shared_words[i]);
}

void shared_stride_2(uint i) {
    use(shared_words[2 * i]);
}

void shared_column(uint i) {
    use(shared_words[i % 32 * 32 + i / 32]);
}

void shared_padded_column(uint i) {
    use(shared_words[i % 32 * 33 + i / 32]);
}

void shared_broadcast(uint i) {
    use(shared_words[i / 32]);
}

void shared_random(uint i) {
    use(shared_words[hash(i) % 256]);
}

void shared_64_bits(uint i) {
    use(shared_pairs[i]);
}

void shared_64_bits_stride_2(uint i) {
    use(shared_pairs[2 * i]);
}

void shared_64_bits_paired(uint i) {
    use(shared_pairs[i / 2]);
}

void shared_128_bits(uint i) {
    use(shared_quads[i]);
}

void shared_128_bits_stride_2(uint i) {
    use(shared_quads[2 * i]);
}

void shared_128_bits_broadcast(uint i) {
    use(shared_quads[i / 32]);
}

void shared_128_bits_half_warp(uint i) {
    if (i % 32 < 16) {
        use(shared_quads[i]);
    }
}

void shared_store_stride_4(uint i) {
    shared_words[4 * i] = i;
}

void shared_store_128_bits(uint i) {
    shared_quads[i] = uvec4(i);
}

void shared_atomic_increment(uint i) {
    atomicAdd(shared_words[hash(i) % 256], 1);
}

void shared_atomic_add(uint i) {
    atomicAdd(shared_words[hash(i) % 256], i);
}

void main() {
    global_coalesced(gl_GlobalInvocationID.x);
    global_stride_2(gl_GlobalInvocationID.x);
    global_stride_8(gl_GlobalInvocationID.x);
    global_misaligned(gl_GlobalInvocationID.x);
    global_reversed(gl_GlobalInvocationID.x);
    global_broadcast(gl_GlobalInvocationID.x);
    global_random(gl_GlobalInvocationID.x);
    global_64_bits(gl_GlobalInvocationID.x);
    global_128_bits(gl_GlobalInvocationID.x);
    global_128_bits_misaligned(gl_GlobalInvocationID.x);
    global_structs(gl_GlobalInvocationID.x);
    global_partial_warp(gl_GlobalInvocationID.x);
    global_divergent_loop(gl_GlobalInvocationID.x);
    global_store(gl_GlobalInvocationID.x);
    global_store_stride_4(gl_GlobalInvocationID.x);
    global_atomic_stride_2(gl_GlobalInvocationID.x);
    shared_consecutive(gl_LocalInvocationIndex);
    shared_stride_2(gl_LocalInvocationIndex);
    shared_column(gl_LocalInvocationIndex);
    shared_padded_column(gl_LocalInvocationIndex);
    shared_broadcast(gl_LocalInvocationIndex);
    shared_random(gl_LocalInvocationIndex);
    shared_64_bits(gl_LocalInvocationIndex);
    shared_64_bits_stride_2(gl_LocalInvocationIndex);
    shared_64_bits_paired(gl_LocalInvocationIndex);
    shared_128_bits(gl_LocalInvocationIndex);
    shared_128_bits_stride_2(gl_LocalInvocationIndex);
    shared_128_bits_broadcast(gl_LocalInvocationIndex);
    shared_128_bits_half_warp(gl_LocalInvocationIndex);
    shared_store_stride_4(gl_LocalInvocationIndex);
    shared_store_128_bits(gl_LocalInvocationIndex);
    shared_atomic_increment(gl_LocalInvocationIndex);
    shared_atomic_add(gl_LocalInvocationIndex);
}
