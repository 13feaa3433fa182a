// The baseline for subdivision: one invocation per pixel, with the same arithmetic.
// The limit: every pixel inside the set takes all the iterations.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "escape.glsl"

layout(local_size_x = 8, local_size_y = 16) in; // nearby pixels have similar iteration counts

layout(push_constant) uniform Push { uint first_row, end_row; };

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy + uvec2(0, first_row);
    if (pixel.x < view.side && pixel.y < end_row) {
        store_pixel(pixel, compute_escape_time(pixel), DRAWN_BY_ITERATE);
    }
}
