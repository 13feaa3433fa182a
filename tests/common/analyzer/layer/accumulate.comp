// Has a data race exactly if its two descriptors overlap in part.
#version 460
layout(local_size_x = 128) in;
layout(set = SET, binding = 0) buffer Source { uint source[]; };
layout(set = SET, binding = 1) buffer Destination { uint destination[]; };

void main() {
    destination[gl_LocalInvocationIndex] += source[gl_LocalInvocationIndex];
}
