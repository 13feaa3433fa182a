// Races within a workgroup.
#version 460
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 64) in;
layout(constant_id = 0) const bool DEFECT = false;
layout(binding = 0) buffer Results { uint results[]; };

shared uint produced[4], consumed[4], overwritten, counter, same_value, tile[3][5];
shared uint within_subgroup, across_subgroups, neighbours[64];

void synchronize_unless_defective() {
    if (!DEFECT) {
        barrier();
    }
}

void main() {
    uint index = gl_LocalInvocationIndex, sum = 0;
    if (index == 0) {
        consumed[1] = counter = 0;
    }
    barrier();

    if (index == 0) {
        produced[2] = 1;
        sum += consumed[1];
        overwritten = 1;
        atomicAdd(counter, 1);
        tile[2][3] = 1;
    }
    synchronize_unless_defective();
    if (index == 63) {
        // expect: data race: invocation 63 of workgroup 0 reads produced[2], and invocation 0 of workgroup 0 writes produced[2] at line 25, with no barrier between them
        sum += produced[2];
        // expect: data race: invocation 63 of workgroup 0 writes consumed[1], and invocation 0 of workgroup 0 reads consumed[1] at line 26
        consumed[1] = 2;
        // expect: data race: invocation 63 of workgroup 0 writes overwritten, and invocation 0 of workgroup 0 writes overwritten at line 27
        overwritten = 2;
        // expect: data race: invocation 63 of workgroup 0 reads counter, and invocation 0 of workgroup 0 atomically modifies counter at line 28
        sum += counter;
        // expect: data race: invocation 63 of workgroup 0 reads tile[2][3], and invocation 0 of workgroup 0 writes tile[2][3] at line 29
        sum += tile[2][3];
    }
    barrier();

    // Neither atomics nor stores of one value race with each other.
    atomicAdd(counter, 1);
    same_value = 7;

    if (index == 0) {
        within_subgroup = across_subgroups = 1;
    }
    if (!DEFECT) {
        subgroupBarrier();
    }
    if (index == 1) {
        // expect: data race: invocation 1 of workgroup 0 reads within_subgroup, and invocation 0 of
        sum += within_subgroup;
    }
    subgroupBarrier();
    memoryBarrierShared();
    synchronize_unless_defective();
    if (index == 63) {
        // expect: data race: invocation 63 of workgroup 0 reads across_subgroups, and invocation 0 of
        sum += across_subgroups;
    }

    // Many invocations race at two instructions of one line, which gives one finding.
    neighbours[index] = index;
    synchronize_unless_defective();
    // expect: data race: invocation 1 of workgroup 0 reads neighbours[0], and invocation 0 of
    results[index] = sum + neighbours[index & ~1] + neighbours[index & ~3];
}
