// The slides' example of barrier(), here so that it is compiled. Neighbours swap their values.
#version 460

layout(local_size_x = 64) in;
layout(binding = 0) buffer Values { uint values[64]; };

shared uint slots[64];

void main() {
    uint i = gl_LocalInvocationID.x;
    slots[i] = values[i];
    barrier(); // every invocation has written
    uint neighbour_value = slots[i ^ 1];
    barrier(); // every invocation has read
    slots[i] = neighbour_value;
    values[i] = slots[i];
}
