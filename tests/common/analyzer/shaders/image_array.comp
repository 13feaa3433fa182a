// Samples an image that a variable selects from an array of descriptors.
#version 460
layout(local_size_x = 32) in;
layout(binding = 0) uniform sampler2D planes[2];
layout(binding = 1, rgba8) uniform writeonly image2D result;

void main() {
    ivec2 position = ivec2(gl_GlobalInvocationID.xy);
    imageStore(result, position, texture(planes[gl_WorkGroupID.z], vec2(position)));
}
