// The CUDA twins of access_patterns.comp. nsight.py runs them under Nsight Compute.
#include <cstdio>

using uint = unsigned;
constexpr uint WORKGROUP_SIZE = 256, INVOCATION_COUNT = 4096, SHARED_SIZE = 8192;

struct Triple {
    uint x, y, z;
};
__device__ __align__(256) uint words[8 * INVOCATION_COUNT];
__device__ __align__(256) uint2 pairs[INVOCATION_COUNT];
__device__ __align__(256) uint4 quads[INVOCATION_COUNT + 1];
__device__ __align__(256) Triple triples[INVOCATION_COUNT];
// The compiler cannot remove accesses to dynamic shared memory. These three alias each other.
extern __shared__ uint shared_words[];
extern __shared__ uint2 shared_pairs[];
extern __shared__ uint4 shared_quads[];

// Keeps a load alive with no other memory access.
__device__ void use(uint value) {
    if (value == 0x5EED5EED) {
        __nanosleep(1);
    }
}
__device__ void use(uint2 value) {
    use(value.x + value.y);
}
__device__ void use(uint4 value) {
    use(value.x + value.y + value.z + value.w);
}
__device__ void use(Triple value) {
    use(value.x + value.y + value.z);
}

__device__ uint hash(uint value) {
    value *= 0x9E3779B1u;
    return (value ^ value >> 15) * 0x85EBCA6Bu >> 16;
}

// Defines a kernel, whose body follows.
#define PATTERN(name, index)            \
    __device__ void run_##name(uint i); \
    extern "C" __global__ void name() { \
        run_##name(index);              \
    }                                   \
    __device__ void run_##name(uint i)
#define GLOBAL_PATTERN(name) PATTERN(name, blockIdx.x *WORKGROUP_SIZE + threadIdx.x)
#define SHARED_PATTERN(name) PATTERN(name, threadIdx.x)

GLOBAL_PATTERN(global_coalesced) {
    use(words[i]);
}

GLOBAL_PATTERN(global_stride_2) {
    use(words[2 * i]);
}

GLOBAL_PATTERN(global_stride_8) {
    use(words[8 * i]);
}

GLOBAL_PATTERN(global_misaligned) {
    use(words[i + 1]);
}

GLOBAL_PATTERN(global_reversed) {
    use(words[i ^ 31]);
}

GLOBAL_PATTERN(global_broadcast) {
    use(words[i / 32]);
}

GLOBAL_PATTERN(global_random) {
    use(words[hash(i) % 1024]);
}

GLOBAL_PATTERN(global_64_bits) {
    use(pairs[i]);
}

GLOBAL_PATTERN(global_128_bits) {
    use(quads[i]);
}

GLOBAL_PATTERN(global_128_bits_misaligned) {
    use(quads[i + 1]);
}

GLOBAL_PATTERN(global_structs) {
    use(triples[i]);
}

GLOBAL_PATTERN(global_partial_warp) {
    if (i % 32 < 11) {
        use(words[i]);
    }
}

GLOBAL_PATTERN(global_divergent_loop) {
#pragma unroll 1
    for (uint step = 0; step <= i % 32 / 8; step++) {
        use(words[step * INVOCATION_COUNT + i]);
    }
}

GLOBAL_PATTERN(global_store) {
    words[i] = i;
}

GLOBAL_PATTERN(global_store_stride_4) {
    words[4 * i] = i;
}

GLOBAL_PATTERN(global_atomic_stride_2) {
    atomicAdd(&words[2 * i], i);
}

SHARED_PATTERN(shared_consecutive) {
    use(shared_words[i]);
}

SHARED_PATTERN(shared_stride_2) {
    use(shared_words[2 * i]);
}

SHARED_PATTERN(shared_column) {
    use(shared_words[i % 32 * 32 + i / 32]);
}

SHARED_PATTERN(shared_padded_column) {
    use(shared_words[i % 32 * 33 + i / 32]);
}

SHARED_PATTERN(shared_broadcast) {
    use(shared_words[i / 32]);
}

SHARED_PATTERN(shared_random) {
    use(shared_words[hash(i) % 256]);
}

SHARED_PATTERN(shared_64_bits) {
    use(shared_pairs[i]);
}

SHARED_PATTERN(shared_64_bits_stride_2) {
    use(shared_pairs[2 * i]);
}

SHARED_PATTERN(shared_64_bits_paired) {
    use(shared_pairs[i / 2]);
}

SHARED_PATTERN(shared_128_bits) {
    use(shared_quads[i]);
}

SHARED_PATTERN(shared_128_bits_stride_2) {
    use(shared_quads[2 * i]);
}

SHARED_PATTERN(shared_128_bits_broadcast) {
    use(shared_quads[i / 32]);
}

SHARED_PATTERN(shared_128_bits_half_warp) {
    if (i % 32 < 16) {
        use(shared_quads[i]);
    }
}

SHARED_PATTERN(shared_store_stride_4) {
    shared_words[4 * i] = i;
}

SHARED_PATTERN(shared_store_128_bits) {
    shared_quads[i] = make_uint4(i, i, i, i);
}

SHARED_PATTERN(shared_atomic_increment) {
    atomicAdd(&shared_words[hash(i) % 256], 1);
}

SHARED_PATTERN(shared_atomic_add) {
    atomicAdd(&shared_words[hash(i) % 256], i);
}

int main() {
    void (*const kernels[])() = {
        global_coalesced,
        global_stride_2,
        global_stride_8,
        global_misaligned,
        global_reversed,
        global_broadcast,
        global_random,
        global_64_bits,
        global_128_bits,
        global_128_bits_misaligned,
        global_structs,
        global_partial_warp,
        global_divergent_loop,
        global_store,
        global_store_stride_4,
        global_atomic_stride_2,
        shared_consecutive,
        shared_stride_2,
        shared_column,
        shared_padded_column,
        shared_broadcast,
        shared_random,
        shared_64_bits,
        shared_64_bits_stride_2,
        shared_64_bits_paired,
        shared_128_bits,
        shared_128_bits_stride_2,
        shared_128_bits_broadcast,
        shared_128_bits_half_warp,
        shared_store_stride_4,
        shared_store_128_bits,
        shared_atomic_increment,
        shared_atomic_add,
    };
    for (const auto kernel : kernels) {
        kernel<<<INVOCATION_COUNT / WORKGROUP_SIZE, WORKGROUP_SIZE, SHARED_SIZE>>>();
        cudaDeviceSynchronize();
        const cudaError_t error = cudaGetLastError();
        if (error != cudaSuccess) {
            fprintf(stderr, "access_patterns: %s\n", cudaGetErrorString(error));
            return 1;
        }
    }
}
