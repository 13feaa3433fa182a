// The CPU reference of 04-prefix-sum: what it accepts, what it rejects, and its stated coverage.
#include "fixture.h"
#include "reference.h"

#include <math.h>
#include <string.h>

static constexpr uint32_t FLOAT_SUM = OP_ADD | TYPE_F32;
static constexpr uint32_t FLOAT_PRODUCT = OP_MUL | TYPE_F32;

typedef struct float_case {
    uint32_t op;
    scan_mode mode;
    size_t count;
    uint32_t *values, *results;
} float_case;

static float_case make_case(uint32_t op, scan_mode mode, size_t count) {
    return (float_case){op, mode, count, test_malloc(count * sizeof(uint32_t)),
                        test_malloc(count * sizeof(uint32_t))};
}

static void free_case(const float_case *test) {
    test_free(test->values);
    test_free(test->results);
}

static void store_float(uint32_t *word, double value) {
    memcpy(word, &(float){(float)value}, sizeof *word);
}

// Checks the results of a scan that skips `lost_count` values from index `first_lost` on.
static scan_comparison check_with_lost_values(const float_case *test, size_t first_lost,
                                              size_t lost_count) {
    double total = test->op == FLOAT_SUM ? 0 : 1;
    for (size_t i = 0; i < test->count; i++) {
        const double previous_total = total;
        float value;
        memcpy(&value, &test->values[i], sizeof value);
        if (i < first_lost || i >= first_lost + lost_count) {
            total = test->op == FLOAT_SUM ? total + value : total * value;
        }
        store_float(&test->results[test->mode == SCAN_REDUCE ? 0 : i],
                    test->mode == SCAN_EXCLUSIVE ? previous_total : total);
    }
    return check_scan(test->op, test->mode, test->values, test->count, test->results);
}

static void assert_coverage(const float_case *test, sample_check expected) {
    const scan_comparison comparison = check_with_lost_values(test, 0, 0);
    assert_int_equal(comparison.status, SCAN_MATCH);
    assert_int_equal(comparison.coverage, expected);
}

// The tile is the last but one, where tolerances are widest.
static void assert_detects_lost_tile(const float_case *test, size_t tile_size) {
    const size_t first_lost = (test->count / tile_size - 2) * tile_size;
    assert_int_equal(check_with_lost_values(test, first_lost, tile_size).status, SCAN_MISMATCH);
}

static void check_generated_input(uint32_t op, scan_mode mode, size_t count) {
    const float_case test = make_case(op, mode, count);
    generate_values(op, count, test.values, count);
    assert_coverage(&test, CHECK_FULL);
    assert_detects_lost_tile(&test, 128);
    free_case(&test);
}

static void test_full_check_of_generated_input_detects_a_lost_tile(void **) {
    for (scan_mode mode = SCAN_INCLUSIVE; mode <= SCAN_REDUCE; mode++) {
        for (size_t count = 300; count < 1 << 21; count *= 16) {
            check_generated_input(FLOAT_SUM, mode, count);
            check_generated_input(FLOAT_PRODUCT, mode, count);
        }
    }
    check_generated_input(FLOAT_SUM, SCAN_INCLUSIVE, (1 << 24) + 1);
}

static void fill_uniform(const float_case *test, double min, double max) {
    for (size_t i = 0; i < test->count; i++) {
        const double fraction = (double)sample_get_random(1, i) * 0x1p-64;
        store_float(&test->values[i], min + (max - min) * fraction);
    }
}

static void test_rounded_sum_is_full_only_while_a_lost_tile_fails(void **) {
    float_case test = make_case(FLOAT_SUM, SCAN_INCLUSIVE, 1 << 24);
    fill_uniform(&test, 0, 1);
    assert_coverage(&test, CHECK_SAMPLED);
    assert_detects_lost_tile(&test, 4096);
    test.mode = SCAN_REDUCE;
    assert_detects_lost_tile(&test, 4096);

    test.count = 1 << 20;
    for (test.mode = SCAN_INCLUSIVE; test.mode <= SCAN_REDUCE; test.mode++) {
        assert_coverage(&test, CHECK_FULL);
        assert_detects_lost_tile(&test, 128);
    }
    free_case(&test);
}

static void test_tiles_that_change_less_than_the_tolerance_lower_the_coverage(void **) {
    float_case test = make_case(FLOAT_SUM, SCAN_INCLUSIVE, 1 << 18);
    fill_uniform(&test, -1, 1);
    assert_coverage(&test, CHECK_SAMPLED);
    test.op = FLOAT_PRODUCT;
    fill_uniform(&test, 0.9999, 1.0001);
    assert_coverage(&test, CHECK_SAMPLED);
    free_case(&test);
}

