#pragma node name(array) index(0) record(Item) launch(grid) size(3)

void main(Item item, uint workgroup) {
    count_item(ARRAY, item, gl_LocalInvocationIndex == 0 ? 1 << 4 * workgroup : 0);
}
