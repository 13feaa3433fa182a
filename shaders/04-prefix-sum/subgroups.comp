// A scan by reduce-then-scan, in the same dispatches as shared_memory.comp.
// The idea: the invocations of a subgroup run together and can read each other's registers, so they
// scan with no barrier. Only one total per subgroup goes through shared memory.
// The limit: with one value per invocation, too few loads are in flight to keep memory busy.
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_GOOGLE_include_directive : require
#include "index.glsl"
#include "operators.glsl"

const uint TILE_SIZE = 128; // a tile is the part of the array that one workgroup scans
layout(local_size_x = TILE_SIZE) in;
layout(constant_id = 0) const uint OP = OP_ADD;

layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) writeonly buffer Results { uint results[]; };
layout(binding = 2) readonly buffer ScannedTotals { uint scanned_totals[]; };
layout(push_constant) uniform Push {
    uint count;
    uint tile_count;
    uint shift;  // 1 makes the scan exclusive: an inclusive scan of the values moved right by one
    bool reduce; // write only each tile's total
};

shared uint subgroup_totals[TILE_SIZE]; // enough for subgroups of any size

uint load_value(uint index) {
    return index >= shift && index < count ? admit(OP, values[index - shift]) : identity(OP);
}

void main() {
    uint tile = workgroup_index();
    if (tile >= tile_count) {
        return;
    }
    // Count the subgroup's invocations, because a driver may run fewer than gl_SubgroupSize. Index
    // by subgroup, because Vulkan does not say which gl_LocalInvocationIDs form one.
    uint subgroup_size = subgroupAdd(1u);
    uint index_in_tile = gl_SubgroupID * subgroup_size + gl_SubgroupInvocationID;
    uint index = tile * TILE_SIZE + index_in_tile;
    uint sum = load_value(index);

    if (OP == OP_ADD) {
        sum = subgroupInclusiveAdd(sum); // the loop below, as one built-in
    } else {
        for (uint distance = 1; distance < subgroup_size; distance *= 2) {
            uint earlier = subgroupShuffleUp(sum, distance); // `sum` of an earlier invocation
            if (gl_SubgroupInvocationID >= distance) {
                sum = combine(OP, earlier, sum);
            }
        }
    }

    if (gl_SubgroupInvocationID == subgroup_size - 1) {
        subgroup_totals[gl_SubgroupID] = sum;
    }
    barrier(); // every subgroup has stored its total before any loads one
    for (uint subgroup = gl_SubgroupID; subgroup > 0; subgroup--) {
        sum = combine(OP, subgroup_totals[subgroup - 1], sum);
    }

    if (reduce && index_in_tile == TILE_SIZE - 1) {
        results[tile] = release(OP, sum);
    } else if (!reduce && index < count) {
        uint tile_prefix = tile > 0 ? admit(OP, scanned_totals[tile - 1]) : identity(OP);
        results[index] = release(OP, combine(OP, tile_prefix, sum));
    }
}