static void test_tells_range_errors_from_results_of_the_sequential_loop(void **) {
    const struct {
        uint32_t op;
        float values[3], result;
        unsigned status;
        sample_check coverage;
    } cases[] = {
        {FLOAT_SUM, {-3e38f, 3e38f, 3e38f}, 3e38f, SCAN_MATCH, CHECK_FULL},
        {FLOAT_SUM, {-3e38f, 3e38f, 3e38f}, INFINITY, SCAN_OVERFLOW},
        {FLOAT_SUM, {-3e38f, 3e38f, 3e38f}, 0, SCAN_MISMATCH},
        {FLOAT_SUM, {3e38f, 3e38f, -3e38f}, INFINITY, SCAN_MATCH, CHECK_NONE},
        {FLOAT_SUM, {3e38f, 3e38f, -3e38f}, NAN, SCAN_OVERFLOW},
        {FLOAT_SUM, {1, NAN, 1}, NAN, SCAN_MATCH, CHECK_NONE},
        {FLOAT_SUM, {1, INFINITY, 1}, 2, SCAN_MISMATCH},
        {FLOAT_SUM, {1, 2, 3}, INFINITY, SCAN_MISMATCH},
        {FLOAT_SUM, {1, 2, 3}, 6.0000005f, SCAN_MISMATCH}, // no order of addition rounds
        {FLOAT_SUM, {0.1f, 0.2f, 0.3f}, 0.59999996f, SCAN_MATCH, CHECK_FULL},
        {FLOAT_PRODUCT, {0, 1e30f, 1e30f}, 0, SCAN_MATCH, CHECK_FULL},
        {FLOAT_PRODUCT, {0, 1e30f, 1e30f}, NAN, SCAN_OVERFLOW},
        {FLOAT_PRODUCT, {1e30f, 1e-30f, 1e-30f}, 0, SCAN_UNDERFLOW},
        {FLOAT_PRODUCT, {1e-30f, 1e-30f, 1e30f}, 0, SCAN_MATCH, CHECK_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t values[3], result;
        memcpy(values, cases[i].values, sizeof values);
        store_float(&result, cases[i].result);
        const scan_comparison comparison = check_scan(cases[i].op, SCAN_REDUCE, values, 3, &result);
        if (comparison.status != cases[i].status || comparison.coverage != cases[i].coverage) {
            fail_msg("case %zu has status %u and coverage %u", i, (unsigned)comparison.status,
                     (unsigned)comparison.coverage);
        }
    }
}

static void test_reports_the_index_of_the_first_mismatch(void **) {
    uint32_t values[3], results[3];
    memcpy(values, (float[]){1, 2, 3}, sizeof values);
    memcpy(results, (float[]){1, 3.001f, 6}, sizeof results);
    const uint32_t operators[] = {FLOAT_SUM, FLOAT_PRODUCT, OP_MAX | TYPE_F32, OP_ADD};
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        const scan_comparison comparison =
            check_scan(operators[i], SCAN_INCLUSIVE, values, 3, results);
        assert_int_equal(comparison.status, SCAN_MISMATCH);
        assert_int_equal(comparison.index, 1);
    }
}

static void test_timed_reference_passes_the_check(void **) {
    constexpr size_t COUNT = 300;
    uint32_t values[COUNT], results[COUNT];
    const uint32_t operators[] = {OP_ADD, FLOAT_SUM, FLOAT_PRODUCT, OP_MIN | TYPE_I32};
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        generate_values(operators[i], 1, values, COUNT);
        for (scan_mode mode = SCAN_INCLUSIVE; mode <= SCAN_REDUCE; mode++) {
            scan_on_cpu(operators[i], mode, values, COUNT, results);
            assert_int_equal(check_scan(operators[i], mode, values, COUNT, results).status,
                             SCAN_MATCH);
        }
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_full_check_of_generated_input_detects_a_lost_tile),
        cmocka_unit_test(test_rounded_sum_is_full_only_while_a_lost_tile_fails),
        cmocka_unit_test(test_tiles_that_change_less_than_the_tolerance_lower_the_coverage),
        cmocka_unit_test(test_tells_range_errors_from_results_of_the_sequential_loop),
        cmocka_unit_test(test_reports_the_index_of_the_first_mismatch),
        cmocka_unit_test(test_timed_reference_passes_the_check),
    };
    return RUN_TESTS(tests, argc, argv);
}
