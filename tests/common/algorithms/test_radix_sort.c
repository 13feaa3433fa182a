// The library's radix sort against the CPU reference. The tests named subgroups_* also run at other
// subgroup sizes.
#define _POSIX_C_SOURCE 200809L // setenv

#include "sort_fixture.h"

#include "reference.h"
#include "single_thread.h"

#include <stdlib.h>
#include <string.h>

constexpr uint32_t SMALL_COUNT = 2000;
constexpr uint64_t KEY_LIMIT = UINT64_C(1) << 32;

static radix_sort_args get_args(const sort_fixture *fixture) {
    return (radix_sort_args){fixture->keys, fixture->sorted_keys, fixture->values,
                             fixture->sorted_values, (uint32_t)fixture->input.count};
}

static void check_input(radix_sort *sort, const radix_sort_desc *desc, const sort_fixture *fixture,
                        radix_sort_args args) {
    sort_fixture_upload(fixture);
    radix_sort_record(sort, &args);
    sort_on_cpu(desc, &fixture->input, &fixture->result, &fixture->expected);
    sort_fixture_check(fixture, true);
}

// Checks every key pattern at the capacity, and optionally the boundary counts below it. Returns
// the number of fallbacks if desc.collect_statistics is set.
static uint32_t check_sort(radix_sort_desc desc, bool with_boundary_counts) {
    radix_sort *sort = radix_sort_make(gpu, &desc);
    sort_fixture fixture = sort_fixture_make(desc.capacity, desc.pairs);
    for (key_pattern pattern = 0; pattern < KEY_PATTERN_COUNT; pattern++) {
        sort_fixture_generate(&fixture, desc.capacity, pattern, KEY_LIMIT);
        check_input(sort, &desc, &fixture, get_args(&fixture));
    }
    uint32_t count;
    for (size_t i = 1; with_boundary_counts && get_boundary_count(i, desc.capacity, &count); i++) {
        sort_fixture_generate(&fixture, count, KEYS_UNIFORM, KEY_LIMIT);
        static const uint32_t padding_keys[] = {0, 0xFFFFFFFF, 0x7FFFFFFF, 0x80000000};
        memcpy(fixture.input.words, padding_keys, sizeof padding_keys);
        check_input(sort, &desc, &fixture, get_args(&fixture));
    }
    const uint32_t fallback_count =
        desc.collect_statistics ? radix_sort_get_fallback_count(sort) : 0;
    sort_fixture_free(&fixture);
    radix_sort_free(sort);
    return fallback_count;
}

// ---- Results ----

static void subgroups_sort_pairs(void **) {
    check_sort((radix_sort_desc){100003, .pairs = true}, true);
}

static void test_sorts_every_type_in_both_directions(void **) {
    static const uint32_t types[] = {TYPE_U32, TYPE_I32, TYPE_F32};
    for (uint32_t i = 0; i < 2 * COUNT_OF(types); i++) {
        check_sort(
            (radix_sort_desc){SMALL_COUNT, types[i / 2], .pairs = i % 3, .descending = i % 2},
            true);
    }
}

static void test_sorts_floats_in_total_order(void **) {
    // -NaN, -inf, -2, -0.5, -denormal, -0, +0, +denormal, 1.5, +inf, +NaN.
    static const uint32_t expected[] = {0xFFC00000, 0xFF800000, 0xC0000000, 0xBF000000,
                                        0x80000001, 0x80000000, 0x00000000, 0x00000001,
                                        0x3FC00000, 0x7F800000, 0x7FC00000};
    const radix_sort_desc desc = {SMALL_COUNT, TYPE_F32, true};
    radix_sort *sort = radix_sort_make(gpu, &desc);
    sort_fixture fixture = sort_fixture_make(desc.capacity, desc.pairs);
    sort_fixture_generate(&fixture, COUNT_OF(expected), KEYS_EQUAL, 1);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        fixture.input.words[i] = expected[i * 7 % COUNT_OF(expected)];
    }
    check_input(sort, &desc, &fixture, get_args(&fixture));
    assert_memory_equal(fixture.result.words, expected, sizeof expected);
    sort_fixture_free(&fixture);
    radix_sort_free(sort);
}

