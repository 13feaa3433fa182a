#include "reference.h"

#include <stdlib.h>
#include <string.h>

// Counts the live cells in the 3 x 3 block around each cell of a row. The loops here and below are
// simple enough for the compiler to vectorize.
static void count_blocks(const reference_grid *grid, const uint8_t *restrict above,
                         const uint8_t *restrict row, const uint8_t *restrict below,
                         uint8_t *restrict column_sums, uint8_t *restrict block_sums) {
    const size_t width = grid->width;
    for (size_t x = 0; x < width; x++) {
        column_sums[x + 1] = (uint8_t)(above[x] + row[x] + below[x]);
    }
    column_sums[0] = grid->wraps_x ? column_sums[width] : 0;
    column_sums[width + 1] = grid->wraps_x ? column_sums[1] : 0;
    for (size_t x = 0; x < width; x++) {
        block_sums[x] = (uint8_t)(column_sums[x] + column_sums[x + 1] + column_sums[x + 2]);
    }
}

static void apply_rule(life_rule rule, size_t width, const uint8_t *restrict row,
                       const uint8_t *restrict block_sums, uint8_t *restrict next) {
    memset(next, 0, width);
    for (uint8_t block_sum = 0; block_sum <= 9;
         block_sum++) { // a live cell is part of its own block
        const uint8_t is_born = rule.birth >> block_sum & 1;
        const uint8_t survives = rule.survival << 1 >> block_sum & 1;
        for (size_t x = 0; (is_born || survives) && x < width; x++) {
            next[x] |= (uint8_t)((block_sums[x] == block_sum) &
                                 ((row[x] & survives) | (~row[x] & is_born)));
        }
    }
}

bool reference_advance(const reference_grid *grid, life_rule rule, uint64_t generation_count) {
    const size_t width = grid->width;
    const size_t size = width * grid->height;
    uint8_t *next = calloc(size + 3 * width + 2, 1);
    if (!next) {
        return false;
    }
    const uint8_t *dead_row = next + size;
    uint8_t *block_sums = next + size + width;
    uint8_t *column_sums = block_sums + width;
    const uint8_t *first_row = grid->cells;
    const uint8_t *last_row = first_row + size - width;
    for (; generation_count > 0; generation_count--) {
        for (const uint8_t *row = first_row; row <= last_row; row += width) {
            const uint8_t *above = row > first_row ? row - width
                                   : grid->wraps_y ? last_row
                                                   : dead_row;
            const uint8_t *below = row < last_row  ? row + width
                                   : grid->wraps_y ? first_row
                                                   : dead_row;
            count_blocks(grid, above, row, below, column_sums, block_sums);
            apply_rule(rule, width, row, block_sums, next + (row - first_row));
        }
        memcpy(grid->cells, next, size);
    }
    free(next);
    return true;
}
