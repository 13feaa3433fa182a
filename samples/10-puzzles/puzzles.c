// The CPU reference of each puzzle, and the table of puzzles.
#include "test_case.h"

static void append_expected(test_case *test, uint32_t result) {
    test->expected.words[test->expected.count++] = result;
}

// Returns the sum of the values in [first, end), clipped to the array.
static uint32_t sum_values(const test_case *test, uint32_t first, uint32_t end) {
    uint32_t total = 0;
    for (uint32_t i = first; i < end && i < test->values.count; i++) {
        total += test->values.words[i];
    }
    return total;
}

static uint32_t get_block_start(const test_case *test, uint32_t i) {
    return i - i % test->puzzle->workgroup_size[0];
}

static void square_values(test_case *test) {
    for (uint32_t i = 0; i < test->values.count; i++) {
        append_expected(test, test->values.words[i] * test->values.words[i]);
    }
}

static void add_arrays(test_case *test) {
    for (uint32_t i = 0; i < test->values.count; i++) {
        append_expected(test, test->values.words[i] + test->others.words[i]);
    }
}

static void mirror_image(test_case *test) {
    const uint32_t width = test->expected.width = test->sizes.width;
    for (uint32_t i = 0; i < test->values.count; i++) {
        append_expected(test, test->values.words[i / width * width + width - 1 - i % width]);
    }
}

static void triple_and_increment(test_case *test) {
    for (uint32_t i = 0; i < test->values.count; i++) {
        append_expected(test, 3 * test->values.words[i] + 1);
    }
}

static void count_bits(test_case *test) {
    for (uint32_t i = 0; i < test->values.count; i++) {
        append_expected(test, (uint32_t)__builtin_popcount(test->values.words[i]));
    }
}

static void rank_values(test_case *test) {
    for (uint32_t i = 0; i < test->values.count; i++) {
        uint32_t smaller_count = 0;
        for (uint32_t other = 0; other < test->values.count; other++) {
            smaller_count += get_block_start(test, other) == get_block_start(test, i) &&
                             test->values.words[other] < test->values.words[i];
        }
        append_expected(test, smaller_count);
    }
}

static void add_previous(test_case *test) {
    for (uint32_t i = 0; i < test->values.count; i++) {
        append_expected(test, sum_values(test, i == get_block_start(test, i) ? i : i - 1, i + 1));
    }
}

static void blur_values(test_case *test) {
    for (uint32_t i = 0; i < test->values.count; i++) {
        append_expected(test, sum_values(test, i < 3 ? 0 : i - 3, i + 4));
    }
}

static void add_first(test_case *test) {
    for (uint32_t i = 0; i < test->values.count; i++) {
        append_expected(test, test->values.words[i] + test->values.words[get_block_start(test, i)]);
    }
}

static void sum_blocks(test_case *test) {
    for (uint32_t i = 0; i < test->values.count; i += test->puzzle->workgroup_size[0]) {
        append_expected(test, sum_values(test, i, i + test->puzzle->workgroup_size[0]));
    }
}

static void sum_all(test_case *test) {
    append_expected(test, sum_values(test, 0, test->values.count));
}

static void count_bins(test_case *test) {
    for (uint32_t bin = 0; bin < test->puzzle->value_range; bin++) {
        append_expected(test, 0);
    }
    for (uint32_t i = 0; i < test->values.count; i++) {
        test->expected.words[test->values.words[i]]++;
    }
}

static void transpose_image(test_case *test) {
    const uint32_t height = test->expected.width = test->sizes.height;
    for (uint32_t i = 0; i < test->values.count; i++) {
        append_expected(test, test->values.words[i % height * test->sizes.width + i / height]);
    }
}

static void keep_odd(test_case *test) {
    append_expected(test, 0);
    for (uint32_t i = 0; i < test->values.count; i++) {
        if (test->values.words[i] % 2 == 1) {
            append_expected(test, test->values.words[i]);
            test->expected.words[0]++;
        }
    }
}

static void scan_blocks(test_case *test) {
    for (uint32_t i = 0; i < test->values.count; i++) {
        append_expected(test, sum_values(test, get_block_start(test, i), i + 1));
    }
}

static void multiply_matrices(test_case *test) {
    const uint32_t width = test->expected.width = test->sizes.width, depth = test->sizes.depth;
    for (uint32_t i = 0; i < width * test->sizes.height; i++) {
        uint32_t product = 0;
        for (uint32_t k = 0; k < depth; k++) {
            product += test->values.words[i / width * depth + k] *
                       test->others.words[k * width + i % width];
        }
        append_expected(test, product);
    }
}

// clang-format off
const puzzle_desc puzzles[PUZZLE_COUNT] = {
    {"01-map",            square_values,        {64, 1},  SHAPE_WHOLE_WORKGROUPS},
    {"02-guard",          add_arrays,           {64, 1},  SHAPE_ARRAY, .has_others = true},
    {"03-mirror",         mirror_image,         {8, 8},   SHAPE_IMAGE},
    {"04-stride",         triple_and_increment, {64, 1},  SHAPE_TWO_WORKGROUPS,
                          {.max_invocation_accesses = 32, .coalesced = true}},
    {"05-endless",        count_bits,           {64, 1},  SHAPE_ARRAY, .value_range = UINT32_MAX},
    {"06-rank",           rank_values,          {64, 1},  SHAPE_ARRAY, {.max_buffer_accesses = 192}},
    {"07-race",           add_previous,         {64, 1},  SHAPE_ARRAY},
    {"08-blur",           blur_values,          {64, 1},  SHAPE_ARRAY, {.max_buffer_accesses = 192}},
    {"09-early-exit",     add_first,            {64, 1},  SHAPE_ARRAY},
    {"10-reduce",         sum_blocks,           {128, 1}, SHAPE_ARRAY,
                          {.max_invocation_accesses = 64, .no_atomics = true}},
    {"11-lost-update",    sum_all,              {64, 1},  SHAPE_ARRAY, .starts_at_zero = true},
    {"12-histogram",      count_bins,           {128, 1}, SHAPE_ARRAY, {.max_buffer_accesses = 160},
                          .value_range = 16, .starts_at_zero = true},
    {"13-transpose",      transpose_image,      {32, 4},  SHAPE_IMAGE, {.coalesced = true}},
    {"14-banks",          transpose_image,      {32, 4},  SHAPE_IMAGE,
                          {.coalesced = true, .no_bank_conflicts = true}},
    // A subgroup has at least four invocations, so a workgroup has at most 32 subgroups.
    {"15-subgroup",       sum_all,              {128, 1}, SHAPE_ARRAY,
                          {.max_atomics = 32, .max_invocation_accesses = 3}, .starts_at_zero = true},
    {"16-append",         keep_odd,             {128, 1}, SHAPE_ARRAY,
                          .starts_at_zero = true, .allows_any_order = true},
    {"17-ballot",         keep_odd,             {128, 1}, SHAPE_ARRAY,
                          {.max_atomics = 32, .max_invocation_accesses = 4},
                          .starts_at_zero = true, .allows_any_order = true},
    {"18-scan",           scan_blocks,          {128, 1}, SHAPE_ARRAY,
                          {.max_invocation_accesses = 64, .no_atomics = true}},
    {"19-compact",        keep_odd,             {128, 1}, SHAPE_ONE_WORKGROUP,
                          {.max_invocation_accesses = 64, .no_atomics = true}},
    {"20-matrix-product", multiply_matrices,    {8, 8},   SHAPE_MATRICES,
                          {.max_buffer_accesses = 800}, .value_range = 10, .has_others = true},
};
// clang-format on
