// Reflection finds one interface in a shader, whichever version of SPIR-V encodes it.
#include "fixture.h"
#include "reflect.h"

#include <string.h>

static const gpu_resource resources[] = {
    {"inputs", GPU_STORAGE_BUFFER, GPU_READ, 0, 4},        // the instance; every member is readonly
    {"Mixed", GPU_STORAGE_BUFFER, GPU_READ_WRITE, 1, 8},   // the block
    {"results", GPU_STORAGE_BUFFER, GPU_READ_WRITE, 2, 0}, // the only member, of two declarations
    {"settings", GPU_UNIFORM_BUFFER, GPU_READ, 3, 12},
    {"image", GPU_STORAGE_IMAGE, GPU_WRITE, 6, 0, VK_FORMAT_R32_SFLOAT},
};

static void assert_has_resource(const gpu_shader *shader, const gpu_resource *expected) {
    for (uint32_t i = 0; i < shader->resource_count; i++) {
        const gpu_resource *found = &shader->resources[i];
        if (strcmp(found->name, expected->name) == 0) {
            assert_int_equal(found->kind, expected->kind);
            assert_int_equal(found->access, expected->access);
            assert_int_equal(found->slot, expected->slot);
            assert_int_equal(found->min_size, expected->min_size);
            assert_int_equal(found->format, expected->format);
            return;
        }
    }
    fail_msg("%s is missing", expected->name);
}

static void check_interface(const char *path) {
    reflection result;
    assert_true(reflect_file(path, &result));
    const gpu_shader *shader = &result.shader;
    assert_int_equal(shader->resource_count, COUNT_OF(resources));
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        assert_has_resource(shader, &resources[i]);
    }
    assert_int_equal(shader->push_size, 12);
    assert_memory_equal(shader->workgroup_size, ((uint32_t[]){32, 2, 1}), sizeof(uint32_t[3]));
    assert_memory_equal(shader->workgroup_size_ids, ((int32_t[]){5, -1, -1}), sizeof(int32_t[3]));
    assert_false(shader->folds || shader->fixed_subgroups || result.follows_pointers);
    assert_int_equal(result.constant_count, 2);
    assert_string_equal(result.constants[0].name, "GAIN");
    assert_string_equal(result.constants[0].scalar->name, "float");
    assert_int_equal(result.constants[0].id, 9);
    reflect_free(&result);
}

static void test_same_interface_in_every_spirv_version(void **) {
    check_interface(BINARY_DIRECTORY "interface-1.0.spv");
    check_interface(BINARY_DIRECTORY "interface-1.1.spv");
    check_interface(BINARY_DIRECTORY "interface-1.3.spv");
}

static void assert_rejected(const char *path, const char *substring) {
    reflection result;
    assert_false(reflect_file(path, &result));
    assert_contains(result.error, substring);
    reflect_free(&result);
}

static void test_rejects_other_files(void **) {
    assert_rejected(BINARY_DIRECTORY "absent.spv", "No such file");
    assert_rejected(BINARY_DIRECTORY "CTestTestfile.cmake", "not SPIR-V");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_same_interface_in_every_spirv_version),
        cmocka_unit_test(test_rejects_other_files),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
