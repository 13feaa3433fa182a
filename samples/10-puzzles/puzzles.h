// The puzzles: each one's input, expected output and access limits.
#ifndef PUZZLES_H
#define PUZZLES_H

#include <stdint.h>

constexpr int PUZZLE_COUNT = 20;

typedef enum input_shape {
    SHAPE_ARRAY,            // `count` values, and one invocation per value
    SHAPE_WHOLE_WORKGROUPS, // likewise, and `count` is a multiple of the workgroup size
    SHAPE_ONE_WORKGROUP,    // likewise, and `count` is at most the workgroup size
    SHAPE_TWO_WORKGROUPS,   // two workgroups for any `count`
    SHAPE_IMAGE,            // one workgroup per square tile, whose side is the workgroup's width
    SHAPE_MATRICES,         // likewise, for the tiles of their product
} input_shape;

// A maximum of 0 means no limit.
typedef struct access_limits {
    uint32_t max_buffer_accesses, max_atomics; // per workgroup
    uint32_t max_invocation_accesses;          // to buffers and shared memory
    bool no_atomics, coalesced, no_bank_conflicts;
} access_limits;

typedef struct test_case test_case;

typedef struct puzzle_desc {
    const char *name;
    void (*compute_expected)(test_case *test); // the CPU reference
    uint32_t workgroup_size[2];
    input_shape shape;
    access_limits limits;
    uint32_t value_range;  // inputs are less than this; default: 100
    bool has_others;       // it has the second input buffer, others[]
    bool starts_at_zero;   // results[] is initialized to zero
    bool allows_any_order; // of the results after the first
} puzzle_desc;

extern const puzzle_desc puzzles[PUZZLE_COUNT];
extern const char *const hints[PUZZLE_COUNT];

#endif
