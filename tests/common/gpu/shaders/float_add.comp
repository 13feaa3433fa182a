// Needs a feature that the helper does not enable.
#version 460
#extension GL_EXT_shader_atomic_float : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Total { float total; };

void main() {
    atomicAdd(total, 0.25);
}
