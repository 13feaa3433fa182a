// Maps cells to a palette index. The including shader declares `grid`, `width` and `height`.
#include "../spans.glsl"
#include "palette.h"

// Counts the live cells in a square of `side` cells from `origin`, which may be outside the grid.
uint count_square(ivec2 origin, uint side) {
    uvec2 begin = clamp(origin, ivec2(0), ivec2(width, height));
    uvec2 end = clamp(origin + int(side), ivec2(0), ivec2(width, height));
    uint count = 0;
    for (uint x = begin.x - begin.x % SPAN; x < end.x; x += SPAN) {
        uvec4 mask = get_prefix_mask(end.x - x) & ~get_prefix_mask(max(begin.x, x) - x);
        for (uint y = begin.y; y < end.y; y++) {
            count += count_cells(grid[y * get_spans_per_row() + x / SPAN] & mask);
        }
    }
    return count;
}

// A pixel covers `cell_count` cells. If none is live, its previous colour fades by one step.
uint get_palette_index(uint live_count, uint cell_count, uint previous_index) {
    if (live_count == 0) {
        return min(max(previous_index, 1) - 1, FADE_COLOR_COUNT);
    }
    // The square root keeps sparse populations visible.
    float brightness = sqrt(float(live_count) / float(cell_count));
    uint level = min(uint(brightness * LIVE_COLOR_COUNT + 0.01), LIVE_COLOR_COUNT - 1);
    return FADE_COLOR_COUNT + 1 + level;
}
