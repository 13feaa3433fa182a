// Has no bounds check.
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Words { uint words[]; };

void main() {
    words[gl_GlobalInvocationID.x] = 7;
}
