// Generation 0, with its rule and topology: a pattern from --input, or a random soup.
#ifndef INITIAL_STATE_H
#define INITIAL_STATE_H

#include "grid.h"
#include "sample.h"

typedef struct run_options {
    const char *rule; // nullptr unless given
    int edge;         // a life_edge, or -1 unless given
    uint64_t generation_count;
} run_options;

typedef struct initial_state {
    life_rule rule;
    pattern_topology topology;
    pattern source; // empty for a soup
    grid_pipelines pipelines;
    packed_grid grid;       // on the unbounded plane, only the pattern's bounding box
    rectangle live_region;  // contains all live cells
    bool skips_warm_up;     // under a tool, where the time does not matter
    uint32_t tuning_height; // with --profile, choose the tile as for a grid of this height
} initial_state;

// The command line overrides the file. A pattern for which neither names a grid or its edges is on
// the unbounded plane. Sets sample->size and sample->height to the size of `grid`.
initial_state initial_state_make(sample_context *sample, const run_options *options);
void initial_state_free(initial_state *state);

#endif
