// Appends each cluster of a batch to the cut, or recurses into its children if it is too coarse.
#pragma node name(visit) record(Visit) launch(batch) size(128) recursion(255)
#pragma output name(visit) record(Visit) max(512)

shared uint selected_count, cut_offset;

// Returns whether the cluster belongs in the cut.
bool select_or_refine(Cluster cluster) {
    if (abs(cluster.x - camera.x) + abs(cluster.y - camera.y) >= cluster.error) {
        return true;
    }
    for (uint child = 0; child < cluster.children % 8; child++) {
        send_visit(Visit(cluster.children / 8 + child));
    }
    return false;
}

void main(uint count) {
    uint local_index = gl_LocalInvocationIndex;
    if (local_index == 0) {
        selected_count = 0;
    }
    barrier();
    bool is_selected =
        local_index < count && select_or_refine(clusters[batch_record(local_index).cluster]);

    // The batch allocates its range of the cut with one global atomic.
    uint index = is_selected ? atomicAdd(selected_count, 1) : 0;
    barrier();
    if (local_index == 0 && selected_count > 0) {
        cut_offset = atomicAdd(cut.count, selected_count);
    }
    barrier();
    if (is_selected) {
        cut.clusters[cut_offset + index] = batch_record(local_index).cluster;
    }
}
