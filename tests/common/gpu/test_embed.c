// The helper on an adopted device. The fixture's context acts as the host application, and its
// validation layer checks both.
#define _POSIX_C_SOURCE 200809L // setenv

#include "fixture.h"

#include "address.comp.h"
#include "counting_sort.h"
#include "increment.comp.h"
#include "radix_sort.h"
#include "scan.h"

#include <stdlib.h>

constexpr uint32_t RANGE_SIZE = 1024; // bytes

// A subset of the usage of every buffer that the helper creates.
constexpr VkBufferUsageFlags HOST_USAGE =
    VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;

static gpu_context *adopted_gpu;

static gpu_adopt_desc get_host_adopt_desc(const VkDeviceCreateInfo *created_with) {
    const gpu_info *info = gpu_get_info(gpu);
    return (gpu_adopt_desc){info->instance, VK_API_VERSION_1_2, info->physical_device, info->device,
                            created_with,   info->queue,        info->queue_family};
}

static void adopt_device(const void *features) {
    const VkDeviceCreateInfo create = {.pNext = features};
    const gpu_adopt_desc desc = get_host_adopt_desc(&create);
    adopted_gpu = gpu_adopt(&desc);
}

// The features that gpu_open() enabled on the host's device, as far as the algorithms use them.
typedef struct host_features {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan12Features vulkan12;
    VkPhysicalDeviceSubgroupSizeControlFeatures size_control;
} host_features;

static const host_features *get_host_features() {
    static host_features features;
    features = (host_features){
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features.vulkan12},
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &features.size_control},
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES}};
    vkGetPhysicalDeviceFeatures2(gpu_get_info(gpu)->physical_device, &features.core);
    features.vulkan12.vulkanMemoryModel &= features.vulkan12.vulkanMemoryModelDeviceScope;
    return &features;
}

static void assert_adopted_error(const char *substring) {
    assert_contains(gpu_get_error(adopted_gpu), substring);
    assert_false(gpu_close(adopted_gpu));
    adopt_device(nullptr);
}

static gpu_buffer *wrap_range(gpu_buffer *buffer, uint64_t offset, uint64_t size) {
    return gpu_wrap_buffer(
        adopted_gpu, &(gpu_wrap_desc){gpu_buffer_handle(buffer), HOST_USAGE, size, offset, "part"});
}

static gpu_pipeline *make_adopted_pipeline(const gpu_shader *shader) {
    return gpu_make_pipeline(adopted_gpu, &(gpu_pipeline_desc){.shader = shader});
}

// A command buffer that can be submitted many times.
static VkCommandPool pool;
static VkCommandBuffer commands;

static int open_host(void **state) {
    if (open_gpu(state) != 0) {
        return -1;
    }
    VkDevice device = gpu_get_info(gpu)->device;
    const VkCommandPoolCreateInfo create = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                            VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                            gpu_get_info(gpu)->queue_family};
    assert_int_equal(vkCreateCommandPool(device, &create, nullptr, &pool), VK_SUCCESS);
    const VkCommandBufferAllocateInfo allocate_info = {
        VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool,
        .commandBufferCount = 1};
    assert_int_equal(vkAllocateCommandBuffers(device, &allocate_info, &commands), VK_SUCCESS);
    adopt_device(nullptr);
    return 0;
}

static int close_host(void **state) {
    vkDestroyCommandPool(gpu_get_info(gpu)->device, pool, nullptr);
    const bool closed = gpu_close(adopted_gpu);
    return close_gpu(state) == 0 && closed ? 0 : -1;
}
#define HOST_TEST(test) cmocka_unit_test_setup_teardown(test, open_host, close_host)

static gpu_recording *begin_recording() {
    const VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    assert_int_equal(vkResetCommandBuffer(commands, 0), VK_SUCCESS);
    assert_int_equal(vkBeginCommandBuffer(commands, &info), VK_SUCCESS);
    return gpu_begin_recording(adopted_gpu, commands);
}

