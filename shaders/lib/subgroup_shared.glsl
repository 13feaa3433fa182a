// The part of subgroup.glsl that SUBGROUP_SHARED replaces, for devices without subgroup operations:
// the whole workgroup emulates one subgroup, and exchanges values through shared memory.
const uint SUBGROUP_SIZE = gl_WorkGroupSize.x;

shared uint subgroup_values[SUBGROUP_SIZE];

uint subgroup_index() {
    return 0;
}

uint index_in_subgroup() {
    return gl_LocalInvocationID.x;
}

uint subgroup_read(uint value, uint source_index) {
    subgroup_values[index_in_subgroup()] = value;
    barrier();
    value = subgroup_values[source_index];
    barrier(); // the next call overwrites subgroup_values
    return value;
}

uint subgroup_find_first(bool condition) {
    subgroup_values[index_in_subgroup()] = SUBGROUP_SIZE;
    barrier();
    if (condition) {
        atomicMin(subgroup_values[0], index_in_subgroup());
    }
    barrier();
    uint first = subgroup_values[0];
    barrier();
    return first;
}

uint subgroup_read_before(uint value, uint distance) {
    return subgroup_read(value, (index_in_subgroup() - distance) % SUBGROUP_SIZE);
}
