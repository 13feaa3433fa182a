// Increments the value of a list's second node, which is reachable only through a stored pointer.
#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 1) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference) buffer Node {
    Node next;
    uint value;
};
layout(push_constant) uniform Push { Node head; };

void main() {
    head.next.value++;
}
