#version 460
layout(local_size_x = 128) in;
layout(constant_id = 1) const float FACTOR = 2;
layout(binding = 0) buffer Values { float values[]; };
layout(push_constant) uniform Push { uint count; };

void main() {
    if (gl_GlobalInvocationID.x < count) {
        values[gl_GlobalInvocationID.x] *= FACTOR;
    }
}
