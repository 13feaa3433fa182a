// Names that GLSL allows, and C++ does not.
#version 460

layout(binding = 0) buffer Block { uint virtual[]; };
layout(push_constant) uniform Push { uint friend, new; };

void main() {
    virtual[friend] = new;
}
