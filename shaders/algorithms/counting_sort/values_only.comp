// A stable scatter of the values alone.
// The idea: fill_keys.comp generates the keys, which halves the scattered writes.
// The limit: a run ends inside a 32-byte sector, which memory must read before a partial write.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "counting.glsl"
#include "stage_values.glsl"

void main() {
    uint tile = workgroup_index();
    if (tile >= get_tile_count()) {
        return;
    }
    stage_values(tile);
    for (uint rank = index_in_workgroup(); rank < get_key_count(tile); rank += WORKGROUP_SIZE) {
        sorted_values.words[get_output_index(rank)] = staging[rank];
    }
}
