// The radix sort's teaching variants against the CPU reference.
#include "sort_fixture.h"

#include "reference.h"
#include "variants.h"

#include <string.h>

constexpr int VARIANT_COUNT = TEACHING_RADIX_SORT_VARIANT_COUNT;
constexpr uint32_t SMALL_COUNT = 2000;
constexpr uint64_t KEY_LIMIT = UINT64_C(1) << 32;

static radix_sort_args get_sort_args(const sort_fixture *fixture) {
    return (radix_sort_args){fixture->keys, fixture->sorted_keys, fixture->values,
                             fixture->sorted_values, (uint32_t)fixture->input.count};
}

static void assert_sorts(teaching_radix_sort *sort, const radix_sort_desc *desc,
                         const sort_fixture *fixture, radix_sort_args args) {
    sort_fixture_upload(fixture);
    teaching_radix_sort_record(sort, &args);
    sort_on_cpu(desc, &fixture->input, &fixture->result, &fixture->expected);
    sort_fixture_check(fixture, true);
}

// Sorts every key pattern at desc.capacity, and with `boundary_counts` those counts below it.
static void check_variant(teaching_radix_sort_variant variant, radix_sort_desc desc,
                          bool boundary_counts) {
    teaching_radix_sort *sort = teaching_radix_sort_make(gpu, variant, &desc);
    sort_fixture fixture = sort_fixture_make(desc.capacity, desc.pairs);
    for (key_pattern pattern = 0; pattern < KEY_PATTERN_COUNT; pattern++) {
        sort_fixture_generate(&fixture, desc.capacity, pattern, KEY_LIMIT);
        assert_sorts(sort, &desc, &fixture, get_sort_args(&fixture));
    }
    uint32_t count;
    for (size_t i = 1; boundary_counts && get_boundary_count(i, desc.capacity, &count); i++) {
        // The first and last keys of each type's order, which include both float zeros.
        static const uint32_t extreme_keys[] = {0, 0xFFFFFFFF, 0x7FFFFFFF, 0x80000000};
        sort_fixture_generate(&fixture, count, KEYS_UNIFORM, KEY_LIMIT);
        memcpy(fixture.input.words, extreme_keys, sizeof extreme_keys);
        assert_sorts(sort, &desc, &fixture, get_sort_args(&fixture));
    }
    sort_fixture_free(&fixture);
    teaching_radix_sort_free(sort);
}

static void check_every_variant(radix_sort_desc desc, bool boundary_counts) {
    for (int variant = 0; variant < VARIANT_COUNT; variant++) {
        check_variant(variant, desc, boundary_counts);
    }
}

static void subgroups_sort_pairs_stably(void **) {
    check_every_variant((radix_sort_desc){SMALL_COUNT, .pairs = true}, true);
}

// The variants share get_digit(), so one variant per order covers it.
static void test_sorts_every_type_in_both_directions(void **) {
    check_variant(TEACHING_DIGITS, (radix_sort_desc){SMALL_COUNT, TYPE_U32, .descending = true},
                  true);
    check_variant(TEACHING_DIGITS, (radix_sort_desc){SMALL_COUNT, TYPE_I32}, true);
    check_variant(TEACHING_REORDER, (radix_sort_desc){SMALL_COUNT, TYPE_F32}, true);
    check_variant(TEACHING_REORDER,
                  (radix_sort_desc){SMALL_COUNT, TYPE_I32, .pairs = true, .descending = true},
                  true);
    check_variant(TEACHING_ONE_BIT, (radix_sort_desc){SMALL_COUNT, TYPE_F32, .descending = true},
                  false);
}

