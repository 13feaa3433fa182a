// The `readback` and `indirect` schedulers: a dispatch runs one node at one recursion depth.
// The idea: a producer that appends records to a level also raises the level's workgroup count, so
// the GPU sizes the next dispatch without the host and without an extra dispatch.
// The limit: each level waits for the last workgroup of the previous level, and then for a barrier.
layout(constant_id = 104) const uint NODE = 0; // specialization eliminates the other nodes' code

void allocate_output_range(uint node, uint next_level, uint next_first_slot) {
    OutputRange range = take_output_counts(node);
    if (range.slot_count > 0) {
        uint level = node == NODE ? next_level : node;
        uint first_slot = node == NODE ? next_first_slot : graph_state.levels[node].first_slot;
        allocate_slots(node, level, first_slot, range);
        uint batch_size = get_node_info(node).batch_size;
        uint job_count =
            (range.first_slot + range.slot_count - first_slot + batch_size - 1) / batch_size;
        atomicMax(graph_state.levels[level].workgroups.x, min(job_count, 65535));
    }
    graph_output_ranges[node] = range;
}

void main() {
    uint local_index = gl_LocalInvocationIndex;
    uint depth = graph_push.dispatch_index;
    uint level = depth * NODE_COUNT + NODE;
    uint first_slot = graph_state.levels[level].first_slot;
    uint end_slot =
        min(first_slot + graph_state.levels[level].slot_count, graph_state.levels[NODE].end_slot);
    if (gl_GlobalInvocationID.x == 0) {
        graph_state.levels[level + NODE_COUNT].first_slot = end_slot;
    }
    if (local_index < NODE_COUNT) {
        reset_output_counts(local_index);
    }

    // One job per workgroup, unless the level has more than 65,535 jobs.
    uint batch_size = get_node_info(NODE).batch_size;
    for (uint slot = first_slot + gl_WorkGroupID.x * batch_size; slot < end_slot;
         slot += gl_NumWorkGroups.x * batch_size) {
        uint slot_count = min(batch_size, end_slot - slot);
        load_input_records(slot, slot_count);
        barrier();
        graph_job_tag = make_tag(NODE, depth, get_tag_workgroup(graph_input_records[0].tag));
        run_node(NODE, slot_count);
        barrier();
        if (get_node_info(NODE).target_mask != 0) {
            if (local_index < NODE_COUNT) {
                allocate_output_range(local_index, level + NODE_COUNT, end_slot);
            }
            barrier();
            store_output_records(NODE);
        }
    }
}
