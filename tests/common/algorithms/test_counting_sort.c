// The library's counting sorts against the CPU reference. The tests named subgroups_* also run at
// other subgroup sizes.
#include "sort_fixture.h"

#include "counting_sort.h"
#include "reference.h"

constexpr uint32_t SMALL_COUNT = 2000;
constexpr unsigned VARIANT_COUNT = COUNTING_SORT_PREFETCHED + 1;

static counting_sort_args get_args(const sort_fixture *fixture) {
    return (counting_sort_args){fixture->keys, fixture->sorted_keys, fixture->values,
                                fixture->sorted_values, (uint32_t)fixture->input.count};
}

static void record_sort(counting_sort *sort, const sort_fixture *fixture) {
    sort_fixture_upload(fixture);
    const counting_sort_args args = get_args(fixture);
    counting_sort_record(sort, &args);
}

static void check_input(counting_sort *sort, const sort_fixture *fixture) {
    record_sort(sort, fixture);
    sort_on_cpu(&fixture->input, &fixture->expected);
    sort_fixture_check(fixture, true);
    assert_int_equal(counting_sort_bad_key(sort), 0);
}

// Checks every key pattern at the capacity, and optionally the boundary counts below it. Returns
// the number of prefetches if desc.collect_statistics is set.
static uint32_t check_sort(counting_sort_desc desc, bool with_boundary_counts) {
    counting_sort *sort = counting_sort_make(gpu, &desc);
    sort_fixture fixture = sort_fixture_make(desc.capacity, desc.pairs);
    for (key_pattern pattern = 0; pattern < KEY_PATTERN_COUNT; pattern++) {
        sort_fixture_generate(&fixture, desc.capacity, pattern, desc.buckets);
        check_input(sort, &fixture);
    }
    uint32_t count;
    for (size_t i = 1; with_boundary_counts && get_boundary_count(i, desc.capacity, &count); i++) {
        sort_fixture_generate(&fixture, count, KEYS_UNIFORM, desc.buckets);
        check_input(sort, &fixture);
    }
    const uint32_t prefetch_count =
        desc.collect_statistics ? counting_sort_get_prefetch_count(sort) : 0;
    sort_fixture_free(&fixture);
    counting_sort_free(sort);
    return prefetch_count;
}

static counting_sort_variant get_running_variant(counting_sort_desc desc) {
    counting_sort *sort = counting_sort_make(gpu, &desc);
    const counting_sort_variant variant = counting_sort_get_variant(sort);
    counting_sort_free(sort);
    return variant;
}

// ---- Results ----

static void test_sorts_with_every_variant_and_bucket_count(void **) {
    static const uint32_t buckets[] = {1, 2, 3, 255, 256, 257, 1000, 1024, 1025, 65535, 65536};
    for (counting_sort_variant variant = 0; variant < VARIANT_COUNT; variant++) {
        for (size_t i = 0; i < COUNT_OF(buckets); i++) {
            check_sort((counting_sort_desc){SMALL_COUNT, buckets[i], true, variant},
                       buckets[i] == 255 || buckets[i] == 1000);
        }
        check_sort((counting_sort_desc){SMALL_COUNT, 777, false, variant}, true);
        check_sort((counting_sort_desc){SMALL_COUNT, 77, false, variant}, true);
    }
}

static void subgroups_keep_equal_keys_in_order(void **) {
    check_sort((counting_sort_desc){100003, 300, true}, true);
    check_sort((counting_sort_desc){100003, 200, true, COUNTING_SORT_VALUES_ONLY}, true);
}

static void strict_discrete_sorts_1000_buckets_in_one_pass(void **) {
    reopen_strict_gpu("");
    for (counting_sort_variant variant = COUNTING_SORT_STABLE; variant < VARIANT_COUNT; variant++) {
        const counting_sort_desc desc = {30011, 1000, true, variant};
        assert_int_equal(get_running_variant(desc), variant);
        check_sort(desc, true);
    }
}

// A prefetch needs more than 64 tiles, and short runs: as many buckets as one pass allows.
static void test_prefetches_without_changing_the_output(void **) {
    const counting_sort_desc desc = {.capacity = gpu_is_discrete(gpu) ? 5000011 : 300007,
                                     .buckets = gpu_is_discrete(gpu) ? 1024 : 256,
                                     .pairs = true,
                                     .variant = COUNTING_SORT_PREFETCHED,
                                     .collect_statistics = true};
    assert_true(check_sort(desc, false) > 0);
}

