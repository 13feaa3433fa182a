// Copies one word for each invocation. It does not use index.glsl, so it cannot be folded.
#version 460

layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer Source { uint source[]; };
layout(binding = 1) writeonly buffer Target { uint target[]; };

void main() {
    target[gl_GlobalInvocationID.x] = source[gl_GlobalInvocationID.x];
}
