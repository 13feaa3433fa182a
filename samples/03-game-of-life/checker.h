// Compares a run with the CPU. If the whole run is too much work, the check is sampled: the CPU
// repeats its first and its last generations in a few windows, each from the GPU's own cells. On
// the plane, the sparse reference also covers all cells for as many generations as it can.
//
// The CPU computes each expected state once, for the first variant that reaches it without an
// error.
#ifndef CHECKER_H
#define CHECKER_H

#include "sparse_reference.h"
#include "universe.h"

constexpr uint32_t CHECKER_MAX_WINDOWS = 16;

// One axis of a window. The cells near its ends lack neighbours, so only the offsets in
// [valid_begin, valid_end) are compared.
typedef struct check_axis {
    int64_t start;
    uint32_t length, valid_begin, valid_end;
    bool wraps;
} check_axis;

typedef struct check_window {
    check_axis x, y;
    uint8_t *expected;
} check_window;

// A range of generations that the CPU repeats.
typedef struct check_interval {
    uint64_t first_generation, last_generation;
    check_window windows[CHECKER_MAX_WINDOWS];
    uint32_t window_count; // 0 until the windows are computed
} check_interval;

typedef struct checker {
    sample_context *sample;
    const initial_state *initial;
    sample_check coverage; // CHECK_FULL or CHECK_SAMPLED
    check_interval intervals[2];
    uint32_t interval_count;
    sparse_state sparse;                              // unused if its cells are nullptr
    bool has_failed;                                  // for the current variant
    double reference_seconds, reference_update_count; // of the windows
    double sparse_seconds;
    bool is_time_reported;
} checker;

checker checker_make(sample_context *sample, const initial_state *initial,
                     uint64_t generation_count);
void checker_free(checker *self);

// The first generation after `generation` at which checker_inspect() must be called, or UINT64_MAX.
uint64_t checker_get_next_generation(const checker *self, uint64_t generation);

// Call it at generation 0 and at each of those. At any other generation it does nothing.
void checker_inspect(checker *self, universe *run);

// Inspects the last generation, returns the variant's result, and resets for the next variant.
sample_check checker_finish_variant(checker *self, universe *run);

// The first call gives the harness the CPU's time for a run of `update_count` cell updates.
void checker_report_time(checker *self, double update_count);

#endif
