// Flips an image from left to right.
#version 460

layout(local_size_x = 1) in;
layout(binding = 0, rgba8) readonly uniform image2D source;
layout(binding = 1, rgba8) writeonly uniform image2D target;

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    imageStore(target, texel, imageLoad(source, ivec2(imageSize(source).x - 1 - texel.x, texel.y)));
}
