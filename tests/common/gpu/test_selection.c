// Selection of a device and of memory types, from synthetic properties of other machines.
#include "fixture.h"
#include "internal.h"

#define DEVICE(type, minor, name)                                     \
    {                                                                 \
        .apiVersion = VK_MAKE_API_VERSION(0, 1, minor, 0),            \
        .deviceType = VK_PHYSICAL_DEVICE_TYPE_##type, .deviceName = { \
            name                                                      \
        }                                                             \
    }

static const VkPhysicalDeviceProperties devices[] = {
    DEVICE(CPU, 3, "llvmpipe"),
    DEVICE(VIRTUAL_GPU, 3, "Virtio"),
    DEVICE(INTEGRATED_GPU, 2, "Radeon Graphics"),
    DEVICE(DISCRETE_GPU, 1, "Old Radeon"),
    DEVICE(DISCRETE_GPU, 3, "GeForce 4090"),
    DEVICE(DISCRETE_GPU, 3, "GeForce 1080"),
};

static void test_selects_first_device_of_preferred_type(void **) {
    const int expected_by_count[] = {-1, 0, 1, 2, 2, 4, 4};
    for (uint32_t count = 0; count <= COUNT_OF(devices); count++) {
        assert_int_equal(gpu_pick_device(devices, count, nullptr), expected_by_count[count]);
        assert_int_equal(gpu_pick_device(devices, count, ""), expected_by_count[count]);
    }
}

static void test_selects_device_by_index_or_name(void **) {
    const struct {
        const char *requested;
        int index;
    } cases[] = {{"0", 0},    {"5", 5},       {"6", -1},       {"99", -1},        {"1080", 5},
                 {"PIPE", 0}, {"geforce", 4}, {"graphics", 2}, {"llvmpipes", -1}, {"-1", -1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(gpu_pick_device(devices, COUNT_OF(devices), cases[i].requested),
                         cases[i].index);
    }
}

enum : VkMemoryPropertyFlags {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    COHERENT = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
};

static const VkPhysicalDeviceMemoryProperties memory = {
    .memoryTypeCount = 5,
    .memoryTypes =
        {{0}, {LOCAL}, {VISIBLE | COHERENT}, {VISIBLE | CACHED}, {LOCAL | VISIBLE | COHERENT}},
};

static void test_prefers_device_local_memory(void **) {
    assert_int_equal(gpu_pick_memory_type(&memory, 0x1F, MEMORY_DEVICE), 1);
    assert_int_equal(gpu_pick_memory_type(&memory, 0x1D, MEMORY_DEVICE), 4);
    assert_int_equal(gpu_pick_memory_type(&memory, 0x04, MEMORY_DEVICE), 2);
    assert_int_equal(gpu_pick_memory_type(&memory, 0x20, MEMORY_DEVICE), -1);
}

static void test_prefers_cached_staging_memory(void **) {
    assert_int_equal(gpu_pick_memory_type(&memory, 0x1F, MEMORY_STAGING), 3);
    assert_int_equal(gpu_pick_memory_type(&memory, 0x17, MEMORY_STAGING), 2);
    assert_int_equal(gpu_pick_memory_type(&memory, 0x03, MEMORY_STAGING), -1);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_selects_first_device_of_preferred_type),
        cmocka_unit_test(test_selects_device_by_index_or_name),
        cmocka_unit_test(test_prefers_device_local_memory),
        cmocka_unit_test(test_prefers_cached_staging_memory),
    };
    return RUN_TESTS(tests, argc, argv);
}
