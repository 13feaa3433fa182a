// Calls each function of workgroup.glsl in turn. Each call has its own values, so that a race on
// the shared memory of the previous call changes a result.
#version 460
#extension GL_GOOGLE_include_directive : require
layout(local_size_x = 128) in;
#include "workgroup.glsl"

layout(constant_id = 0) const uint OP = OP_ADD;

layout(binding = 0) readonly buffer Values { uint values[3 * 128]; };
layout(binding = 1) writeonly buffer Results {
    uint inclusive[128];
    uint exclusive[128];
    uint totals[3 * 128];
    uint last_two[128], none[128]; // the distance of subgroup_find_first() from the subgroup's end
    uint constants[12];
} results;

uint load_value(uint call) {
    return admit(OP, values[128 * call + index_in_workgroup()]);
}

void main() {
    uint i = index_in_workgroup();
    uint total;
    results.inclusive[i] = release(OP, workgroup_inclusive_scan(OP, load_value(0), total));
    results.totals[i] = release(OP, total);
    results.exclusive[i] = release(OP, workgroup_exclusive_scan(OP, load_value(1), total));
    results.totals[128 + i] = release(OP, total);
    results.totals[256 + i] = release(OP, workgroup_reduce(OP, load_value(2)));

    bool is_in_last_two = index_in_subgroup() + 2 >= SUBGROUP_SIZE;
    results.last_two[i] = SUBGROUP_SIZE - subgroup_find_first(is_in_last_two);
    results.none[i] = SUBGROUP_SIZE - subgroup_find_first(false);

    if (i == 0) {
        results.constants = uint[](OP_ADD, OP_MUL, OP_MIN, OP_MAX, OP_AND, OP_OR, OP_XOR, OP_MASK,
                                   TYPE_U32, TYPE_I32, TYPE_F32, TYPE_MASK);
    }
}
