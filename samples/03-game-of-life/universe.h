// One variant's run from an initial state, on a bounded grid or on the unbounded plane.
//
// The plane is a grid with dead edges that moves and grows with the live cells. No rule without B0
// spreads by more than one cell per generation, so a margin of n dead cells around their bounding
// box makes the next n generations exact. After those, the box is measured again.
//
// Errors, including a pattern that outgrows the largest grid, fail the context.
#ifndef UNIVERSE_H
#define UNIVERSE_H

#include "initial_state.h"

typedef struct universe {
    const initial_state *initial;
    life_variant variant;
    life *game;
    rectangle extent; // of the game's grid
    uint64_t generation;
    double update_count; // cell updates computed since generation 0

    // Only for the unbounded plane:
    uint64_t last_exact_generation; // that the current margin allows
    bool is_extinct;
    gpu_buffer *scratch; // the size of the grid
} universe;

// What the device lacks to start `variant` from `initial`, or nullptr.
const char *universe_get_missing_feature(const initial_state *initial, life_variant variant);

// Returns a universe at generation 0. `initial` must outlive it.
universe universe_make(const initial_state *initial, life_variant variant);
void universe_free(universe *self);
void universe_restart(universe *self);

// Moves or resizes the grid if necessary. Returns how many of the next `generation_count`
// generations, at least one, universe_advance() can then record with no other work.
uint64_t universe_reserve(universe *self, uint64_t generation_count);

void universe_advance(universe *self, uint64_t generation_count);

// The current generation, valid until the next call on `self`.
packed_grid universe_get_grid(universe *self);

// The whole of a bounded grid, or the bounding box of the live cells on the plane.
rectangle universe_find_region(universe *self);

#endif
