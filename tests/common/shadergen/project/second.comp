#version 460

layout(constant_id = 1) const uint STEP = 1;
layout(binding = 0) buffer Values { uint values[]; };
layout(push_constant) uniform Push { uint count; };

void main() {
    values[count] -= STEP;
}
