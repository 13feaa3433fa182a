// The teaching variants of 04-prefix-sum against the CPU reference. The tests named subgroups_*
// also run at other subgroup sizes.
#define _POSIX_C_SOURCE 200809L // setenv

#include "fixture.h"
#include "reference.h"
#include "variants.h"

#include <stdlib.h>
#include <string.h>

static constexpr uint32_t LOOK_BACK_TILE_SIZE = 4096;
static constexpr uint32_t GUARD_COUNT = 64;
static constexpr uint32_t GUARD_WORD = 0x5A5A5A5B;

// On i32, the operators other than min and max are those of u32.
static const uint32_t operators[] = {
    OP_MAX | TYPE_F32, OP_ADD | TYPE_F32, OP_MIN | TYPE_I32, OP_MUL | TYPE_F32, OP_MIN | TYPE_F32,
    OP_MAX | TYPE_I32, OP_ADD | TYPE_I32, OP_MUL | TYPE_U32, OP_MIN | TYPE_U32, OP_MAX | TYPE_U32,
    OP_AND | TYPE_U32, OP_OR | TYPE_U32,  OP_XOR | TYPE_U32};

static const variant_id multi_pass_variants[] = {VARIANT_DOUBLING, VARIANT_SHARED_MEMORY,
                                                 VARIANT_SUBGROUPS};

// A scan, with arrays and buffers that hold its capacity followed by guard words.
typedef struct scan_case {
    variant_id variant;
    scan_desc desc;
    variant_scan *scanner;
    uint32_t *values, *results;
    gpu_buffer *values_buffer, *results_buffer;
} scan_case;

static scan_case make_case(variant_id variant, scan_desc desc) {
    assert_null(get_missing_feature(gpu, variant));
    const size_t size = ((size_t)desc.capacity + GUARD_COUNT) * sizeof(uint32_t);
    return (scan_case){variant,
                       desc,
                       make_variant_scan(gpu, variant, &desc),
                       test_malloc(size),
                       test_malloc(size),
                       make_buffer("values", nullptr, size),
                       make_buffer("results", nullptr, size)};
}

static void free_case(const scan_case *test) {
    free_variant_scan(test->scanner);
    test_free(test->values);
    test_free(test->results);
    gpu_free_buffer(test->values_buffer);
    gpu_free_buffer(test->results_buffer);
}

// Scans the first `count` values into test->results, and asserts that nothing follows the results.
static void run_scan(const scan_case *test, uint32_t count) {
    const size_t result_count = test->desc.mode == SCAN_REDUCE ? 1 : count;
    fill_random_bytes((uint8_t *)&test->values[count], GUARD_COUNT * sizeof(uint32_t));
    gpu_write(test->values_buffer, test->values, ((size_t)count + GUARD_COUNT) * sizeof(uint32_t));
    gpu_fill(test->results_buffer, GUARD_WORD);
    record_variant_scan(test->scanner, test->values_buffer, test->results_buffer, count);

    const size_t read_count = result_count + GUARD_COUNT - 1;
    if (!gpu_read(test->results_buffer, test->results, read_count * sizeof(uint32_t))) {
        // Only a device that is not known to make forward progress may time out.
        assert_true(!gpu_is_discrete(gpu) && !is_lavapipe());
        free_case(test);
        assert_gpu_error(GPU_FAILED, "look-back gave up");
        skip();
    }
    for (size_t i = result_count; i < read_count; i++) {
        assert_int_equal(test->results[i], GUARD_WORD);
    }
}

static void check_random_values(const scan_case *test, uint32_t count) {
    const scan_desc *desc = &test->desc;
    generate_values(desc->op, get_random_word(), test->values, count);
    run_scan(test, count);
    const scan_comparison comparison =
        check_scan(desc->op, desc->mode, test->values, count, test->results);
    if (comparison.status != SCAN_MATCH) {
        fail_msg("variant %u, op %u, mode %u, count %u: result %zu is %#x, expected %#x",
                 test->variant, desc->op, desc->mode, count, comparison.index,
                 test->results[comparison.index], comparison.expected);
    }
}

static void check_capacity(variant_id variant, scan_desc desc) {
    const scan_case test = make_case(variant, desc);
    check_random_values(&test, desc.capacity);
    free_case(&test);
}

// Sums in every mode, at the counts on either side of where a vector, subgroup, tile or level ends.
static void check_boundary_counts(variant_id variant) {
    const uint32_t boundaries[] = {1, 4, 32, 128, 256, 1024, 4096, 8192, 16384};
    for (scan_mode mode = SCAN_INCLUSIVE; mode <= SCAN_REDUCE; mode++) {
        const scan_case test = make_case(variant, (scan_desc){70001, OP_ADD, mode});
        check_random_values(&test, test.desc.capacity);
        for (size_t i = 0; i < COUNT_OF(boundaries); i++) {
            for (uint32_t count = boundaries[i] - 1; count <= boundaries[i] + 1; count++) {
                check_random_values(&test, count);
            }
        }
        free_case(&test);
    }
}

// Lavapipe's threads make no forward progress while the machine is busy, but a single thread does.
static int open_single_threaded_gpu(void **state) {
    setenv("LP_NUM_THREADS", "1", true);
    return open_gpu(state);
}

static int close_single_threaded_gpu(void **state) {
    unsetenv("LP_NUM_THREADS");
    return close_gpu(state);
}

#define LOOK_BACK_TEST(test) \
    cmocka_unit_test_setup_teardown(test, open_single_threaded_gpu, close_single_threaded_gpu)

// ---- Multi-pass variants ----

