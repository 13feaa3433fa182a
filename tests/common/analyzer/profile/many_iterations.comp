// So many iterations that some have the same 16-bit tag.
#version 450
layout(local_size_x = 16) in;
layout(binding = 0) buffer Words { uint words[1024]; };

void main() {
    for (uint outer = 0; outer < 24; outer++) {
        for (uint middle = 0; middle < 24; middle++) {
            for (uint inner = 0; inner < 24; inner++) {
                uint word = words[gl_LocalInvocationIndex]; // expect global_requests=13824 global_sectors=27648
            }
        }
    }
}
