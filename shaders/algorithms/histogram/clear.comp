// Zeroes the 256 counts. On some GPUs this small dispatch takes half as long as vkCmdFillBuffer.
#version 460

layout(local_size_x = 128) in;
layout(binding = 1) writeonly buffer Counts { uint counts[256]; };

void main() {
    counts[gl_GlobalInvocationID.x] = 0;
}
