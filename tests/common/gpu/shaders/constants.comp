// Reports its specialization constants, and the shape of its dispatch.
#version 460

layout(local_size_x = 2, local_size_x_id = 0, local_size_y = 3, local_size_y_id = 1) in;
layout(constant_id = 0) const uint WORKGROUP_SIZE = 2; // a second name for the width
layout(constant_id = 2) const bool FLAG = true;
layout(constant_id = 3) const int NUMBER = -4;
layout(constant_id = 7) const float REAL = 0.5;

layout(binding = 0) buffer Report {
    uvec3 workgroup_size, workgroups;
    uint width, invocations;
    bool flag;
    int number;
    float real;
} report;

void main() {
    if (atomicAdd(report.invocations, 1) == 0) {
        report.workgroup_size = gl_WorkGroupSize;
        report.workgroups = gl_NumWorkGroups;
        report.width = WORKGROUP_SIZE;
        report.flag = FLAG;
        report.number = NUMBER;
        report.real = REAL;
    }
}
