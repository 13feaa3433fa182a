// Reads of shared memory that nothing has written. It needs two workgroups.
#version 460
layout(local_size_x = 64) in;
layout(constant_id = 0) const bool DEFECT = false;
layout(binding = 0) buffer Results { uint results[]; };

shared uint values[64], counter, first_workgroup_only, exchanged, cleared;

void main() {
    uint index = gl_LocalInvocationIndex;
    if (!DEFECT || index != 40) {
        values[index] = index;
    }
    if (!DEFECT) {
        counter = 0;
    }
    if (!DEFECT || gl_WorkGroupID.x == 0) {
        first_workgroup_only = 1;
    }
    atomicExchange(exchanged, 1); // these two do not depend on the old value
    atomicAnd(cleared, 0);
    barrier();
    uint sum = exchanged + cleared;
    // expect: uninitialized read: invocation 23 of workgroup 0 reads values[40], which no invocation has written yet
    sum += values[63 - index];
    // expect: uninitialized read: invocation 0 of workgroup 0 atomically modifies counter
    sum += atomicAdd(counter, 1);
    // expect: uninitialized read: invocation 0 of workgroup 1 reads first_workgroup_only
    results[gl_GlobalInvocationID.x] = sum + first_workgroup_only;
}
