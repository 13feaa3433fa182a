// A scan by reduce-then-scan. One dispatch writes each tile's total, the host has those totals
// scanned, and a second dispatch scans each tile, starting from the total of the tiles before it.
// The idea: a workgroup does all the doubling steps of its tile in shared memory.
// The limit: two barriers per step.
#version 460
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

shared uint sums[TILE_SIZE];

uint load_value(uint index) {
    return index >= shift && index < count ? admit(OP, values[index - shift]) : identity(OP);
}

void main() {
    uint tile = workgroup_index();
    if (tile >= tile_count) {
        return;
    }
    uint index_in_tile = gl_LocalInvocationID.x;
    uint index = tile * TILE_SIZE + index_in_tile;
    uint sum = load_value(index);

    for (uint distance = 1; distance < TILE_SIZE; distance *= 2) {
        sums[index_in_tile] = sum;
        barrier(); // every invocation has stored before any loads
        if (index_in_tile >= distance) {
            sum = combine(OP, sums[index_in_tile - distance], sum);
        }
        barrier(); // every invocation has loaded before any stores again
    }

    if (reduce && index_in_tile == TILE_SIZE - 1) {
        results[tile] = release(OP, sum);
    } else if (!reduce && index < count) {
        uint tile_prefix = tile > 0 ? admit(OP, scanned_totals[tile - 1]) : identity(OP);
        results[index] = release(OP, combine(OP, tile_prefix, sum));
    }
}
