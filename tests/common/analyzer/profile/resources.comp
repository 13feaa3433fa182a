// One warp accesses an image, and a buffer through its device address.
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 32) in;
layout(buffer_reference, buffer_reference_align = 4) buffer Words { uint at[]; };
layout(push_constant) uniform Push { Words words; };
layout(binding = 0, rgba8) uniform image2D image;

void main() {
    int i = int(gl_LocalInvocationIndex);
    uint word = words.at[i];                     // expect global_requests=1 global_sectors=4
    words.at[32 + 4 * i] = word;                 // expect global_requests=1 global_sectors=16
    vec4 texel = imageLoad(image, ivec2(i, 0));  // expect global_requests=1 global_sectors=4
    imageStore(image, ivec2(0, i), texel);       // expect global_requests=1 global_sectors=32
}
