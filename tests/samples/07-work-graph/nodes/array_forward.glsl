// A second producer for `left`, declared after it.
#pragma node name(array) index(2) record(Item) launch(invocation)
#pragma output name(left) record(Item) max(1)

void main(Item item) {
    send_left(item);
}
