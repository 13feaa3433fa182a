// The example in docs/troubleshooting.md.
#version 460
#extension GL_EXT_debug_printf : require

layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Values { uint values[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < 4) {
        debugPrintfEXT("value %u is %u", i, values[i]);
    }
}
