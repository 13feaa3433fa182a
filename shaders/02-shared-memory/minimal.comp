// Counts how often each character occurs, for minimal.c.
// The idea: one invocation per character. atomicAdd() is a `+= 1` that no other invocation can
// interrupt between its load and its store.
#version 460

layout(local_size_x = 128) in;

layout(binding = 0) readonly buffer Characters { uint characters[]; };
layout(binding = 1) buffer Counts { uint counts[256]; };
layout(push_constant) uniform Push { uint character_count; };

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < character_count) {
        atomicAdd(counts[characters[index]], 1);
    }
}