static void end_recording() {
    assert_true(gpu_end_recording(adopted_gpu));
    assert_int_equal(vkEndCommandBuffer(commands), VK_SUCCESS);
}

static void submit_recording() {
    const VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                                 .pCommandBuffers = &commands};
    assert_true(gpu_wait(adopted_gpu));
    assert_int_equal(vkQueueSubmit(gpu_get_info(gpu)->queue, 1, &submit, VK_NULL_HANDLE), 0);
    assert_int_equal(vkQueueWaitIdle(gpu_get_info(gpu)->queue), VK_SUCCESS);
}

static void test_uses_only_enabled_features(void **) {
    assert_string_equal(gpu_missing(adopted_gpu, &address_shader), "buffer device addresses");
    assert_int_equal(gpu_subgroup_size(adopted_gpu), 0);
    assert_int_equal(gpu_buffer_address(gpu_make_buffer(adopted_gpu, &(gpu_buffer_desc){4})), 0);
    assert_true(gpu_close(adopted_gpu));

    VkPhysicalDeviceVulkan13Features vulkan13 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .subgroupSizeControl = get_host_features()->size_control.subgroupSizeControl,
        .computeFullSubgroups = get_host_features()->size_control.computeFullSubgroups};
    adopt_device(&(VkPhysicalDeviceBufferDeviceAddressFeatures){
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES, &vulkan13, VK_TRUE});
    assert_null(gpu_missing(adopted_gpu, &address_shader));
    assert_int_equal(gpu_subgroup_size(adopted_gpu), gpu_subgroup_size(gpu));
}

static void test_rejects_invalid_adopt_desc(void **) {
    gpu_adopt_desc descs[] = {get_host_adopt_desc(nullptr), get_host_adopt_desc(nullptr),
                              get_host_adopt_desc(nullptr)};
    descs[0].queue = VK_NULL_HANDLE;
    descs[1].api_version = VK_API_VERSION_1_1;
    descs[2].queue_family = 99;
    const char *const reasons[] = {".queue is NULL", "Vulkan 1.2", "no compute queue in that"};
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        gpu_close(adopted_gpu);
        adopted_gpu = gpu_adopt(&descs[i]);
        assert_adopted_error(reasons[i]);
    }
}

// Of four ranges, the first is not accessed. The others are written, filled, and copied to.
static void test_accesses_only_wrapped_range(void **) {
    gpu_buffer *whole = make_buffer("whole", nullptr, (uint64_t)4 * RANGE_SIZE);
    assert_true(gpu_wait(gpu));
    gpu_buffer *groups = wrap_range(whole, RANGE_SIZE, 12),
               *filled = wrap_range(whole, (uint64_t)2 * RANGE_SIZE, 8);
    gpu_buffer *copied = wrap_range(whole, (uint64_t)3 * RANGE_SIZE, 8);
    gpu_begin_raw(adopted_gpu); // a barrier after the host's work
    gpu_end_raw(adopted_gpu);
    gpu_write(groups, (uint32_t[]){1, 1, 1}, 12);
    gpu_fill(filled, 7);
    gpu_copy(copied, filled, 8);
    increment_dispatch_indirect(make_adopted_pipeline(&increment_shader), groups, 0,
                                &(increment_args){copied, 1});
    uint32_t part[2], all[RANGE_SIZE], expected[RANGE_SIZE] = {};
    assert_true(gpu_read(copied, part, sizeof part));
    assert_memory_equal(part, ((uint32_t[]){8, 7}), sizeof part);

    gpu_begin_raw(gpu);
    gpu_end_raw(gpu);
    assert_true(gpu_read(whole, all, sizeof all));
    expected[256] = expected[257] = expected[258] = 1;
    expected[512] = expected[513] = expected[769] = 7;
    expected[768] = 8;
    assert_memory_equal(all, expected, sizeof all);
}

