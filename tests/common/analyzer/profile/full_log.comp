// One workgroup makes 8 million accesses, which exceed the log.
#version 450
layout(local_size_x = 128) in;
layout(binding = 0) buffer Words { uint words[128]; };

void main() {
    for (uint i = 0; i < 32000; i++) {
        words[gl_LocalInvocationIndex] += 1;
    }
}