static void test_sorts_bit_ranges_out_of_place_and_in_place(void **) {
    static const uint32_t ranges[][2] = {{0, 1}, {31, 0}, {0, 8}, {5, 9}, {8, 0}, {3, 25}, {0, 32}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        const radix_sort_desc desc = {SMALL_COUNT, .pairs = true, .first_bit = ranges[i][0],
                                      .bits = ranges[i][1]};
        radix_sort *sort = radix_sort_make(gpu, &desc);
        sort_fixture fixture = sort_fixture_make(desc.capacity, desc.pairs);
        sort_fixture_generate(&fixture, SMALL_COUNT - 1, KEYS_UNIFORM, KEY_LIMIT);
        check_input(sort, &desc, &fixture, get_args(&fixture));
        assert_int_equal(read_word(fixture.keys, 7), fixture.input.words[7]);
        fixture.sorted_values = fixture.values;
        check_input(sort, &desc, &fixture, get_args(&fixture));
        fixture.sorted_keys = fixture.keys;
        check_input(sort, &desc, &fixture, get_args(&fixture));
        sort_fixture_free(&fixture);
        radix_sort_free(sort);
    }
}

static void test_reads_count_from_buffer(void **) {
    static const uint32_t counts[] = {1500, 0, 1, 512, SMALL_COUNT, SMALL_COUNT + 1, 0xFFFFFFFF};
    const radix_sort_desc desc = {SMALL_COUNT, .pairs = true};
    radix_sort *sort = radix_sort_make(gpu, &desc);
    sort_fixture fixture = sort_fixture_make(SMALL_COUNT, true);
    radix_sort_args args = get_args(&fixture);
    args.count = SMALL_COUNT;
    args.counts = make_buffer("counts", counts, sizeof counts);
    for (; args.count_index < COUNT_OF(counts); args.count_index++) {
        const uint32_t count = counts[args.count_index];
        sort_fixture_generate(&fixture, count < SMALL_COUNT ? count : SMALL_COUNT, KEYS_UNIFORM,
                              KEY_LIMIT);
        check_input(sort, &desc, &fixture, args);
    }
    sort_fixture_free(&fixture);
    radix_sort_free(sort);
}

// With at most 5 workgroups per row, the dispatches are folded and have surplus workgroups.
static void strict_small_sorts_within_minimum_limits(void **) {
    reopen_strict_gpu("maxComputeWorkGroupCount[0]=5");
    check_sort((radix_sort_desc){12001}, false);
}

static void test_bounds_scratch_size(void **) {
    for (uint32_t count = 1 << 16; count <= RADIX_SORT_MAX_COUNT; count *= 2) {
        const uint64_t keys_size = count * sizeof(uint32_t);
        const uint64_t max_size = keys_size + keys_size / 10 + 10 * UINT64_C(1024);
        assert_in_range(radix_sort_scratch_size(gpu, &(radix_sort_desc){count}), keys_size,
                        max_size);
        assert_in_range(radix_sort_scratch_size(gpu, &(radix_sort_desc){count, .pairs = true}),
                        2 * keys_size, keys_size + max_size);
    }
    check_sort((radix_sort_desc){}, false);
}

// ---- The fallback ----

// Tile 0 is always withheld, so with two tiles or more every pass of every sort falls back.
static void check_withheld_tiles(radix_sort_desc desc) {
    constexpr uint32_t PASS_COUNT = 4;
    desc.collect_statistics = true;
    assert_true(check_sort(desc, false) >= PASS_COUNT * KEY_PATTERN_COUNT);
}

static void subgroups_fall_back_for_unpublished_tiles(void **) {
    check_withheld_tiles((radix_sort_desc){3001, .pairs = true, .withhold = 2});
}

static void test_terminates_if_no_tile_publishes(void **) {
    check_withheld_tiles((radix_sort_desc){30011, .withhold = 1});
}

static void test_falls_back_in_large_sort(void **) {
    const uint32_t count = gpu_is_discrete(gpu) ? 5000011 : 100003;
    check_withheld_tiles((radix_sort_desc){count, .pairs = true, .withhold = 37});
}

// A discrete GPU gets no tickets, and each thread of lavapipe starts at another tile. So look-backs
// time out without fault injection, unless the scheduler happens to run the threads in order.
static void strict_discrete_falls_back_for_tiles_out_of_order(void **) {
    reopen_strict_gpu(""); // skips the test before it changes the environment
    setenv("LP_NUM_THREADS", "8", true);
    reopen_strict_gpu("");
    unsetenv("LP_NUM_THREADS");
    const radix_sort_desc desc = {200003, .collect_statistics = true};
    uint32_t fallback_count = 0;
    for (int attempt = 0; attempt < 20 && fallback_count == 0; attempt++) {
        fallback_count = check_sort(desc, false);
    }
    assert_true(fallback_count > 0);
}

// ---- Validation ----

