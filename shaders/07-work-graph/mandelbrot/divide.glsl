// Tests a rectangle's border. If all its pixels have one iteration count, the interior is filled.
// Otherwise the node draws the two center lines and recurses into the four quadrants, until they
// are too small to benefit.
#pragma node name(divide) record(Rectangle) launch(grid) recursion(3)
#pragma output name(divide) record(Rectangle) max(4)
#pragma output name(paint) record(Patch) max(1)

shared uint border_differs;

bool is_border_uniform(Rectangle rect, uint iterations) {
    if (gl_LocalInvocationIndex == 0) {
        border_differs = 0;
    }
    barrier();
    for (uint i = gl_LocalInvocationIndex; i < get_border_length(rect); i += gl_WorkGroupSize.x) {
        if (load_iterations(get_border_pixel(rect, i)) != iterations) {
            atomicOr(border_differs, 1);
        }
    }
    barrier();
    return border_differs == 0;
}

void draw_cross(Rectangle rect, uvec2 middle) {
    uint row_length = rect.width - 2;
    for (uint i = gl_LocalInvocationIndex; i < row_length + rect.height - 3;
         i += gl_WorkGroupSize.x) {
        uint y = rect.y + 1 + i - row_length;
        uvec2 pixel = i < row_length ? uvec2(rect.x + 1 + i, middle.y)
                                     : uvec2(middle.x, y < middle.y ? y : y + 1);
        store_pixel(pixel, compute_escape_time(pixel), DRAWN_BY_DIVIDE);
    }
}

void main(Rectangle rect, uint workgroup) {
    uint local_index = gl_LocalInvocationIndex;
    uint iterations = load_iterations(uvec2(rect.x, rect.y));
    bool is_uniform = is_border_uniform(rect, iterations);

    if (is_uniform || recursion_left() == 0 || min(rect.width, rect.height) < 5) {
        uint workgroups = (rect.height - 2 + 31) / 32; // one per 32 rows
        if (local_index == 0) {
            send_paint(is_uniform ? FILL : ITERATE, Patch(rect.x + 1, rect.y + 1, rect.width - 2,
                                                          rect.height - 2, iterations, workgroups));
        }
        return;
    }

    uvec2 corner = uvec2(rect.x, rect.y);
    uvec2 size = uvec2(rect.width, rect.height);
    draw_cross(rect, corner + size / 2);
    if (local_index < 4) {
        uvec2 quadrant = uvec2(local_index % 2, local_index / 2);
        corner += quadrant * (size / 2);
        size = mix(size / 2 + 1, size - size / 2, bvec2(quadrant));
        send_divide(Rectangle(corner.x, corner.y, size.x, size.y));
    }
}
