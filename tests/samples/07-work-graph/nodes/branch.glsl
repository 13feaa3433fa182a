// Traverses a binary heap to the maximum recursion depth. An item's counter is its parent's plus
// one, so it is correct only if the parent's write is visible to the consumer.
#pragma node name(branch) record(Item) launch(batch) size(60) recursion(12)
#pragma output name(branch) record(Item) max(120)

void main(uint count) {
    if (gl_LocalInvocationIndex < count) {
        Item item = batch_record(gl_LocalInvocationIndex);
        counters[item.id] += counters[item.id / 2] + 1;
        if (recursion_left() > 0) {
            send_branch(make_item(2 * item.id));
            send_branch(make_item(2 * item.id + 1));
        }
    }
}