static void test_rejects_invalid_descriptors(void **) {
    const struct {
        radix_sort_desc desc;
        const char *message;
    } cases[] = {
        {{RADIX_SORT_MAX_COUNT + 1}, "desc.capacity (536870913) is outside"},
        {{.type = 1}, "desc.type (1) is not"},
        {{.first_bit = 32}, "desc.first_bit (32) is outside the range 0 to 31"},
        {{.first_bit = 8, .bits = 25}, "desc.first_bit (8) + desc.bits (25) exceeds 32"},
        {{.variant = 4}, "desc.variant (4) is outside"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(radix_sort_make(gpu, &cases[i].desc));
        assert_gpu_error(GPU_FAILED, cases[i].message);
    }
    assert_int_equal(radix_sort_scratch_size(gpu, &cases[0].desc), 0);
    assert_gpu_error(GPU_FAILED, "radix_sort_scratch_size: desc.capacity");
}

static void test_rejects_invalid_arguments(void **) {
    enum { NONE, KEYS, OUT_KEYS, VALUES, OUT_VALUES, TOO_SMALL };
    const struct {
        bool pairs;
        int keys, sorted_keys, values, sorted_values, counts;
        uint32_t count, count_index;
        const char *message;
    } cases[] = {
        {false, KEYS, OUT_KEYS, .count = 11, .message = "count (11) exceeds desc.capacity (10)"},
        {false, KEYS, TOO_SMALL, .count = 10, .message = "sorted_keys has 39 bytes, but 40"},
        {false, KEYS, OUT_KEYS, VALUES, OUT_VALUES,
         .message = "args.values is set, but desc.pairs"},
        {true, KEYS, OUT_KEYS, .message = "args.values is NULL"},
        {true, KEYS, OUT_KEYS, VALUES, KEYS, .message = "args.keys and args.sorted_values must"},
        {true, KEYS, OUT_KEYS, OUT_KEYS, OUT_VALUES, .message = "sorted_keys and args.values must"},
        {false, KEYS, OUT_KEYS, .counts = TOO_SMALL, .count_index = 9,
         .message = "args.count_index (9) is past the end of args.counts (9 words)"},
        {false, KEYS, OUT_KEYS, .counts = OUT_KEYS, .message = "counts and args.sorted_keys must"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gpu_buffer *buffers[TOO_SMALL + 1] = {};
        for (int index = KEYS; index <= TOO_SMALL; index++) {
            buffers[index] = make_buffer("words", nullptr, index == TOO_SMALL ? 39 : 44);
        }
        const radix_sort_args args = {buffers[cases[i].keys],   buffers[cases[i].sorted_keys],
                                      buffers[cases[i].values], buffers[cases[i].sorted_values],
                                      cases[i].count,           buffers[cases[i].counts],
                                      cases[i].count_index};
        radix_sort *sort = radix_sort_make(gpu, &(radix_sort_desc){10, .pairs = cases[i].pairs});
        radix_sort_record(sort, &args);
        radix_sort_free(sort);
        assert_gpu_error(GPU_FAILED, cases[i].message);
    }
}

static void test_accepts_null_descriptor_but_not_null_arguments(void **) {
    radix_sort *sort = radix_sort_make(gpu, nullptr);
    assert_non_null(sort);
    radix_sort_record(sort, nullptr);
    radix_sort_free(sort);
    assert_gpu_error(GPU_FAILED, "radix_sort_record: args is NULL");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(subgroups_have_the_expected_size),
        GPU_TEST(subgroups_sort_pairs),
        GPU_TEST(test_sorts_every_type_in_both_directions),
        GPU_TEST(test_sorts_floats_in_total_order),
        GPU_TEST(test_sorts_bit_ranges_out_of_place_and_in_place),
        GPU_TEST(test_reads_count_from_buffer),
        GPU_TEST(strict_small_sorts_within_minimum_limits),
        GPU_TEST(test_bounds_scratch_size),
        SINGLE_THREADED_GPU_TEST(subgroups_fall_back_for_unpublished_tiles),
        SINGLE_THREADED_GPU_TEST(test_terminates_if_no_tile_publishes),
        SINGLE_THREADED_GPU_TEST(test_falls_back_in_large_sort),
        GPU_TEST(test_rejects_invalid_descriptors),
        GPU_TEST(test_rejects_invalid_arguments),
        GPU_TEST(test_accepts_null_descriptor_but_not_null_arguments),
        GPU_TEST(strict_discrete_falls_back_for_tiles_out_of_order),
    };
    return RUN_TESTS(tests, argc, argv);
}
