// The library's scans against the CPU reference. The tests named subgroups_* also run at other
// subgroup sizes.
#define _POSIX_C_SOURCE 200809L // setenv

#include "fixture.h"
#include "reference.h"
#include "single_thread.h"

#include <math.h>
#include <string.h>

constexpr uint32_t WORKGROUP_SIZE = 128; // valid on every device and for every subgroup size
constexpr size_t GUARD_COUNT = 64;
constexpr uint32_t GUARD = 0x5A5A5A5B;

static const uint32_t operators[] = {
    OP_ADD | TYPE_U32, OP_MUL | TYPE_U32, OP_MIN | TYPE_U32, OP_MAX | TYPE_U32, OP_AND | TYPE_U32,
    OP_OR | TYPE_U32,  OP_XOR | TYPE_U32, OP_ADD | TYPE_I32, OP_MUL | TYPE_I32, OP_MIN | TYPE_I32,
    OP_MAX | TYPE_I32, OP_AND | TYPE_I32, OP_OR | TYPE_I32,  OP_XOR | TYPE_I32, OP_ADD | TYPE_F32,
    OP_MUL | TYPE_F32, OP_MIN | TYPE_F32, OP_MAX | TYPE_F32};

// ---- The fixture ----

// Each array and buffer holds desc.capacity words, followed by guard words.
typedef struct scan_fixture {
    scan_desc desc;
    scan *scanner;
    uint32_t *values, *results;
    gpu_buffer *values_buffer, *results_buffer;
} scan_fixture;

static scan_fixture make_fixture(scan_desc desc) {
    const size_t size = (desc.capacity + GUARD_COUNT) * sizeof(uint32_t);
    const scan_fixture fixture = {desc,
                                  scan_make(gpu, &desc),
                                  test_malloc(size),
                                  test_malloc(size),
                                  make_buffer("values", nullptr, size),
                                  make_buffer("results", nullptr, size)};
    assert_non_null(fixture.scanner);
    return fixture;
}

static void free_fixture(const scan_fixture *fixture) {
    scan_free(fixture->scanner);
    test_free(fixture->values);
    test_free(fixture->results);
    gpu_free_buffer(fixture->values_buffer);
    gpu_free_buffer(fixture->results_buffer);
}

static void print_case(const scan_desc *desc, uint32_t count) {
    const scan_tuning *tuning = &desc->tuning;
    print_error("variant %d, op %u, mode %d, count %u of %u; build %d, workgroup size %u, "
                "items %u, consecutive %d, withhold %u\n",
                desc->variant, desc->op, desc->mode, count, desc->capacity,
                tuning->choose_build ? (int)tuning->build : -1, tuning->workgroup_size,
                tuning->items, tuning->consecutive, tuning->withhold);
}

// Scans the first `count` values into fixture->results, and checks the guard words after them.
static void run_scan(const scan_fixture *fixture, uint32_t count) {
    const size_t result_count = fixture->desc.mode == SCAN_REDUCE ? 1 : count;
    for (size_t i = 0; i < GUARD_COUNT; i++) {
        fixture->values[count + i] = get_random_word();
    }
    gpu_write(fixture->values_buffer, fixture->values, (count + GUARD_COUNT) * sizeof(uint32_t));
    gpu_fill(fixture->results_buffer, GUARD);
    scan_record(fixture->scanner, fixture->values_buffer, fixture->results_buffer, count);
    const size_t read_count = result_count + (count ? GUARD_COUNT : GUARD_COUNT - 1);
    assert_true(gpu_read(fixture->results_buffer, fixture->results, read_count * sizeof(uint32_t)));
    for (size_t i = result_count; i < read_count; i++) {
        if (fixture->results[i] != GUARD) {
            print_case(&fixture->desc, count);
            fail_msg("the guard word at index %zu was overwritten", i);
        }
    }
}

static void check_values(const scan_fixture *fixture, uint32_t count) {
    run_scan(fixture, count);
    const scan_comparison comparison =
        check_scan(fixture->desc.op, fixture->desc.mode, fixture->values, count, fixture->results);
    if (comparison.status != SCAN_MATCH) {
        print_case(&fixture->desc, count);
        fail_msg("result %zu: expected %#x, got %#x", comparison.index, comparison.expected,
                 fixture->results[comparison.index]);
    }
}

