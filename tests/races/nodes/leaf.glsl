#pragma node name(leaf) record(HeapNode) launch(invocation)

void main(HeapNode node) {
    add_path_sum(node);
}
