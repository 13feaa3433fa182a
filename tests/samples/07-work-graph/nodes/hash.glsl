#pragma node name(hash) record(Task) launch(invocation)

// Has no bounds check, and relies on robust buffer access.
void main(Task task) {
    uint hash = task.index;
    for (uint i = 0; i < task.iteration_count; i++) {
        hash = hash * 1664525 + 1013904223;
    }
    hashes[task.index] = hash;
}
