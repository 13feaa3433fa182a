// A pass's second dispatch, with one workgroup per digit: the output index of each chunk's keys
// with that digit. They follow all smaller digits, in chunk order. See lib/sort_table.glsl.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "counting.glsl"
#include "sort_table.glsl"

uint count_smaller_keys(uint digit) {
    uint key_count = 0;
    for (uint chunk = index_in_workgroup(); chunk < get_chunk_count(); chunk += WORKGROUP_SIZE) {
        key_count += chunk_table.words[get_chunk_entry(chunk, digit) + 1];
    }
    return workgroup_reduce(OP_ADD, key_count);
}

void main() {
    uint digit = workgroup_index();
    if (digit >= DIGITS) {
        return;
    }
    uint carry = count_smaller_keys(digit);
    for (uint first = 0; first < get_chunk_count(); first += WORKGROUP_SIZE) {
        uint chunk = first + index_in_workgroup();
        bool is_chunk = chunk < get_chunk_count();
        uint key_count = is_chunk ? chunk_table.words[get_chunk_entry(chunk, digit)] : 0;
        uint start = workgroup_scan_on(OP_ADD, key_count, carry);
        if (is_chunk) {
            chunk_table.words[get_chunk_entry(chunk, digit)] = start;
        }
    }
}
