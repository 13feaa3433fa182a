// Prints a line for each invocation.
#version 460
#extension GL_EXT_debug_printf : require

layout(local_size_x = 1) in;

layout(binding = 0) buffer Values { float values[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    debugPrintfEXT("value %u | is %.1f", i, values[i]);
    values[i] += 1;
}
