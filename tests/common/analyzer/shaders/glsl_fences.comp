// The last of three workgroups to finish reads the others' results, with the fences of GLSL 4.50.
#version 460
layout(local_size_x = 64) in;
layout(constant_id = 0) const bool DEFECT = false;
layout(binding = 0) coherent buffer State { uint partial_sums[3], finished_count, total; };

shared bool is_last;

void main() {
    uint index = gl_LocalInvocationIndex;
    if (index == 9) {
        partial_sums[gl_WorkGroupID.x] = 1;
    }
    if (!DEFECT) {
        memoryBarrierBuffer();
    }
    groupMemoryBarrier();  // does not reach other workgroups
    memoryBarrierShared(); // does not order buffers
    barrier();
    if (index == 0) {
        is_last = atomicAdd(finished_count, 1) == 2;
    }
    barrier();
    if (is_last && index < 3) {
        // expect: data race: invocation 0 of workgroup 2 reads partial_sums[0], and invocation 9 of workgroup 0 writes partial_sums[0] at line 12
        atomicAdd(total, partial_sums[index]);
    }
}
