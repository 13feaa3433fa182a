// Samples one position twice: with a combined image sampler, and with a separate image and sampler.
#version 460

layout(local_size_x = 1) in;
layout(binding = 0) uniform sampler2D combined;
layout(binding = 1) uniform texture2D image;
layout(binding = 2) uniform sampler separate_sampler;
layout(binding = 3) writeonly buffer Reds { float reds[2]; };
layout(push_constant) uniform Push { vec2 position; };

void main() {
    reds[0] = textureLod(combined, position, 0).r;
    reds[1] = textureLod(sampler2D(image, separate_sampler), position, 0).r;
}
