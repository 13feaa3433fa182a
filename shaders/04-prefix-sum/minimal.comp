// One step of a prefix sum, for minimal.c.
// The idea: add to each value the one `distance` before it. The host doubles `distance` at every
// step, so each sum covers twice as many values as in the step before.
#version 460

layout(local_size_x = 128) in;

layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) writeonly buffer Results { uint results[]; };
layout(push_constant) uniform Push {
    uint count;
    uint distance;
};

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < count) {
        results[i] = i >= distance ? values[i - distance] + values[i] : values[i];
    }
}
