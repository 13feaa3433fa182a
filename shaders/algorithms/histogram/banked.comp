// Adds the histogram of `size` bytes to 256 counts.
// The idea: replicate each bin in every bank of shared memory. Adjacent invocations use different
// copies, so their atomics have no bank conflicts, whatever the data.
// The limit: memory bandwidth.
#version 460
#extension GL_EXT_control_flow_attributes : require

layout(local_size_x = 128, local_size_x_id = 0) in;
layout(constant_id = 1) const uint COPIES = 16; // of each bin; 32 if they fit in shared memory

// Two views of one buffer: 4 bytes per element, and 16.
layout(binding = 0) readonly buffer Data { uint data[]; };
layout(binding = 0) readonly buffer DataVectors { uvec4 data_vectors[]; };
layout(binding = 1) buffer Counts { uint counts[256]; };
layout(push_constant) uniform Push { uint size; };

const uint BIN_COUNT = 256;
const uint LOADS = 4; // independent loads per iteration, to hide memory latency

shared uint bins[BIN_COUNT * COPIES];

void clear_bins() {
    for (uint i = gl_LocalInvocationID.x; i < BIN_COUNT * COPIES; i += gl_WorkGroupSize.x) {
        bins[i] = 0;
    }
}

void count_byte(uint word, uint byte_index) {
    uint value = bitfieldExtract(word, int(8 * byte_index), 8);
    atomicAdd(bins[value * COPIES + gl_LocalInvocationID.x % COPIES], 1);
}

void count_vector(uvec4 vector) {
    [[unroll]] for (uint i = 0; i < 16; i++) {
        count_byte(vector[i / 4], i % 4);
    }
}

// A grid-stride loop over the vectors.
void count_data() {
    uint vector_count = size / 16;
    uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
    uint i = gl_GlobalInvocationID.x;
    for (; i + (LOADS - 1) * stride < vector_count; i += LOADS * stride) {
        uvec4 vectors[LOADS];
        [[unroll]] for (uint load = 0; load < LOADS; load++) {
            vectors[load] = data_vectors[i + load * stride];
        }
        [[unroll]] for (uint load = 0; load < LOADS; load++) {
            count_vector(vectors[load]);
        }
    }
    // The remainder: fewer than LOADS vectors per invocation, then fewer than 16 bytes in total.
    for (; i < vector_count; i += stride) {
        count_vector(data_vectors[i]);
    }
    if (gl_GlobalInvocationID.x < size % 16) {
        uint byte_index = 16 * vector_count + gl_GlobalInvocationID.x;
        count_byte(data[byte_index / 4], byte_index % 4);
    }
}

void add_bins_to_counts() {
    for (uint bin = gl_LocalInvocationID.x; bin < BIN_COUNT; bin += gl_WorkGroupSize.x) {
        uint sum = 0;
        [[unroll]] for (uint copy = 0; copy < COPIES; copy++) {
            sum += bins[bin * COPIES + (bin + copy) % COPIES]; // each bin starts in another bank
        }
        atomicAdd(counts[bin], sum);
    }
}

void main() {
    clear_bins();
    barrier();
    count_data();
    barrier();
    add_bins_to_counts();
}
