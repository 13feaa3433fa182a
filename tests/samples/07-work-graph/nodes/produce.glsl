#pragma node name(produce) record(Request) launch(grid) size(100000) sized_by(workgroups)
#pragma output name(hash) record(Task) max(128)

// The last workgroups have the tasks, so a large grid must run to its end.
void main(Request request, uint workgroup) {
    uint index = (request.workgroups - 1 - workgroup) * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
    if (index < request.task_count) {
        send_hash(Task(index, request.iteration_count));
    }
}