static void check_random_values(const scan_fixture *fixture, uint32_t count) {
    generate_values(fixture->desc.op, get_random_word(), fixture->values, count);
    check_values(fixture, count);
}

// Checks the capacity, and the counts around the end of a vector, a subgroup or a tile.
static void check_boundary_counts(scan_desc desc) {
    const uint32_t tile_size = desc.tuning.workgroup_size * desc.tuning.items;
    const uint32_t boundaries[] = {1,    4,     32,    128,   256,           1024,         4096,
                                   8192, 12288, 16384, 65536, tile_size + 1, 2 * tile_size};
    const scan_fixture fixture = make_fixture(desc);
    check_random_values(&fixture, desc.capacity);
    for (size_t i = 0; i < COUNT_OF(boundaries); i++) {
        for (uint32_t count = boundaries[i] - 1;
             count <= boundaries[i] + 1 && count < desc.capacity; count++) {
            check_random_values(&fixture, count);
        }
    }
    free_fixture(&fixture);
}

static void check_capacity(scan_desc desc) {
    const scan_fixture fixture = make_fixture(desc);
    check_random_values(&fixture, desc.capacity);
    free_fixture(&fixture);
}

// ---- Variants, modes and operators ----

// Compile time grows with the items per invocation, so each operator has the default number in one
// mode, and 4 in the others.
static void test_scans_with_every_operator_in_every_mode(void **) {
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        for (scan_mode mode = SCAN_INCLUSIVE; mode <= SCAN_REDUCE; mode++) {
            const uint32_t items = i % (SCAN_REDUCE + 1) == mode ? 0 : 4;
            const scan_fixture fixture =
                make_fixture((scan_desc){50021, operators[i], mode, .tuning.items = items});
            check_random_values(&fixture, 50021);
            check_random_values(&fixture, 1);
            check_random_values(&fixture, 0);
            free_fixture(&fixture);
        }
    }
}

// Sums in every mode, and one more operator per variant and mode.
static void test_scans_with_both_variants(void **) {
    for (scan_variant variant = SCAN_FALLBACK; variant <= SCAN_MANY_ITEMS; variant++) {
        for (scan_mode mode = SCAN_INCLUSIVE; mode <= SCAN_REDUCE; mode++) {
            const size_t case_index = 3 * (size_t)variant + mode;
            const uint32_t op = operators[case_index * 7 % COUNT_OF(operators)];
            check_boundary_counts((scan_desc){70001, OP_ADD, mode, variant});
            check_capacity((scan_desc){20011, op, mode, variant});
        }
    }
    check_capacity((scan_desc){.capacity = 0});
}

// No value may be mistaken for a tile's status or for padding.
static void test_scans_extreme_values(void **) {
    const uint32_t ops[] = {OP_ADD, OP_MIN, OP_MAX | TYPE_I32};
    const uint32_t extremes[] = {0, UINT32_MAX, INT32_MAX, 0x80000000};
    for (size_t op_index = 0; op_index < COUNT_OF(ops); op_index++) {
        const scan_fixture fixture =
            make_fixture((scan_desc){30011, ops[op_index], SCAN_EXCLUSIVE});
        for (size_t extreme_index = 0; extreme_index < COUNT_OF(extremes); extreme_index++) {
            for (size_t i = 0; i < fixture.desc.capacity; i++) {
                fixture.values[i] = extremes[extreme_index];
            }
            check_values(&fixture, fixture.desc.capacity);
        }
        free_fixture(&fixture);
    }
}

// ---- Subgroups and tiles ----

static void subgroups_scan_in_every_build(void **) {
    assert_null(scan_missing(gpu, GPU_SUBGROUP_SHARED));
    for (gpu_subgroup_build build = 0; build < GPU_SUBGROUP_BUILDS; build++) {
        const scan_tuning tuning = {true, build, WORKGROUP_SIZE, .items = 8, .withhold = 5};
        if (!scan_missing(gpu, build)) {
            check_boundary_counts((scan_desc){40009, OP_ADD, SCAN_EXCLUSIVE, .tuning = tuning});
            check_capacity((scan_desc){20011, OP_MAX | TYPE_F32, .variant = SCAN_MANY_ITEMS,
                                       .tuning = {true, build, .items = 1}});
        }
    }
}

static void subgroups_scan_with_the_default_tuning(void **) {
    check_boundary_counts((scan_desc){.capacity = 100003});
    check_boundary_counts((scan_desc){.capacity = 100003, .mode = SCAN_REDUCE});
}

