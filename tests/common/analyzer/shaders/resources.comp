// Images, and one buffer under several names. run_resources.c binds them.
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer First { uint first[]; };
layout(binding = 1) buffer Second { uint second[]; };
layout(binding = 2, r32ui) uniform uimage2D image; // 5 x 3
layout(binding = 3) uniform usampler2D sampled_image;
layout(buffer_reference) buffer Pointer { uint third[]; };
layout(push_constant) uniform Push { Pointer pointer; int excess; };

void main() {
    if (gl_LocalInvocationIndex == 0) {
        first[1] = first[2] = 1;
    }
    if (gl_LocalInvocationIndex == 63) {
        // expect: data race: invocation 63 of workgroup 0 reads second[1], and invocation 0 of workgroup 0 writes first[1] at line 14
        uint sum = second[1];
        // expect: data race: invocation 63 of workgroup 0 reads third[2], and invocation 0 of workgroup 0 writes first[2] at line 14
        sum += pointer.third[2];
        // expect: out of bounds: invocation 63 of workgroup 0 reads image at coordinate 5, and the image's size on that axis is 5
        sum += imageLoad(image, ivec2(4 + excess, 0)).r;
        // expect: out of bounds: invocation 63 of workgroup 0 reads sampled_image at coordinate -1
        sum += texelFetch(sampled_image, ivec2(0, -excess), 0).r;
        // expect: out of bounds: invocation 63 of workgroup 0 writes image at coordinate 3, and the image's size on that axis is 3
        imageStore(image, ivec2(0, 2 + excess), uvec4(sum));
        // expect: out of bounds: invocation 63 of workgroup 0 atomically modifies image at coordinate 5
        imageAtomicAdd(image, ivec2(4 + excess, 1), 1);
    }
}
