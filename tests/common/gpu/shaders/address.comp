// Copies one word, plus one, between buffers that are passed by device address.
#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 1) in;
layout(buffer_reference) readonly buffer Source { uint word; };
layout(buffer_reference) writeonly buffer Target { uint word; };
layout(push_constant) uniform Push {
    Source source;
    Target target;
};

void main() {
    target.word = source.word + 1;
}