static void test_scans_with_every_item_layout(void **) {
    const scan_tuning tunings[] = {{.items = 1},  {.items = 4},
                                   {.items = 7},  {.items = 8, .consecutive = true},
                                   {.items = 20}, {.items = 20, .consecutive = true}};
    for (size_t i = 0; i < COUNT_OF(tunings); i++) {
        scan_desc desc = {20011, OP_ADD, i % 2 ? SCAN_EXCLUSIVE : SCAN_INCLUSIVE,
                          i % 3 ? SCAN_FALLBACK : SCAN_MANY_ITEMS, tunings[i]};
        desc.tuning.workgroup_size = WORKGROUP_SIZE;
        check_boundary_counts(desc);
    }
}

static void test_scans_more_than_65535_tiles(void **) {
    const uint32_t count = 65536 * WORKGROUP_SIZE + 1;
    const scan_tuning tuning = {.workgroup_size = WORKGROUP_SIZE, .items = 1};
    check_capacity((scan_desc){count, .tuning = tuning});
    check_capacity((scan_desc){count, .mode = SCAN_REDUCE, .tuning = tuning});
}

// With at most 7 workgroups per row, the dispatches are folded and have surplus workgroups.
static void strict_small_scans_within_minimum_limits(void **) {
    reopen_strict_gpu("maxComputeWorkGroupCount[0]=7");
    check_capacity((scan_desc){70001, .variant = SCAN_FALLBACK});
    check_capacity((scan_desc){70001, .variant = SCAN_MANY_ITEMS});
    assert_null(scan_make(gpu, &(scan_desc){.tuning.workgroup_size = 256}));
    assert_gpu_error(GPU_UNSUPPORTED, "workgroup_size (256) exceeds the device's 128");
}

// The tile size grows with the capacity, so each count may use another configuration.
static void test_scans_large_counts(void **) {
    const uint32_t max_count = gpu_is_discrete(gpu) ? 1 << 27 : 1 << 21;
    for (uint32_t count = 1 << 19; count <= max_count; count *= 4) {
        for (scan_mode mode = SCAN_INCLUSIVE; mode <= SCAN_REDUCE; mode++) {
            check_capacity((scan_desc){count + 3, OP_ADD, mode});
        }
    }
    if (gpu_is_discrete(gpu)) {
        check_capacity((scan_desc){40000003, .variant = SCAN_MANY_ITEMS});
    }
}

// ---- Look-back ----

// Every withheld tile except the last is recomputed at least once, by its successor.
static void test_falls_back_for_unpublished_tiles(void **) {
    for (uint32_t withhold = 1; withhold <= 3; withhold++) {
        const scan_tuning tuning = {.workgroup_size = WORKGROUP_SIZE,
                                    .items = 4,
                                    .withhold = withhold,
                                    .collect_statistics = true};
        const uint32_t count = withhold > 1 && gpu_is_discrete(gpu) ? 5000011 : 20011;
        const uint32_t op = withhold == 2 ? OP_MIN | TYPE_F32 : OP_ADD;
        const scan_fixture fixture = make_fixture((scan_desc){count, op, .tuning = tuning});
        check_random_values(&fixture, count);
        const uint32_t tile_count = gpu_divide_up(count, WORKGROUP_SIZE * tuning.items);
        assert_true(scan_get_fallback_count(fixture.scanner) >=
                    gpu_divide_up(tile_count - 1, withhold));
        free_fixture(&fixture);
    }
}

// Tile states are tagged with the scan's epoch, which wraps around after 16,384 scans. A tag that
// wrongly matches gives a wrong result, and one that wrongly differs causes a fallback.
static void test_reuses_tile_states_across_epochs(void **) {
    constexpr uint32_t EPOCH_COUNT = 16384;
    constexpr uint32_t CHECKED_COUNT = 8;
    constexpr uint32_t CAPACITY = 50021;
    const scan_tuning tuning = {
        .workgroup_size = WORKGROUP_SIZE, .items = 1, .collect_statistics = true};
    const scan_fixture fixture = make_fixture((scan_desc){CAPACITY, .tuning = tuning});
    for (uint32_t i = 0; i < EPOCH_COUNT + CHECKED_COUNT; i++) {
        if (i % EPOCH_COUNT < CHECKED_COUNT || i == EPOCH_COUNT - 1) {
            check_random_values(&fixture, i % 2 ? get_random_word() % CAPACITY : CAPACITY);
        } else {
            scan_record(fixture.scanner, fixture.values_buffer, fixture.results_buffer, 1);
        }
    }
    if (is_lavapipe()) {
        assert_int_equal(scan_get_fallback_count(fixture.scanner), 0);
    }
    free_fixture(&fixture);
}

