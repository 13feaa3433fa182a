// Creates and inspects packed grids on the GPU, because a large one is slow to read back.
#ifndef GRID_H
#define GRID_H

#include "life.h"
#include "pattern.h"

// In cells. A bounded grid starts at (0, 0), and one on the unbounded plane anywhere.
typedef struct rectangle {
    int64_t left, top;
    uint32_t width, height;
} rectangle;

typedef struct packed_grid {
    gpu_buffer *cells; // in the layout of life.h
    rectangle extent;
    bool is_torus; // if false, all cells outside `extent` are dead
} packed_grid;

// The context frees these objects.
typedef struct grid_pipelines {
    gpu_context *gpu;
    gpu_pipeline *population, *extract;
    gpu_pipeline *bounding_box, *translate; // only for the unbounded plane
    gpu_buffer *reduction_result, *extracted_bytes;
} grid_pipelines;

static inline uint64_t get_min(uint64_t first, uint64_t second) {
    return first < second ? first : second;
}

static inline uint64_t get_max(uint64_t first, uint64_t second) {
    return first > second ? first : second;
}

grid_pipelines grid_make_pipelines(gpu_context *gpu, bool is_unbounded);

// Returns a buffer of dead cells.
gpu_buffer *grid_make_buffer(gpu_context *gpu, rectangle extent);

// Fills `grid` with a soup: each cell is alive with probability 1/2.
void grid_write_soup(gpu_context *gpu, packed_grid grid, uint64_t seed);

// Writes `source` into a dead grid.
// left, top: the position of its bounding box, which must fit, relative to the grid's corner.
void grid_write_pattern(gpu_context *gpu, packed_grid grid, const pattern *source, uint32_t left,
                        uint32_t top);

// Overwrites `destination` with the cells that `source` has at the same coordinates.
void grid_copy(const grid_pipelines *pipelines, packed_grid destination, packed_grid source);

uint64_t grid_count_population(const grid_pipelines *pipelines, packed_grid grid);

// Returns zeros if there is no live cell.
rectangle grid_find_bounding_box(const grid_pipelines *pipelines, packed_grid grid);

// Reads `region`, which may extend past the grid, into `cells`: one byte per cell, 0 or 1.
void grid_read(const grid_pipelines *pipelines, packed_grid grid, rectangle region, uint8_t *cells);

// Where a packed row stores cell x.
static inline size_t grid_get_word_index(uint32_t x) {
    return (size_t)(x / LIFE_SPAN) * 4 + x % 4;
}

static inline uint32_t grid_get_bit_mask(uint32_t x) {
    return 1u << x % LIFE_SPAN / 4;
}

#endif
