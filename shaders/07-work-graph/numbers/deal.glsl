// The producer. Its input record sets the number of workgroups. Both outputs have the record type
// Number, and only their node names distinguish them.
#pragma node name(deal) record(Range) launch(grid) size(65536) sized_by(workgroups)
#pragma output name(evens) record(Number) max(128)
#pragma output name(odds) record(Number) max(128)

void main(Range range, uint workgroup) {
    uint i = workgroup * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
    if (i >= range.count) {
        return;
    }
    if (values[i] % 2 == 0) {
        send_evens(Number(values[i]));
    } else {
        send_odds(Number(values[i]));
    }
}
