#pragma node name(right) record(Item) launch(batch) size(7)

void main(uint count) {
    if (gl_LocalInvocationIndex == gl_WorkGroupSize.x - 1) {
        for (uint i = 0; i < count; i++) {
            count_item(RIGHT, batch_record(i), count <= 7 ? 1 : 1 << 29);
        }
    }
}
