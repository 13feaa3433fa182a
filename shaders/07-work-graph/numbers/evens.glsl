// A consumer with one workgroup per batch of records, which it reduces in shared memory.
#pragma node name(evens) record(Number) launch(batch) size(128)

shared uint batch_sum;

void main(uint count) {
    uint local_index = gl_LocalInvocationIndex;
    if (local_index == 0) {
        batch_sum = 0;
    }
    barrier();
    if (local_index < count) {
        atomicAdd(batch_sum, batch_record(local_index).value);
    }
    barrier();
    if (local_index == 0) {
        atomicAdd(totals.even_count, count);
        atomicAdd(totals.even_sum, batch_sum);
    }
}
