// Reduce and scan across a subgroup. The build's macro selects the implementation: SUBGROUP_NATIVE
// (subgroup arithmetic, the default), SUBGROUP_ROTATE, SUBGROUP_SHUFFLE, or SUBGROUP_SHARED.
// Include this after declaring the workgroup size, a power of two in x alone. Every invocation of
// the subgroup must reach each call.
#ifndef SUBGROUP_GLSL
#define SUBGROUP_GLSL
#extension GL_EXT_control_flow_attributes : require
#include "operators.glsl"

#ifdef SUBGROUP_SHARED
#include "subgroup_shared.glsl"
#else
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#include "subgroup_size.glsl"

// Vulkan does not define how gl_LocalInvocationID maps to subgroups, so index by these two.
uint subgroup_index() {
    return gl_SubgroupID;
}

uint index_in_subgroup() {
    return gl_SubgroupInvocationID;
}

uint subgroup_read(uint value, uint source_index) {
    return subgroupShuffle(value, source_index);
}

// The index of the first invocation for which `condition` holds, or SUBGROUP_SIZE if there is none.
uint subgroup_find_first(bool condition) {
    uvec4 ballot = subgroupBallot(condition);
    return ballot == uvec4(0) ? SUBGROUP_SIZE : subgroupBallotFindLSB(ballot);
}

#ifdef SUBGROUP_ROTATE
#include "subgroup_rotate.glsl"
#else
#extension GL_KHR_shader_subgroup_shuffle_relative : require
// The result is undefined in the first `distance` invocations.
uint subgroup_read_before(uint value, uint distance) {
    return subgroupShuffleUp(value, distance);
}
#endif
#endif

// Hillis-Steele scan. After the step with distance d, each invocation has combined 2d values.
uint scan_by_doubling(uint op, uint value) {
    [[unroll]] for (uint distance = 1; distance < SUBGROUP_SIZE; distance *= 2) {
        uint earlier = subgroup_read_before(value, distance);
        value = index_in_subgroup() >= distance ? combine(op, earlier, value) : value;
    }
    return value;
}

#if defined(SUBGROUP_ROTATE) || defined(SUBGROUP_SHUFFLE) || defined(SUBGROUP_SHARED)
uint subgroup_inclusive_scan(uint op, uint value) {
    return scan_by_doubling(op, value);
}

uint subgroup_reduce(uint op, uint value) {
    return subgroup_read(scan_by_doubling(op, value), SUBGROUP_SIZE - 1);
}
#else
#extension GL_KHR_shader_subgroup_arithmetic : require

// GLSL has one function per operator: NAME followed by Add, Mul and so on.
#define RETURN_BUILT_IN(NAME, op, value)                                                           \
    float real = uintBitsToFloat(value);                                                           \
    switch (op & OP_MASK) {                                                                        \
    case OP_ADD: return is_float(op) ? floatBitsToUint(NAME##Add(real)) : NAME##Add(value);        \
    case OP_MUL: return is_float(op) ? floatBitsToUint(NAME##Mul(real)) : NAME##Mul(value);        \
    case OP_MIN: return is_signed(op) ? uint(NAME##Min(int(value))) : NAME##Min(value);            \
    case OP_MAX: return is_signed(op) ? uint(NAME##Max(int(value))) : NAME##Max(value);            \
    case OP_AND: return NAME##And(value);                                                          \
    case OP_OR: return NAME##Or(value);                                                            \
    default: return NAME##Xor(value);                                                              \
    }

layout(constant_id = 1001) const bool BUILT_IN_SCAN = true; // on NVIDIA, false is faster

uint subgroup_inclusive_scan(uint op, uint value) {
    if (!BUILT_IN_SCAN) {
        return scan_by_doubling(op, value);
    }
    RETURN_BUILT_IN(subgroupInclusive, op, value)
}

uint subgroup_reduce(uint op, uint value) {
    RETURN_BUILT_IN(subgroup, op, value)
}
#endif

// Returns this invocation's exclusive prefix. `total` receives the subgroup's reduction.
uint subgroup_exclusive_scan(uint op, uint value, out uint total) {
    uint inclusive = subgroup_inclusive_scan(op, value);
    total = subgroup_read(inclusive, SUBGROUP_SIZE - 1);
    uint prefix = subgroup_read_before(inclusive, 1);
    return index_in_subgroup() > 0 ? prefix : identity(op);
}

#endif
