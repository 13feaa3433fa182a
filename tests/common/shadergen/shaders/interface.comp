// Never runs: it is reflected, once for each version of SPIR-V.
#version 450

layout(local_size_x = 32, local_size_x_id = 5, local_size_y = 2) in;
layout(constant_id = 9) const float GAIN = 2;

layout(binding = 0) buffer Inputs {
    readonly uint count;
    readonly float values[];
} inputs;
layout(binding = 1) buffer Mixed {
    readonly float offset;
    float total;
};
layout(binding = 2) writeonly buffer Results { float results[]; };
layout(binding = 2) readonly buffer Results4 { vec4 results4[]; };
layout(binding = 3) uniform Settings { vec3 tint; } settings;
layout(binding = 6, r32f) writeonly uniform image2D image;
layout(binding = 7) buffer Unused { uint unused[]; };
layout(push_constant) uniform Push { layout(offset = 8) uint index; };

void main() {
    total = GAIN * inputs.values[inputs.count] + offset;
    results[index] = results4[1].x;
    imageStore(image, ivec2(0), vec4(settings.tint, 1));
}
