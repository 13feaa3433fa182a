#include "test_case.h"

#include "sample.h"

#include <stdlib.h>

typedef struct random_generator {
    uint64_t seed, counter;
} random_generator;

static uint32_t draw_random(random_generator *generator, uint32_t bound) {
    return (uint32_t)(sample_get_random(generator->seed, generator->counter++) % bound);
}

// Returns the size along one axis, on which one workgroup covers `workgroup_extent` values.
static uint32_t choose_size(random_generator *generator, int case_index, uint32_t small_size,
                            uint32_t workgroup_extent, uint32_t max_workgroups) {
    switch (case_index) {
    case 0: return small_size;
    case 1:
        return (max_workgroups - 1) * workgroup_extent + 1 +
               draw_random(generator, workgroup_extent - 1);
    case 2: return 1;
    default: return (max_workgroups + 1) / 2 * workgroup_extent;
    }
}

static void fill_random(guarded_array *array, uint32_t count, uint32_t width, uint32_t value_range,
                        random_generator *generator) {
    array->count = count;
    array->width = width;
    for (uint32_t i = 0; i < count + GUARD_WORD_COUNT; i++) {
        array->words[i] = i < count ? draw_random(generator, value_range) : GUARD_WORD;
    }
}

static void generate_1d_inputs(test_case *test, int case_index, uint32_t value_range,
                               random_generator *generator) {
    const puzzle_desc *puzzle = test->puzzle;
    const uint32_t workgroup_extent = puzzle->workgroup_size[0];
    const uint32_t max_workgroups = puzzle->shape == SHAPE_ONE_WORKGROUP    ? 1
                                    : puzzle->shape == SHAPE_TWO_WORKGROUPS ? 15
                                                                            : 4;
    const uint32_t count = choose_size(generator, case_index, 5 + draw_random(generator, 3),
                                       workgroup_extent, max_workgroups);
    test->workgroup_counts[0] =
        puzzle->shape == SHAPE_TWO_WORKGROUPS ? 2 : gpu_divide_up(count, workgroup_extent);
    test->sizes.count = puzzle->shape == SHAPE_WHOLE_WORKGROUPS
                            ? test->workgroup_counts[0] * workgroup_extent
                            : count;
    fill_random(&test->values, test->sizes.count, 0, value_range, generator);
    fill_random(&test->others, puzzle->has_others ? test->sizes.count : 0, 0, value_range,
                generator);
}

static void generate_2d_inputs(test_case *test, int case_index, uint32_t value_range,
                               random_generator *generator) {
    const uint32_t side = test->puzzle->workgroup_size[0];
    const uint32_t width = test->sizes.width = choose_size(generator, case_index, 4, side, 3);
    const uint32_t height = test->sizes.height = choose_size(generator, case_index, 3, side, 2);
    const uint32_t depth = test->sizes.depth =
        test->puzzle->shape == SHAPE_MATRICES ? choose_size(generator, case_index, 2, side, 5) : 0;
    const uint32_t values_width = depth ? depth : width;
    test->workgroup_counts[0] = gpu_divide_up(width, side);
    test->workgroup_counts[1] = gpu_divide_up(height, side);
    test->sizes.count = values_width * height;
    fill_random(&test->values, test->sizes.count, values_width, value_range, generator);
    fill_random(&test->others, depth * width, width, value_range, generator);
}

void test_case_generate(test_case *test, const puzzle_desc *puzzle, int case_index, uint64_t seed) {
    *test = (test_case){.puzzle = puzzle, .workgroup_counts = {1, 1}};
    random_generator generator = {seed, (uint64_t)case_index << 32};
    (puzzle->shape >= SHAPE_IMAGE ? generate_2d_inputs : generate_1d_inputs)(
        test, case_index, puzzle->value_range ? puzzle->value_range : 100, &generator);
    puzzle->compute_expected(test);

    const uint32_t count = test->actual.count = test->expected.count;
    test->actual.width = test->expected.width;
    for (uint32_t i = 0; i < count; i++) {
        test->actual.words[i] = puzzle->starts_at_zero ? 0 : UNWRITTEN_WORD;
    }
    for (uint32_t i = count; i < count + GUARD_WORD_COUNT; i++) {
        test->actual.words[i] = test->expected.words[i] = GUARD_WORD;
    }
}

static int compare_u32(const void *left_element, const void *right_element) {
    const uint32_t left = *(const uint32_t *)left_element, right = *(const uint32_t *)right_element;
    return (left > right) - (left < right);
}

bool test_case_compare_results(test_case *test, uint32_t *mismatch_index) {
    const uint32_t count = test->expected.count;
    if (test->puzzle->allows_any_order) {
        qsort(test->expected.words + 1, count - 1, sizeof(uint32_t), compare_u32);
        qsort(test->actual.words + 1, count - 1, sizeof(uint32_t), compare_u32);
    }
    for (*mismatch_index = 0; *mismatch_index < count + GUARD_WORD_COUNT; ++*mismatch_index) {
        if (test->actual.words[*mismatch_index] != test->expected.words[*mismatch_index]) {
            return false;
        }
    }
    return true;
}