static void test_multi_pass_variants_scan_boundary_counts(void **) {
    for (size_t i = 0; i < COUNT_OF(multi_pass_variants); i++) {
        check_boundary_counts(multi_pass_variants[i]);
    }
}

static void test_multi_pass_variants_apply_every_operator(void **) {
    for (size_t i = 0; i < COUNT_OF(multi_pass_variants); i++) {
        for (size_t j = 0; j < COUNT_OF(operators); j++) {
            const scan_mode mode = (scan_mode)((i + j) % 3);
            check_capacity(multi_pass_variants[i], (scan_desc){20011, operators[j], mode});
        }
    }
}

static void test_multi_pass_float_sums_repeat_bit_for_bit(void **) {
    const uint32_t count = gpu_is_discrete(gpu) ? 5000011 : 70001;
    const scan_desc desc = {count, OP_ADD | TYPE_F32};
    uint32_t *first_results = test_malloc(count * sizeof *first_results);
    for (size_t i = 0; i < COUNT_OF(multi_pass_variants); i++) {
        const scan_case test = make_case(multi_pass_variants[i], desc);
        for (uint32_t j = 0; j < count; j++) { // unlike generated values, these sums are rounded
            memcpy(&test.values[j], &(float){(float)get_random_word()}, sizeof(float));
        }
        run_scan(&test, count);
        assert_int_equal(check_scan(desc.op, desc.mode, test.values, count, test.results).status,
                         SCAN_MATCH);
        memcpy(first_results, test.results, count * sizeof *first_results);
        for (int repetition = 0; repetition < 3; repetition++) {
            run_scan(&test, count);
            assert_memory_equal(test.results, first_results, count * sizeof *first_results);
        }
        free_case(&test);
    }
    test_free(first_results);
}

// ---- Look-back ----

static void test_look_back_scans_boundary_counts(void **) {
    check_boundary_counts(VARIANT_LOOK_BACK);
}

static void test_look_back_applies_other_operators(void **) {
    for (scan_mode mode = SCAN_INCLUSIVE; mode <= SCAN_REDUCE; mode++) {
        check_capacity(VARIANT_LOOK_BACK, (scan_desc){20011, operators[mode], mode});
    }
}

// A state left by the previous scan would give a wrong prefix or a timeout.
static void test_look_back_is_reusable(void **) {
    const scan_case test = make_case(VARIANT_LOOK_BACK, (scan_desc){.capacity = 50021});
    for (int i = 0; i < 16; i++) {
        const uint32_t capacity = test.desc.capacity;
        check_random_values(&test, i % 2 ? get_random_word() % capacity : capacity);
    }
    free_case(&test);
}

static void test_look_back_timeout_fails_the_next_read(void **) {
    const scan_case test = make_case(
        VARIANT_LOOK_BACK, (scan_desc){.capacity = LOOK_BACK_TILE_SIZE + 1, .tuning.withhold = 1});
    check_random_values(&test, LOOK_BACK_TILE_SIZE); // a single tile waits for no other
    record_variant_scan(test.scanner, test.values_buffer, test.results_buffer, test.desc.capacity);
    // A later scan succeeds, and must not clear the timeout.
    record_variant_scan(test.scanner, test.values_buffer, test.results_buffer, 1);
    assert_false(gpu_read(test.results_buffer, test.results, sizeof(uint32_t)));
    free_case(&test);
    assert_gpu_error(GPU_FAILED, "timeout after");
}

// ---- Other devices ----

static void subgroups_of_any_size_give_the_same_results(void **) {
    check_capacity(VARIANT_SUBGROUPS, (scan_desc){20011, OP_ADD, SCAN_EXCLUSIVE});
    check_capacity(VARIANT_SUBGROUPS, (scan_desc){20011, OP_MAX | TYPE_F32, SCAN_INCLUSIVE});
    check_capacity(VARIANT_LOOK_BACK, (scan_desc){20011, OP_ADD, SCAN_INCLUSIVE});
}

static void check_teaching_variants(uint32_t count) {
    for (size_t i = 0; i < COUNT_OF(multi_pass_variants); i++) {
        check_capacity(multi_pass_variants[i], (scan_desc){.capacity = count});
    }
    check_capacity(VARIANT_LOOK_BACK, (scan_desc){.capacity = count});
}

// The smaller count has more tiles than one look-back window.
static void test_scans_large_counts(void **) {
    check_teaching_variants(gpu_is_discrete(gpu) ? 40000003 : 130 * LOOK_BACK_TILE_SIZE + 3);
}

// Every variant needs more workgroups than fit in one row, and the last row has too many.
static void strict_folds_dispatches_within_minimum_limits(void **) {
    reopen_strict_gpu("maxComputeWorkGroupCount[0]=7");
    check_teaching_variants(70001);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(subgroups_have_the_expected_size),
        GPU_TEST(test_multi_pass_variants_scan_boundary_counts),
        GPU_TEST(test_multi_pass_variants_apply_every_operator),
        GPU_TEST(test_multi_pass_float_sums_repeat_bit_for_bit),
        LOOK_BACK_TEST(test_look_back_scans_boundary_counts),
        LOOK_BACK_TEST(test_look_back_applies_other_operators),
        LOOK_BACK_TEST(test_look_back_is_reusable),
        LOOK_BACK_TEST(test_look_back_timeout_fails_the_next_read),
        LOOK_BACK_TEST(subgroups_of_any_size_give_the_same_results),
        LOOK_BACK_TEST(test_scans_large_counts),
        LOOK_BACK_TEST(strict_folds_dispatches_within_minimum_limits),
    };
    return RUN_TESTS(tests, argc, argv);
}