// With at most 2 workgroups per row, a dispatch of three tiles is folded. Its surplus workgroup
// would write to the guard words.
static void strict_small_sorts_within_minimum_limits(void **) {
    reopen_strict_gpu("maxComputeWorkGroupCount[0]=2");
    for (counting_sort_variant variant = 0; variant < VARIANT_COUNT; variant++) {
        const uint32_t bucket_count = variant > COUNTING_SORT_STABLE ? 61 : 601;
        check_sort((counting_sort_desc){1528, bucket_count, true, variant}, false);
    }
}

static void test_sorts_empty_input(void **) {
    check_sort((counting_sort_desc){.buckets = 5}, false);
}

// ---- Invalid keys ----

static void test_returns_invalid_key_and_writes_within_bounds(void **) {
    static const uint32_t invalid_keys[] = {777, 1024, 0x10000, 0x40000000, 0xFFFFFFFF};
    sort_fixture fixture = sort_fixture_make(SMALL_COUNT, true);
    for (counting_sort_variant variant = 0; variant < VARIANT_COUNT; variant++) {
        // The last two variants differ from COUNTING_SORT_STABLE only if one pass suffices.
        const counting_sort_desc desc = {SMALL_COUNT, variant > COUNTING_SORT_STABLE ? 77 : 777,
                                         true, variant};
        counting_sort *sort = counting_sort_make(gpu, &desc);
        for (size_t i = 0; i < COUNT_OF(invalid_keys); i++) {
            sort_fixture_generate(&fixture, SMALL_COUNT - 1, KEYS_UNIFORM, desc.buckets);
            fixture.input.words[0] = desc.buckets;
            fixture.input.words[SMALL_COUNT - 2] = invalid_keys[i];
            record_sort(sort, &fixture);
            assert_int_equal(counting_sort_bad_key(sort), invalid_keys[i]);
            sort_fixture_download(&fixture);
        }
        sort_fixture_generate(&fixture, SMALL_COUNT, KEYS_UNIFORM, desc.buckets);
        check_input(sort, &fixture);
        counting_sort_free(sort);
    }
    sort_fixture_free(&fixture);
}

// Returns the arguments for a sort of the single key `key`.
static counting_sort_args make_single_key_args(uint32_t key) {
    return (counting_sort_args){make_buffer("keys", &key, sizeof key),
                                make_buffer("sorted_keys", nullptr, sizeof key), .count = 1};
}

// Creates a sort with 10 buckets, and records it on `args`.
static counting_sort *start_sort(counting_sort_args args) {
    counting_sort *sort = counting_sort_make(gpu, &(counting_sort_desc){1, 10});
    counting_sort_record(sort, &args);
    return sort;
}

static void test_fails_read_on_invalid_key(void **) {
    const counting_sort_args args = make_single_key_args(12);
    counting_sort *sort = start_sort(args);
    uint32_t key;
    assert_false(gpu_read(args.sorted_keys, &key, sizeof key));
    assert_int_equal(counting_sort_bad_key(sort), 12);
    counting_sort_free(sort);
    assert_gpu_error(GPU_FAILED, "the key 12, which is not less than desc.buckets (10)");
}

static void test_fails_free_on_invalid_key(void **) {
    counting_sort_free(start_sort(make_single_key_args(10)));
    assert_gpu_error(GPU_FAILED, "the key 10,");
}

static void test_fails_close_on_invalid_key(void **) {
    // A sort cannot be freed after gpu_close(). The reference keeps the leak checker quiet.
    static counting_sort *volatile unfreed_sort;
    unfreed_sort = start_sort(make_single_key_args(12));
    assert_non_null(unfreed_sort);
    const bool succeeded = gpu_close(gpu);
    gpu = nullptr;
    reopen_gpu((gpu_desc){});
    assert_false(succeeded);
}

static void test_queries_invalid_keys_of_several_sorts(void **) {
    counting_sort *first = start_sort(make_single_key_args(11));
    counting_sort *second = start_sort(make_single_key_args(12));
    assert_int_equal(counting_sort_bad_key(first), 11);
    assert_int_equal(counting_sort_bad_key(second), 12);
    counting_sort_free(first);
    counting_sort_free(second);
}

static void replay_commands(VkCommandBuffer commands) {
    const VkSubmitInfo submit_info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                                      .pCommandBuffers = &commands};
    VkQueue queue = gpu_get_info(gpu)->queue;
    assert_true(gpu_wait(gpu));
    assert_int_equal(vkQueueSubmit(queue, 1, &submit_info, VK_NULL_HANDLE), VK_SUCCESS);
    assert_int_equal(vkQueueWaitIdle(queue), VK_SUCCESS);
}

