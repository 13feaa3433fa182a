#pragma node name(left) record(Item) launch(invocation)

void main(Item item) {
    count_item(LEFT, item, 1);
}
