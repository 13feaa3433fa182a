// Compiles an answer to a puzzle, and runs it on the puzzle's test cases.
#ifndef CHECKER_H
#define CHECKER_H

#include "compile.h"
#include "log_checks.h"
#include "subgroup_sizes.h"

typedef enum puzzle_status {
    PUZZLE_SOLVED,
    PUZZLE_SKIPPED,  // the device lacks a feature
    PUZZLE_REJECTED, // it did not compile, or has the wrong interface
    PUZZLE_HAS_BUG,  // check_correctness() failed, whatever the results
    PUZZLE_WRONG_RESULTS,
    PUZZLE_EXCEEDS_LIMITS,        // correct, but it violates the puzzle's access_limits
    PUZZLE_ASSUMES_SUBGROUP_SIZE, // solved at the default subgroup size, but not at another
} puzzle_status;

// The state of the latest check. It takes megabytes, so allocate it on the heap.
typedef struct puzzle_checker {
    // Set by the caller.
    const char *program;    // argv[0]
    uint32_t subgroup_size; // to check at; 0: each one that the device has

    puzzle_status status;
    compile_messages messages;
    error_message error;
    bool results_match;
    bool was_altered; // the instrumentation stopped a loop or replaced an index
    uint32_t mismatch_index;
    test_case test;
    access_log log;
    subgroup_failure subgroup_failure;
} puzzle_checker;

// `path` is the answer's GLSL file. Exits if the device fails.
puzzle_status check_puzzle(puzzle_checker *checker, sample_context *sample,
                           const puzzle_desc *puzzle, const char *path);

// Explains why the latest check failed. `seed` is printed, so that the user can reproduce it.
void print_diagnosis(const puzzle_checker *checker, uint64_t seed);

#endif
