// Never runs: it is here for its header. C pads a struct with a 64-bit member at the end.
#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 1) in;
layout(buffer_reference) buffer Word { uint word; };

struct Sum {
    double total;
    uint count;
};

layout(binding = 0) buffer State {
    Sum sum;
    uint after;
    Word words[2];
} state;

void main() {
    state.sum.total += state.words[1].word;
}
