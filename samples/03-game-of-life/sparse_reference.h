// The CPU reference for the unbounded plane. It has no grid, only a sorted list of live cells, so
// its time is proportional to the population.
#ifndef SPARSE_REFERENCE_H
#define SPARSE_REFERENCE_H

#include "life.h"
#include "pattern.h"

typedef struct sparse_cell {
    int32_t x, y; // relative to the top left of the pattern's bounding box at generation 0
} sparse_cell;

typedef struct sparse_state {
    uint64_t generation;
    sparse_cell *cells; // in row-major order; release with free()
    size_t cell_count;
} sparse_state;

// Computes `source` up to generation `generation_count`, or as far as about half a second of work
// allows. Returns false if the initial population is too large, or if memory runs out.
// rule: without B0.
[[nodiscard]] bool sparse_reference_run(const pattern *source, life_rule rule,
                                        uint64_t generation_count, sparse_state *result);

#endif
