// The CPU reference for a bounded grid, with one byte per cell.
#ifndef LIFE_REFERENCE_H
#define LIFE_REFERENCE_H

#include "life.h"

typedef struct reference_grid {
    uint32_t width, height;
    bool wraps_x, wraps_y; // if false, the cells beyond those edges are dead
    uint8_t *cells;
} reference_grid;

// Advances the cells in place. Returns false if memory runs out.
[[nodiscard]] bool reference_advance(const reference_grid *grid, life_rule rule,
                                     uint64_t generation_count);

#endif