static void test_validates_wrapped_buffer(void **) {
    gpu_buffer *whole = make_buffer("whole", nullptr, RANGE_SIZE);
    assert_null(wrap_range(whole, 4, 4));
    assert_adopted_error(".offset of part (4) must be a multiple of");
    assert_null(wrap_range(whole, 0, 6));
    assert_adopted_error(".size of part (6) must be a positive multiple of 4");

    const gpu_wrap_desc source = {gpu_buffer_handle(whole), VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                                  RANGE_SIZE};
    gpu_fill(gpu_wrap_buffer(adopted_gpu, &source), 0);
    assert_adopted_error("needs VK_BUFFER_USAGE_TRANSFER_DST_BIT");
    increment_dispatch(make_adopted_pipeline(&increment_shader), (gpu_extent){1},
                       &(increment_args){gpu_wrap_buffer(adopted_gpu, &source), 1});
    assert_adopted_error("needs VK_BUFFER_USAGE_STORAGE_BUFFER_BIT");
}

// Both the recording and the helper's own work need several descriptor pools.
static void test_recorded_descriptor_sets_outlive_other_work(void **) {
    constexpr int DISPATCH_COUNT = 1600;
    gpu_pipeline *increment = make_adopted_pipeline(&increment_shader);
    gpu_buffer *replayed = gpu_make_buffer(adopted_gpu, &(gpu_buffer_desc){4});
    gpu_buffer *direct = gpu_make_buffer(adopted_gpu, &(gpu_buffer_desc){4});
    gpu_recording *recording = begin_recording();
    for (int i = 0; i < DISPATCH_COUNT; i++) {
        increment_dispatch(increment, (gpu_extent){1}, &(increment_args){replayed, 1});
    }
    end_recording();
    assert_int_equal(read_word(replayed, 0), 0);
    submit_recording();
    for (int i = 0; i < DISPATCH_COUNT; i++) {
        increment_dispatch(increment, (gpu_extent){1}, &(increment_args){direct, 1});
    }
    submit_recording();
    assert_int_equal(read_word(replayed, 0), 2 * DISPATCH_COUNT);
    assert_int_equal(read_word(direct, 0), DISPATCH_COUNT);
    gpu_free_recording(recording);
}

constexpr uint32_t KEY_COUNT = 50000;
constexpr uint32_t BUCKET_COUNT = 256;

typedef struct algorithms {
    scan *scanner;
    counting_sort *counting;
    radix_sort *radix;
    gpu_buffer *keys, *sums, *counting_sorted, *sorted;
} algorithms;

static void record_all(const algorithms *all) {
    scan_record(all->scanner, all->keys, all->sums, KEY_COUNT);
    counting_sort_record(
        all->counting, &(counting_sort_args){all->keys, all->counting_sorted, .count = KEY_COUNT});
    radix_sort_record(all->radix, &(radix_sort_args){all->keys, all->sorted, .count = KEY_COUNT});
}

static void assert_buffer_equals(gpu_buffer *buffer, const uint32_t expected[KEY_COUNT]) {
    static uint32_t actual[KEY_COUNT];
    assert_true(gpu_read(buffer, actual, sizeof actual));
    assert_memory_equal(actual, expected, sizeof actual);
}

