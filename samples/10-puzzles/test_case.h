// One set of random inputs for a puzzle, with the expected and the actual results.
#ifndef TEST_CASE_H
#define TEST_CASE_H

#include "puzzles.h"

constexpr int TEST_CASE_COUNT = 4;
constexpr uint32_t MAX_TEST_WORDS = 96 * 96;
constexpr uint32_t GUARD_WORD_COUNT = 128;

// Results start as UNWRITTEN_WORD, unless the puzzle adds to them. Guard words follow each array.
constexpr uint32_t UNWRITTEN_WORD = 0xDEADBEEF;
constexpr uint32_t GUARD_WORD = 0xBAADF00D;

typedef struct guarded_array {
    uint32_t count;
    uint32_t width; // of a row; 0 if the array is one-dimensional
    uint32_t words[MAX_TEST_WORDS + GUARD_WORD_COUNT];
} guarded_array;

struct test_case {
    const puzzle_desc *puzzle;
    struct {
        uint32_t count, width, height, depth;
    } sizes; // the push constants
    uint32_t workgroup_counts[2];
    guarded_array values, others, expected, actual;
};

// `case_index` selects the size: 0 is small enough to read, 1 is large and ends in a partial
// workgroup, 2 is a single value, and 3 fills its workgroups exactly.
void test_case_generate(test_case *test, const puzzle_desc *puzzle, int case_index, uint64_t seed);

// Returns whether `actual` equals `expected`, including the guard words. If not, *mismatch_index is
// the first index that differs. Results that may be in any order are sorted first.
bool test_case_compare_results(test_case *test, uint32_t *mismatch_index);

// Prints the inputs, the expected and the actual results side by side, around `center_index`.
void test_case_print_table(const test_case *test, uint32_t center_index);

#endif