// ---- Floats ----

static uint32_t get_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static bool is_nan(uint32_t bits) {
    return (bits & INT32_MAX) > get_bits(INFINITY);
}

static void test_sums_small_integers_exactly_and_propagates_infinity_and_nan(void **) {
    constexpr uint32_t COUNT = 50021;
    constexpr uint32_t INFINITY_INDEX = 30001;
    constexpr uint32_t NAN_INDEX = 40001;
    const scan_fixture fixture = make_fixture((scan_desc){COUNT, OP_ADD | TYPE_F32});
    for (size_t i = 0; i < COUNT; i++) {
        fixture.values[i] = get_bits((float)(get_random_word() % 200) - 50);
    }
    fixture.values[INFINITY_INDEX] = get_bits(INFINITY);
    fixture.values[NAN_INDEX] = get_bits(NAN);
    run_scan(&fixture, COUNT);
    float total = 0;
    for (size_t i = 0; i < COUNT; i++) {
        float value;
        memcpy(&value, &fixture.values[i], sizeof value);
        total += value;
        assert_true(i < NAN_INDEX ? fixture.results[i] == get_bits(total)
                                  : is_nan(fixture.results[i]));
    }
    free_fixture(&fixture);
}

// Each value fills a run that is longer than a tile, so it also occurs as a tile's aggregate.
static void check_special_floats(uint32_t op, float sign) {
    constexpr uint32_t RUN_LENGTH = 5003;
    const float values[] = {NAN, -INFINITY, -1, -NAN, -0.0f, 0, -0.0f, 1e-40f, INFINITY, NAN};
    const float maxima[] = {-INFINITY, -INFINITY, -1, -1, -0.0f, 0, 0, 1e-40f, INFINITY, INFINITY};
    const scan_fixture fixture = make_fixture((scan_desc){RUN_LENGTH * COUNT_OF(values), op});
    for (size_t i = 0; i < fixture.desc.capacity; i++) {
        fixture.values[i] = get_bits(sign * values[i / RUN_LENGTH]);
    }
    run_scan(&fixture, fixture.desc.capacity);
    for (size_t i = 0; i < fixture.desc.capacity; i++) {
        assert_int_equal(fixture.results[i], get_bits(sign * maxima[i / RUN_LENGTH]));
    }
    free_fixture(&fixture);
}

static void test_skips_nan_and_orders_zeros_in_float_min_max(void **) {
    check_special_floats(OP_MAX | TYPE_F32, 1);
    check_special_floats(OP_MIN | TYPE_F32, -1);
}

// Both variants stay within the documented error bound, and SCAN_MANY_ITEMS is deterministic.
static void test_bounds_and_repeats_rounded_sums(void **) {
    const uint32_t count = gpu_is_discrete(gpu) ? 5000011 : 70001;
    uint32_t *first_results = test_malloc(count * sizeof(uint32_t));
    for (scan_variant variant = SCAN_FALLBACK; variant <= SCAN_MANY_ITEMS; variant++) {
        const scan_fixture fixture =
            make_fixture((scan_desc){count, OP_ADD | TYPE_F32, .variant = variant});
        for (size_t i = 0; i < count; i++) {
            fixture.values[i] = get_bits((float)get_random_word() * 0x1p-32f);
        }
        check_values(&fixture, count);
        memcpy(first_results, fixture.results, count * sizeof(uint32_t));
        for (int repetition = 0; variant == SCAN_MANY_ITEMS && repetition < 3; repetition++) {
            run_scan(&fixture, count);
            assert_memory_equal(fixture.results, first_results, count * sizeof(uint32_t));
        }
        free_fixture(&fixture);
    }
    test_free(first_results);
}

// ---- Validation ----