static void test_fails_read_on_invalid_key_in_later_replay(void **) {
    VkDevice device = gpu_get_info(gpu)->device;
    const VkCommandPoolCreateInfo pool_info = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                               .queueFamilyIndex = gpu_get_info(gpu)->queue_family};
    VkCommandBufferAllocateInfo allocate_info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                 .commandBufferCount = 1};
    const VkCommandBufferBeginInfo begin_info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VkCommandBuffer commands;
    assert_int_equal(vkCreateCommandPool(device, &pool_info, nullptr, &allocate_info.commandPool),
                     VK_SUCCESS);
    assert_int_equal(vkAllocateCommandBuffers(device, &allocate_info, &commands), VK_SUCCESS);

    counting_sort *sort = counting_sort_make(gpu, &(counting_sort_desc){1, 10});
    const counting_sort_args args = make_single_key_args(7);
    assert_int_equal(vkBeginCommandBuffer(commands, &begin_info), VK_SUCCESS);
    assert_non_null(gpu_begin_recording(gpu, commands));
    counting_sort_record(sort, &args);
    assert_true(gpu_end_recording(gpu));
    assert_int_equal(vkEndCommandBuffer(commands), VK_SUCCESS);
    replay_commands(commands);
    assert_int_equal(read_word(args.sorted_keys, 0), 7);

    uint32_t key = 99;
    gpu_write(args.keys, &key, sizeof key);
    replay_commands(commands);
    assert_false(gpu_read(args.sorted_keys, &key, sizeof key));
    vkDestroyCommandPool(device, allocate_info.commandPool, nullptr);
    counting_sort_free(sort);
    assert_gpu_error(GPU_FAILED, "the key 99,");
}

// ---- Validation ----

static void test_rejects_invalid_descriptors(void **) {
    const struct {
        counting_sort_desc desc;
        const char *message;
    } cases[] = {
        {{COUNTING_SORT_MAX_COUNT + 1, 1}, "desc.capacity (536870913) is outside"},
        {{10, 0}, "desc.buckets (0) is outside the range 1 to 65536"},
        {{10, 65537}, "desc.buckets (65537) is outside"},
        {{10, 1, .variant = VARIANT_COUNT}, "desc.variant (4) is outside"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(counting_sort_make(gpu, &cases[i].desc));
        assert_gpu_error(GPU_FAILED, cases[i].message);
    }
    assert_null(counting_sort_make(gpu, nullptr));
    assert_gpu_error(GPU_FAILED, "counting_sort_make: desc is NULL");
}

// test_radix_sort.c covers the rules that both sorts share.
static void test_rejects_invalid_arguments(void **) {
    counting_sort_args args = make_single_key_args(0);
    args.sorted_keys = args.keys;
    counting_sort_free(start_sort(args));
    assert_gpu_error(GPU_FAILED, "args.keys and args.sorted_keys must be different");

    args = make_single_key_args(0);
    args.count = 2;
    counting_sort_free(start_sort(args));
    assert_gpu_error(GPU_FAILED, "args.count (2) exceeds desc.capacity (1)");

    counting_sort *sort = counting_sort_make(gpu, &(counting_sort_desc){1, 10});
    counting_sort_record(sort, nullptr);
    counting_sort_free(sort);
    assert_gpu_error(GPU_FAILED, "counting_sort_record: args is NULL");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(subgroups_have_the_expected_size),
        GPU_TEST(test_sorts_with_every_variant_and_bucket_count),
        GPU_TEST(subgroups_keep_equal_keys_in_order),
        GPU_TEST(strict_discrete_sorts_1000_buckets_in_one_pass),
        GPU_TEST(test_prefetches_without_changing_the_output),
        GPU_TEST(strict_small_sorts_within_minimum_limits),
        GPU_TEST(test_sorts_empty_input),
        GPU_TEST(test_returns_invalid_key_and_writes_within_bounds),
        GPU_TEST(test_fails_read_on_invalid_key),
        GPU_TEST(test_fails_free_on_invalid_key),
        GPU_TEST(test_fails_close_on_invalid_key),
        GPU_TEST(test_queries_invalid_keys_of_several_sorts),
        GPU_TEST(test_fails_read_on_invalid_key_in_later_replay),
        GPU_TEST(test_rejects_invalid_descriptors),
        GPU_TEST(test_rejects_invalid_arguments),
    };
    return RUN_TESTS(tests, argc, argv);
}
