// Finds the bounding box of the live cells of a packed grid. Each invocation scans one span in each
// of `rows_per_invocation` rows.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "index.glsl"

layout(local_size_x = 128) in;
layout(binding = 0) readonly buffer Grid { uvec4 grid[]; };
layout(binding = 1) buffer Box { uint left, top, right, bottom; } box; // the last two are exclusive
layout(push_constant) uniform Push { uint width, height, rows_per_invocation; };

#include "../spans.glsl"

void main() {
    uint column = invocation_index() % get_spans_per_row();
    uint first_y = invocation_index() / get_spans_per_row() * rows_per_invocation;

    uvec4 any_row = uvec4(0);
    uint top = height, bottom = 0;
    for (uint y = first_y; y < min(first_y + rows_per_invocation, height); y++) {
        uvec4 span = grid[y * get_spans_per_row() + column];
        any_row |= span;
        if (span != uvec4(0)) {
            top = min(top, y);
            bottom = y + 1;
        }
    }
    if (bottom == 0) {
        return;
    }
    uint left = SPAN, right = 0;
    for (uint word = 0; word < 4; word++) {
        if (any_row[word] != 0) {
            left = min(left, 4 * uint(findLSB(any_row[word])) + word);
            right = max(right, 4 * uint(findMSB(any_row[word])) + word + 1);
        }
    }
    atomicMin(box.left, column * SPAN + left);
    atomicMin(box.top, top);
    atomicMax(box.right, column * SPAN + right);
    atomicMax(box.bottom, bottom);
}
