// Release and acquire in the Vulkan memory model. Workgroup k produces message k, and workgroup
// MESSAGE_COUNT + k consumes it, so that no message's fences affect another.
#version 460
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
layout(local_size_x = 64) in;
layout(constant_id = 0) const bool DEFECT = false;
const uint MESSAGE_COUNT = 5;
layout(binding = 0) coherent buffer Messages { uint data[MESSAGE_COUNT], flags[MESSAGE_COUNT], results[]; };

#define RELAXED gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsRelaxed
#define RELEASE gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease
#define ACQUIRE gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire
#define BUFFER_BARRIER gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease

const uint RELAXED_FLAG = 0, NO_RELEASE = 1, NO_ACQUIRE = 2, LATE_WRITE = 3, OTHER_READER = 4;

void produce_message(uint message) {
    bool is_late = DEFECT && message == LATE_WRITE;
    if (!is_late) {
        data[message] = 1;
    }
    if (message == RELAXED_FLAG && !DEFECT) {
        atomicStore(flags[message], 1u, RELEASE);
        return;
    }
    if (!DEFECT || message > NO_RELEASE) {
        memoryBarrier(RELEASE);
    }
    if (is_late) {
        data[message] = 1;
    }
    atomicAdd(flags[message], 1u, RELAXED);
}

bool acquire_message(uint message) {
    if (message == RELAXED_FLAG) {
        return (DEFECT ? atomicLoad(flags[message], RELAXED) : atomicLoad(flags[message], ACQUIRE)) == 1;
    }
    bool is_ready = atomicOr(flags[message], 0u, RELAXED) == 1;
    if (!DEFECT || message != NO_ACQUIRE) {
        memoryBarrier(ACQUIRE);
    }
    return is_ready;
}

void main() {
    uint index = gl_LocalInvocationIndex, message = gl_WorkGroupID.x % MESSAGE_COUNT;
    if (gl_WorkGroupID.x < MESSAGE_COUNT) {
        if (index == 0) {
            produce_message(message);
        }
        return;
    }
    if (index == 0 && acquire_message(message)) {
        if (message == RELAXED_FLAG) {
            // expect: data race: invocation 0 of workgroup 5 reads data[0], and invocation 0 of workgroup 0 writes data[0] at line 21, with no release and acquire between them
            results[message] = data[message];
        } else if (message == NO_RELEASE) {
            // expect: data race: invocation 0 of workgroup 6 reads data[1]
            results[message] = data[message];
        } else if (message == NO_ACQUIRE) {
            // expect: data race: invocation 0 of workgroup 7 reads data[2]
            results[message] = data[message];
        } else if (message == LATE_WRITE) {
            // expect: data race: invocation 0 of workgroup 8 reads data[3]
            results[message] = data[message];
        }
    }
    if (!DEFECT) {
        controlBarrier(BUFFER_BARRIER); // extends invocation 0's acquire to the workgroup
    }
    if (index == 63 && message == OTHER_READER) {
        // expect: data race: invocation 63 of workgroup 9 reads data[4]
        results[message] = data[message];
    }
}
