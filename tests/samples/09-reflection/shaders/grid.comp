// Has no bounds check, and views one buffer as two types.
#version 460

layout(local_size_x = 2) in;
layout(binding = 3) buffer Words { uint words[]; };
layout(binding = 3) buffer Pairs { uvec2 pairs[]; };

void main() {
    const uvec3 id = gl_GlobalInvocationID;
    words[(id.z * 2 + id.y) * 2 + id.x] += 100 * id.z + 10 * id.y + id.x + pairs.length() * 1000;
}
