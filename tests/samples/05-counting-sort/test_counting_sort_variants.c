// The counting sort's teaching variants against the CPU reference.
#include "sort_fixture.h"

#include "reference.h"
#include "variants.h"

constexpr int VARIANT_COUNT = TEACHING_COUNTING_SORT_VARIANT_COUNT;
constexpr uint32_t SMALL_COUNT = 2600; // one full scatter tile and a partial one

static void record_sort(teaching_counting_sort *sort, const sort_fixture *fixture) {
    sort_fixture_upload(fixture);
    teaching_counting_sort_record(
        sort, &(counting_sort_args){fixture->keys, fixture->sorted_keys, fixture->values,
                                    fixture->sorted_values, (uint32_t)fixture->input.count});
}

static void assert_sorts(teaching_counting_sort *sort, const sort_fixture *fixture) {
    record_sort(sort, fixture);
    sort_on_cpu(&fixture->input, &fixture->expected);
    sort_fixture_check(fixture, false);
}

// Sorts every key pattern at desc.capacity, and with `boundary_counts` those counts below it.
static void check_variant(teaching_counting_sort_variant variant, counting_sort_desc desc,
                          bool boundary_counts) {
    teaching_counting_sort *sort = teaching_counting_sort_make(gpu, variant, &desc);
    sort_fixture fixture = sort_fixture_make(desc.capacity, desc.pairs);
    for (key_pattern pattern = 0; pattern < KEY_PATTERN_COUNT; pattern++) {
        sort_fixture_generate(&fixture, desc.capacity, pattern, desc.buckets);
        assert_sorts(sort, &fixture);
    }
    uint32_t count;
    for (size_t i = 1; boundary_counts && get_boundary_count(i, desc.capacity, &count); i++) {
        sort_fixture_generate(&fixture, count, KEYS_UNIFORM, desc.buckets);
        assert_sorts(sort, &fixture);
    }
    sort_fixture_free(&fixture);
    teaching_counting_sort_free(sort);
}

static void check_every_variant(counting_sort_desc desc, bool boundary_counts) {
    for (int variant = 0; variant < VARIANT_COUNT; variant++) {
        check_variant(variant, desc, boundary_counts);
    }
}

static void test_sorts_with_any_bucket_count(void **) {
    static const uint32_t bucket_counts[] = {1,    2,    3,    255,  256,   257,
                                             1000, 1024, 1025, 2049, 65535, 65536};
    for (size_t i = 0; i < COUNT_OF(bucket_counts); i++) {
        check_every_variant((counting_sort_desc){SMALL_COUNT, bucket_counts[i], .pairs = true},
                            bucket_counts[i] == 255 || bucket_counts[i] == 1000);
    }
}

static void test_sorts_keys_without_values(void **) {
    check_every_variant((counting_sort_desc){SMALL_COUNT, .buckets = 777}, true);
    check_every_variant((counting_sort_desc){SMALL_COUNT, .buckets = 77}, true);
}

static void test_sorts_zero_keys_and_whole_tiles(void **) {
    check_every_variant((counting_sort_desc){0, .buckets = 5}, false);
    check_every_variant((counting_sort_desc){16384, .buckets = 5}, false);
}

static void subgroups_sort_pairs(void **) {
    const counting_sort_desc desc = {SMALL_COUNT, .buckets = 300, .pairs = true};
    check_variant(TEACHING_STAGGERED, desc, true);
    check_variant(TEACHING_GLOBAL_ATOMICS, desc, false);
}

// Every dispatch has an odd number of workgroups, so its last row of two has a surplus one.
static void strict_small_sorts_with_folded_dispatches(void **) {
    reopen_strict_gpu("maxComputeWorkGroupCount[0]=2");
    check_every_variant((counting_sort_desc){32800, .buckets = 601, .pairs = true}, false);
}

// Records a sort of keys whose largest invalid one is `invalid_key`.
static teaching_counting_sort *record_invalid_keys(teaching_counting_sort_variant variant,
                                                   sort_fixture *fixture, uint32_t invalid_key) {
    const counting_sort_desc desc = {SMALL_COUNT, .buckets = 777, .pairs = true};
    teaching_counting_sort *sort = teaching_counting_sort_make(gpu, variant, &desc);
    sort_fixture_generate(fixture, SMALL_COUNT - 1, KEYS_UNIFORM, desc.buckets);
    fixture->input.words[0] = desc.buckets;
    fixture->input.words[SMALL_COUNT - 2] = invalid_key;
    record_sort(sort, fixture);
    return sort;
}

// The newest read callback runs first, so this one reads before the sort's fails the context.
static void assert_guard_words_intact(void *fixture) {
    function_called();
    sort_fixture_download(fixture);
}

static void test_invalid_key_fails_the_read_and_stays_in_bounds(void **) {
    static const uint32_t invalid_keys[] = {777, 1024, 0x10000, 0x40000000, 0xFFFFFFFF};
    for (int variant = 0; variant < VARIANT_COUNT; variant++) {
        for (size_t i = 0; i < COUNT_OF(invalid_keys); i++) {
            sort_fixture fixture = sort_fixture_make(SMALL_COUNT, true);
            teaching_counting_sort *sort = record_invalid_keys(variant, &fixture, invalid_keys[i]);
            expect_function_call(assert_guard_words_intact);
            gpu_make_read_callback(gpu, assert_guard_words_intact, &fixture);
            uint32_t first_key;
            assert_false(gpu_read(fixture.sorted_keys, &first_key, sizeof first_key));
            teaching_counting_sort_free(sort);
            sort_fixture_free(&fixture);

            char message[64];
            snprintf(message, sizeof message, "the key %u is not less than .buckets (777)",
                     invalid_keys[i]);
            assert_gpu_error(GPU_FAILED, message);
        }
    }
}

static void test_invalid_key_is_reported_on_free(void **) {
    sort_fixture fixture = sort_fixture_make(SMALL_COUNT, true);
    teaching_counting_sort_free(record_invalid_keys(TEACHING_RESERVED, &fixture, 900));
    sort_fixture_free(&fixture);
    assert_gpu_error(GPU_FAILED, "the key 900 ");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(subgroups_have_the_expected_size),
        GPU_TEST(test_sorts_with_any_bucket_count),
        GPU_TEST(test_sorts_keys_without_values),
        GPU_TEST(test_sorts_zero_keys_and_whole_tiles),
        GPU_TEST(subgroups_sort_pairs),
        GPU_TEST(strict_small_sorts_with_folded_dispatches),
        GPU_TEST(test_invalid_key_fails_the_read_and_stays_in_bounds),
        GPU_TEST(test_invalid_key_is_reported_on_free),
    };
    return RUN_TESTS(tests, argc, argv);
}
