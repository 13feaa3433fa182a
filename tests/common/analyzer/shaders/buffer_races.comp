// Races in buffers, through a binding and through a device address. It needs two workgroups.
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 64) in;
layout(constant_id = 0) const bool DEFECT = false;
layout(binding = 0) buffer Bound { uint exchanged[2], owners[2], total, results[]; };
layout(buffer_reference) buffer Pointer { uint slots[4]; };
layout(push_constant) uniform Push { Pointer pointer; };

void main() {
    uint index = gl_LocalInvocationIndex, workgroup = gl_WorkGroupID.x, sum = 0;
    if (index == 0) {
        exchanged[workgroup] = 1;
        pointer.slots[2 + workgroup] = 1;
    }
    if (!DEFECT) {
        barrier();
    }
    if (index == 63) {
        // expect: data race: invocation 63 of workgroup 0 reads exchanged[0], and invocation 0 of workgroup 0 writes exchanged[0] at line 13
        sum += exchanged[workgroup];
        // expect: data race: invocation 63 of workgroup 0 reads slots[2], and invocation 0 of workgroup 0 writes slots[2] at line 14
        sum += pointer.slots[2 + workgroup];
    }

    barrier(); // does not order two workgroups
    if (index == 5) {
        // expect: data race: invocation 5 of workgroup 1 writes owners[1], and invocation 5 of workgroup 0 writes owners[1], with no release and acquire between them
        owners[DEFECT ? 1 : workgroup] = workgroup;
        // expect: data race: invocation 5 of workgroup 1 writes slots[1], and invocation 5 of workgroup 0 writes slots[1]
        pointer.slots[DEFECT ? 1 : workgroup] = workgroup;
        if (DEFECT) {
            // expect: data race: invocation 5 of workgroup 1 reads total, and invocation 5 of workgroup 0 writes total
            total++;
        } else {
            atomicAdd(total, 1);
        }
    }
    results[gl_GlobalInvocationID.x] = sum;
}
