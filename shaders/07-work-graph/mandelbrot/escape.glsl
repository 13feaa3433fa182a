// The image, and the escape-time computation for one pixel.
#extension GL_EXT_control_flow_attributes : require
#include "subdivision.h"

layout(binding = 0) coherent buffer Pixels { uint pixels[]; }; // nodes read each other's pixels
layout(binding = 1) uniform View {
    float left, top, pixel_size;
    uint side;
    uint iterations;
} view;

// `precise` forbids fusing and reordering, so that the CPU can round identically.
vec2 advance_orbit(vec2 z, vec2 c) {
    precise vec2 next = vec2(z.x * z.x - z.y * z.y + c.x, (z.x + z.x) * z.y + c.y);
    return next;
}

bool has_escaped(vec2 z) {
    precise float squared_radius = z.x * z.x + z.y * z.y;
    return squared_radius > 4;
}

// Returns the number of iterations for which the pixel's orbit stays within a radius of 2.
uint compute_escape_time(uvec2 pixel) {
    precise vec2 c = vec2(view.left, view.top) + vec2(pixel) * view.pixel_size;
    vec2 z = vec2(0);
    uint iterations = 0;
    // An escaped orbit never returns, so test every fifth iteration. A longer step could overflow.
    for (; iterations + 5 <= view.iterations; iterations += 5) {
        vec2 next_z = z;
        [[unroll]] for (uint i = 0; i < 5; i++) {
            next_z = advance_orbit(next_z, c);
        }
        if (has_escaped(next_z)) {
            break;
        }
        z = next_z;
    }
    for (z = advance_orbit(z, c); iterations < view.iterations && !has_escaped(z); iterations++) {
        z = advance_orbit(z, c);
    }
    return iterations;
}

void store_pixel(uvec2 pixel, uint iterations, uint node_id) {
    pixels[pixel.y * view.side + pixel.x] = node_id << NODE_ID_SHIFT | iterations;
}

uint load_iterations(uvec2 pixel) {
    return pixels[pixel.y * view.side + pixel.x] % (1 << NODE_ID_SHIFT);
}
