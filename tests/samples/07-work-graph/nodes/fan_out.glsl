#pragma node name(fan_out) record(Range) launch(grid) size(64) sized_by(workgroups)
#pragma output name(left) record(Item) max(50)
#pragma output name(right) record(Item) max(50)
#pragma output name(array) record(Item) max(50)

// Each workgroup sends 50 items.
void main(Range range, uint workgroup) {
    uint id = workgroup * 50 + gl_LocalInvocationIndex;
    if (gl_LocalInvocationIndex < 50 && id < range.count) {
        send_left(make_item(id));
        if (id % 2 == 1) {
            send_right(make_item(id));
        }
        send_array(id % 3, make_item(id));
    }
}
