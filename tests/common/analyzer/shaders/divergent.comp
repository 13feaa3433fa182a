// Each of four workgroups branches in its own way: uniformly, or with DEFECT at invocation 32.
#version 460
layout(local_size_x = 64) in;
layout(constant_id = 0) const bool DEFECT = false;
layout(binding = 0) buffer Results { uint results[]; };

void synchronize_workgroup() {
    // expect: divergent barrier: invocation 0 of workgroup 3 waits at the barrier, and invocation 32 reaches it through another call
    barrier();
}

void main() {
    bool is_upper_half = DEFECT && gl_LocalInvocationIndex >= 32;
    results[gl_GlobalInvocationID.x] = 1;
    if (gl_WorkGroupID.x == 0) {
        if (is_upper_half) {
            return;
        }
        // expect: divergent barrier: invocation 0 of workgroup 0 waits at the barrier, and invocation 32 returns without reaching it
        barrier();
    } else if (gl_WorkGroupID.x == 1) {
        if (!is_upper_half) {
            // expect: divergent barrier: invocation 0 of workgroup 1 waits at the barrier, and invocation 32 waits at another at line 26
            barrier();
        } else {
            barrier();
        }
    } else if (gl_WorkGroupID.x == 2) {
        for (uint i = 0; i < (is_upper_half ? 3 : 2); i++) {
            // expect: divergent barrier: invocation 32 of workgroup 2 waits at the barrier, and invocation 0 returns
            barrier();
        }
    } else if (!is_upper_half) {
        synchronize_workgroup();
    } else {
        synchronize_workgroup();
    }
}