static void test_rejects_invalid_descriptors(void **) {
    const struct {
        scan_desc desc;
        const char *message;
    } cases[] = {
        {{.capacity = SCAN_MAX_COUNT + 1}, "desc.capacity (536870913) is outside"},
        {{.op = OP_AND | TYPE_F32}, "desc.op (20) combines a bitwise operator with TYPE_F32"},
        {{.op = OP_OR | TYPE_F32}, "desc.op (21) combines a bitwise"},
        {{.op = OP_XOR | TYPE_F32}, "desc.op (22) combines a bitwise"},
        {{.op = 7}, "desc.op (7) has no valid OP_ constant"},
        {{.op = TYPE_I32 | TYPE_F32}, "desc.op (24) has no valid TYPE_ constant"},
        {{.op = 32}, "desc.op (32) has no valid TYPE_ constant"},
        {{.mode = 9}, "desc.mode (9) is outside the range 0 to 2"},
        {{.variant = 9}, "desc.variant (9) is outside the range 0 to 1"},
        {{.tuning.build = 4}, "desc.tuning.build (4) is outside"},
        {{.tuning.items = 129}, "desc.tuning.items (129) is outside the range 0 to 128"},
        {{.tuning.workgroup_size = 96}, "workgroup_size (96) is not a power of two"},
        {{.tuning.workgroup_size = 2}, "workgroup_size (2) is less than 64"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scan *scanner = scan_make(gpu, &cases[i].desc);
        assert_null(scanner);
        scan_record(scanner, nullptr, nullptr, 0);
        assert_int_equal(scan_get_fallback_count(scanner), 0);
        scan_free(scanner);
        assert_gpu_error(GPU_FAILED, cases[i].message);
    }
    assert_non_null(scan_missing(gpu, GPU_SUBGROUP_BUILDS));
    assert_gpu_error(GPU_FAILED, "scan_missing: build (4) is outside");
}

static void test_rejects_invalid_arguments(void **) {
    enum { NONE, VALUES, RESULTS, TOO_SMALL };
    const struct {
        int values, results;
        uint32_t count;
        const char *message;
    } cases[] = {
        {VALUES, VALUES, 10, "values and results must be different buffers"},
        {VALUES, RESULTS, 11, "count (11) exceeds desc.capacity (10)"},
        {TOO_SMALL, RESULTS, 10, "values has 39 bytes, but 40 are required"},
        {VALUES, TOO_SMALL, 10, "results has 39 bytes, but 40 are required"},
        {NONE, RESULTS, 0, "values is NULL"},
        {VALUES, NONE, 0, "results is NULL"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scan *scanner = scan_make(gpu, &(scan_desc){.capacity = 10});
        gpu_buffer *buffers[] = {nullptr, make_buffer("values", nullptr, 44),
                                 make_buffer("results", nullptr, 44),
                                 make_buffer("too_small", nullptr, 39)};
        scan_record(scanner, buffers[cases[i].values], buffers[cases[i].results], cases[i].count);
        scan_free(scanner);
        assert_gpu_error(GPU_FAILED, cases[i].message);
    }
}

static void test_uses_defaults_for_null_descriptor(void **) {
    scan *scanner = scan_make(gpu, nullptr);
    assert_non_null(scanner);
    assert_int_equal(scan_get_fallback_count(scanner), 0);
    scan_free(scanner);
    assert_gpu_error(GPU_FAILED, "desc.tuning.collect_statistics is false");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(subgroups_have_the_expected_size),
        GPU_TEST(test_scans_with_every_operator_in_every_mode),
        GPU_TEST(test_scans_with_both_variants),
        GPU_TEST(test_scans_extreme_values),
        GPU_TEST(subgroups_scan_in_every_build),
        GPU_TEST(subgroups_scan_with_the_default_tuning),
        GPU_TEST(test_scans_with_every_item_layout),
        GPU_TEST(test_scans_more_than_65535_tiles),
        GPU_TEST(strict_small_scans_within_minimum_limits),
        GPU_TEST(test_scans_large_counts),
        SINGLE_THREADED_GPU_TEST(test_falls_back_for_unpublished_tiles),
        SINGLE_THREADED_GPU_TEST(test_reuses_tile_states_across_epochs),
        GPU_TEST(test_sums_small_integers_exactly_and_propagates_infinity_and_nan),
        GPU_TEST(test_skips_nan_and_orders_zeros_in_float_min_max),
        GPU_TEST(test_bounds_and_repeats_rounded_sums),
        GPU_TEST(test_rejects_invalid_descriptors),
        GPU_TEST(test_rejects_invalid_arguments),
        GPU_TEST(test_uses_defaults_for_null_descriptor),
    };
    return RUN_TESTS(tests, argc, argv);
}