static void check_separate_and_in_place(teaching_radix_sort_variant variant, radix_sort_desc desc) {
    teaching_radix_sort *sort = teaching_radix_sort_make(gpu, variant, &desc);
    sort_fixture fixture = sort_fixture_make(desc.capacity, desc.pairs);
    sort_fixture_generate(&fixture, desc.capacity - 1, KEYS_UNIFORM, KEY_LIMIT);
    assert_sorts(sort, &desc, &fixture, get_sort_args(&fixture));
    assert_int_equal(read_word(fixture.keys, 7), fixture.input.words[7]);
    fixture.sorted_values = fixture.values;
    assert_sorts(sort, &desc, &fixture, get_sort_args(&fixture));
    fixture.sorted_keys = fixture.keys;
    assert_sorts(sort, &desc, &fixture, get_sort_args(&fixture));
    sort_fixture_free(&fixture);
    teaching_radix_sort_free(sort);
}

static void test_sorts_bit_ranges_also_in_place(void **) {
    static const struct {
        uint32_t first_bit, bits;
    } ranges[] = {{0, 1}, {31, 0}, {0, 8}, {5, 9}, {8, 0}, {3, 25}, {0, 32}};
    for (int variant = 0; variant < VARIANT_COUNT; variant++) {
        for (size_t i = 0; i < COUNT_OF(ranges); i++) {
            check_separate_and_in_place(variant, (radix_sort_desc){SMALL_COUNT, .pairs = true,
                                                                   .first_bit = ranges[i].first_bit,
                                                                   .bits = ranges[i].bits});
        }
        check_separate_and_in_place(variant, (radix_sort_desc){SMALL_COUNT, .bits = 7});
    }
}

static void test_takes_the_count_from_a_buffer(void **) {
    static const uint32_t counts[] = {1500, 0, 1, 512, SMALL_COUNT, SMALL_COUNT + 1, 0xFFFFFFFF};
    const radix_sort_desc desc = {SMALL_COUNT, .pairs = true};
    sort_fixture fixture = sort_fixture_make(desc.capacity, desc.pairs);
    radix_sort_args args = get_sort_args(&fixture);
    args.count = SMALL_COUNT;
    args.counts = make_buffer("counts", counts, sizeof counts);
    for (int variant = 0; variant < VARIANT_COUNT; variant++) {
        teaching_radix_sort *sort = teaching_radix_sort_make(gpu, variant, &desc);
        for (args.count_index = 0; args.count_index < COUNT_OF(counts); args.count_index++) {
            const uint32_t count = counts[args.count_index];
            sort_fixture_generate(&fixture, count < SMALL_COUNT ? count : SMALL_COUNT, KEYS_UNIFORM,
                                  KEY_LIMIT);
            assert_sorts(sort, &desc, &fixture, args);
        }
        teaching_radix_sort_free(sort);
    }
    sort_fixture_free(&fixture);
}

static void test_sorts_many_chunks(void **) {
    const uint32_t count = gpu_is_discrete(gpu) ? 5000011 : 100003;
    check_variant(TEACHING_REORDER, (radix_sort_desc){count, .pairs = true}, false);
}

// Three chunks in rows of two workgroups leave a surplus workgroup.
static void strict_small_sorts_with_folded_dispatches(void **) {
    reopen_strict_gpu("maxComputeWorkGroupCount[0]=2");
    check_every_variant((radix_sort_desc){12001}, false);
}

// RADIX_SORT_MAX_COUNT keys and the minimum binding limit of 128 MiB, both divided by 2^14.
static void strict_small_table_fits_the_binding_limit(void **) {
    reopen_strict_gpu("maxStorageBufferRange=8192");
    check_variant(TEACHING_REORDER, (radix_sort_desc){RADIX_SORT_MAX_COUNT >> 14, .pairs = true},
                  false);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(subgroups_have_the_expected_size),
        GPU_TEST(subgroups_sort_pairs_stably),
        GPU_TEST(test_sorts_every_type_in_both_directions),
        GPU_TEST(test_sorts_bit_ranges_also_in_place),
        GPU_TEST(test_takes_the_count_from_a_buffer),
        GPU_TEST(test_sorts_many_chunks),
        GPU_TEST(strict_small_sorts_with_folded_dispatches),
        GPU_TEST(strict_small_table_fits_the_binding_limit),
    };
    return RUN_TESTS(tests, argc, argv);
}
