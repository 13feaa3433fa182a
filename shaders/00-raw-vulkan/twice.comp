// Doubles every number in a buffer.
// The idea: write the body of the loop, and the GPU runs one invocation of it per element.
// The limit: memory bandwidth, as for most shaders. Each multiplication costs a load and a store.
#version 460

layout(local_size_x = 64) in; // invocations start in workgroups of this many

layout(binding = 0) buffer Values { uint values[]; };
layout(push_constant) uniform Push { uint count; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < count) { // the last workgroup extends past the end
        values[i] *= 2;
    }
}
