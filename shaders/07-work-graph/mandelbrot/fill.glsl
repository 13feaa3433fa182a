// Fills a patch with its border's iteration count. The record sets the number of workgroups.
#pragma node name(paint) index(0) record(Patch) launch(grid) size(4) sized_by(workgroups)

void main(Patch region, uint workgroup) {
    uint first = workgroup * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
    for (uint i = first; i < region.width * region.height;
         i += region.workgroups * gl_WorkGroupSize.x) {
        store_pixel(uvec2(region.x + i % region.width, region.y + i / region.width),
                    region.iterations, DRAWN_BY_FILL);
    }
}