// The same objects run from a recording (r) and directly (d), with new keys each time. CMake also
// runs this on the strict discrete device, where tiles take no tickets and look back at tiles yet
// to run.
static void test_replayed_algorithms_ignore_stale_state(void **) {
    static uint32_t keys[KEY_COUNT], sums[KEY_COUNT], sorted[KEY_COUNT];
    assert_true(gpu_close(adopted_gpu));
    adopt_device(&get_host_features()->core);
    const gpu_buffer_desc array = {sizeof keys};
    const algorithms all = {
        scan_make(adopted_gpu, &(scan_desc){KEY_COUNT}),
        counting_sort_make(adopted_gpu, &(counting_sort_desc){KEY_COUNT, BUCKET_COUNT}),
        radix_sort_make(adopted_gpu, &(radix_sort_desc){KEY_COUNT}),
        gpu_make_buffer(adopted_gpu, &array),
        gpu_make_buffer(adopted_gpu, &array),
        gpu_make_buffer(adopted_gpu, &array),
        gpu_make_buffer(adopted_gpu, &array),
    };
    begin_recording();
    record_all(&all);
    end_recording();
    for (const char *run = "rrdrddrdr"; *run; run++) {
        uint32_t counts[BUCKET_COUNT] = {};
        for (uint32_t i = 0, sum = 0; i < KEY_COUNT; i++) {
            keys[i] = get_random_word() % BUCKET_COUNT;
            sums[i] = sum += keys[i];
            counts[keys[i]]++;
        }
        for (uint32_t key = 0, i = 0; key < BUCKET_COUNT; key++) {
            while (counts[key]-- > 0) {
                sorted[i++] = key;
            }
        }
        gpu_write(all.keys, keys, sizeof keys);
        *run == 'r' ? submit_recording() : record_all(&all);
        assert_buffer_equals(all.sums, sums);
        assert_buffer_equals(all.counting_sorted, sorted);
        assert_buffer_equals(all.sorted, sorted);
    }
    scan_free(all.scanner);
    counting_sort_free(all.counting);
    radix_sort_free(all.radix);
}

// Whether stale look-back state causes a wrong result depends on scheduling, so check the trace
// too.
static void test_recorded_scan_clears_its_state(void **) {
    assert_true(gpu_close(adopted_gpu));
    setenv("GPU_TRACE", "1", true);
    adopt_device(&get_host_features()->core);
    unsetenv("GPU_TRACE");
    scan *scanner = scan_make(adopted_gpu, &(scan_desc){KEY_COUNT});
    const gpu_buffer_desc array = {KEY_COUNT * sizeof(uint32_t)};
    gpu_buffer *values = gpu_make_buffer(adopted_gpu, &array);
    gpu_buffer *sums = gpu_make_buffer(adopted_gpu, &array);
    begin_recording();
    begin_stderr_capture();
    scan_record(scanner, values, sums, KEY_COUNT);
    const char *trace = end_stderr_capture();
    end_recording();
    assert_contains(trace, "fill ");
    scan_free(scanner);
}

static void test_recording_rejects_unreplayable_calls(void **) {
    const char *const reasons[] = {"a write or a read", "a write or a read", "making an object",
                                   "freeing an object", "a second recording"};
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        uint32_t word = 0;
        gpu_buffer *buffer = gpu_make_buffer(adopted_gpu, &(gpu_buffer_desc){4});
        begin_recording();
        switch (i) {
        case 0: gpu_write(buffer, &word, 4); break;
        case 1: assert_false(gpu_read(buffer, &word, 4)); break;
        case 2: assert_null(make_adopted_pipeline(&increment_shader)); break;
        case 3: gpu_free_buffer(buffer); break;
        default: assert_null(gpu_begin_recording(adopted_gpu, commands));
        }
        assert_false(gpu_end_recording(adopted_gpu));
        assert_adopted_error(reasons[i]);
    }
    assert_false(gpu_end_recording(adopted_gpu));
    assert_adopted_error("call gpu_begin_recording first");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(test_uses_only_enabled_features),
        HOST_TEST(test_rejects_invalid_adopt_desc),
        HOST_TEST(test_accesses_only_wrapped_range),
        HOST_TEST(test_validates_wrapped_buffer),
        HOST_TEST(test_recorded_descriptor_sets_outlive_other_work),
        HOST_TEST(test_replayed_algorithms_ignore_stale_state),
        HOST_TEST(test_recorded_scan_clears_its_state),
        HOST_TEST(test_recording_rejects_unreplayable_calls),
    };
    return RUN_TESTS(tests, argc, argv);
}
