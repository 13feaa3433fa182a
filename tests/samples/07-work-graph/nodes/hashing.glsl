// A graph with long jobs: `produce` sends one task per invocation, and `hash` loops on each.
struct Request {
    uint workgroups, task_count, iteration_count;
};

struct Task {
    uint index, iteration_count;
};

layout(binding = 0) writeonly buffer Hashes { uint hashes[]; };
