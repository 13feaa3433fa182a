// Computes every pixel of a small patch.
#pragma node name(paint) index(1) record(Patch) launch(grid) size(2)

void main(Patch region, uint workgroup) {
    uint first = workgroup * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
    for (uint i = first; i < region.width * region.height; i += 2 * gl_WorkGroupSize.x) {
        uvec2 pixel = uvec2(region.x + i % region.width, region.y + i / region.width);
        store_pixel(pixel, compute_escape_time(pixel), DRAWN_BY_ITERATE);
    }
}
