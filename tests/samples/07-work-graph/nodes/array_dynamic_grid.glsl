#pragma node name(array) index(1) record(Item) launch(grid) size(4) sized_by(workgroups)

void main(Item item, uint workgroup) {
    count_item(ARRAY, item, gl_LocalInvocationIndex == 0 ? 2 << 4 * workgroup : 0);
}
