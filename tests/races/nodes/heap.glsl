// Sums the inputs along every path from the root of a heap. A sum is correct only if its node was
// visited exactly once, and the writes that preceded its record were visible to it.
struct HeapNode {
    uint index, count, fan_out;
};

layout(binding = 0) readonly buffer Inputs { uint inputs[]; };
layout(binding = 1) coherent buffer Results { uint results[]; };

void add_path_sum(HeapNode node) {
    uint parent_sum = node.index > 0 ? results[(node.index - 1) / node.fan_out] : 0;
    atomicAdd(results[node.index], parent_sum + inputs[node.index]);
}
