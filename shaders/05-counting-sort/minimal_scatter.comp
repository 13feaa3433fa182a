// The second dispatch of minimal.c: moves each key to the next free index of its bucket.
#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 128) in;

layout(buffer_reference) buffer Pointer { uint words[]; };

layout(push_constant) uniform Arguments {
    Pointer keys, sorted_keys;
    Pointer counts;         // per bucket: the number of keys
    Pointer written_counts; // per bucket: the number of keys moved so far
    uint key_count;
};

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= key_count) {
        return;
    }
    // A bucket starts after all smaller keys. With many buckets, a scan would compute this once.
    uint key = keys.words[index];
    uint bucket_start = 0;
    for (uint bucket = 0; bucket < key; bucket++) {
        bucket_start += counts.words[bucket];
    }
    sorted_keys.words[bucket_start + atomicAdd(written_counts.words[key], 1)] = key;
}
