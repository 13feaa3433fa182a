// A consumer with one independent invocation per record.
#pragma node name(odds) record(Number) launch(invocation)

void main(Number number) {
    atomicAdd(totals.odd_count, 1);
    atomicAdd(totals.odd_sum, number.value);
}
