// The minimal work that makes each dispatch depend on the one before.
#version 460

layout(local_size_x = 1) in;

layout(binding = 0) buffer Total { uint total; };
layout(push_constant) uniform Push { uint step; };

void main() {
    total += step;
}
