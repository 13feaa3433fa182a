#pragma node name(fork) record(HeapNode) launch(batch) size(64) recursion(20)
#pragma output name(fork) record(HeapNode) max(256)
#pragma output name(leaf) record(HeapNode) max(256)

void main(uint count) {
    if (gl_LocalInvocationIndex >= count) {
        return;
    }
    HeapNode node = batch_record(gl_LocalInvocationIndex);
    add_path_sum(node);
    uint first = node.index * node.fan_out + 1;
    uint end = min(first + node.fan_out, node.count);
    for (node.index = first; node.index < end; node.index++) {
        if (node.index * node.fan_out + 1 < node.count) {
            send_fork(node);
        } else {
            send_leaf(node);
        }
    }
}
