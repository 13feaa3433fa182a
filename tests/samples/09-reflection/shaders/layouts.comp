// Copies padded members into a plain array, so that a number at the wrong offset is detected.
#version 460

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const float GAIN = 1;
layout(constant_id = 2) const bool NEGATE = false;

struct Item {
    vec3 position;
    int charge;
    uint label;
};

layout(binding = 0) uniform Settings {
    float weights[2];
    mat3 rotation;
    float bias;
} settings;
layout(binding = 1) buffer Items {
    uint visit_count;
    Item items[];
};
layout(binding = 2) writeonly buffer Sums { float sums[]; };
layout(push_constant) uniform Push {
    uint count;
    float bias;
} push;

void main() {
    const uint i = gl_GlobalInvocationID.x;
    if (i < push.count) {
        const vec3 rotated = settings.rotation * items[i].position;
        const float sum = GAIN * (settings.weights[0] * rotated.x + settings.weights[1] * rotated.z);
        sums[i] = (NEGATE ? -sum : sum) + settings.bias + push.bias;
        items[i].charge--;
        items[i].label++;
        atomicAdd(visit_count, 1);
    }
}
