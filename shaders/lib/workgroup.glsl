// Reduce and scan across a workgroup, in the order of index_in_workgroup(): first within subgroups,
// then across their totals in shared memory. Every invocation must reach each call (barriers).
#ifndef WORKGROUP_GLSL
#define WORKGROUP_GLSL
#include "subgroup.glsl"

const uint WORKGROUP_SIZE = gl_WorkGroupSize.x;
const uint SUBGROUP_COUNT = WORKGROUP_SIZE / SUBGROUP_SIZE;

shared uint subgroup_totals[SUBGROUP_COUNT];

uint index_in_workgroup() {
    return subgroup_index() * SUBGROUP_SIZE + index_in_subgroup();
}

// Returns this subgroup's exclusive prefix. `total` receives the workgroup's reduction.
// There are few subgroups, so every invocation scans their totals sequentially.
uint scan_subgroups(uint op, uint subgroup_total, out uint total) {
    if (index_in_subgroup() == 0) {
        subgroup_totals[subgroup_index()] = subgroup_total;
    }
    barrier();
    uint prefix = identity(op);
    total = identity(op);
    [[unroll]] for (uint i = 0; i < SUBGROUP_COUNT; i++) {
        prefix = i == subgroup_index() ? total : prefix;
        total = combine(op, total, subgroup_totals[i]);
    }
    barrier(); // the next call overwrites subgroup_totals
    return prefix;
}

uint workgroup_reduce(uint op, uint value) {
    uint total;
    scan_subgroups(op, subgroup_reduce(op, value), total);
    return total;
}

uint workgroup_exclusive_scan(uint op, uint value, out uint total) {
    uint subgroup_total;
    uint prefix_in_subgroup = subgroup_exclusive_scan(op, value, subgroup_total);
    return combine(op, scan_subgroups(op, subgroup_total, total), prefix_in_subgroup);
}

uint workgroup_inclusive_scan(uint op, uint value, out uint total) {
    return combine(op, workgroup_exclusive_scan(op, value, total), value);
}

// One iteration of an exclusive scan of more values than there are invocations. `carry` is the
// total of the earlier iterations, whose number must be the same in every invocation.
uint workgroup_scan_on(uint op, uint value, inout uint carry) {
    uint total;
    uint prefix = combine(op, carry, workgroup_exclusive_scan(op, value, total));
    carry = combine(op, carry, total);
    return prefix;
}

#endif
