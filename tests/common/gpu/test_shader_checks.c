// The driver never receives a shader that the device cannot run, or whose constants corrupt a
// block.
#include "fixture.h"

#include "float_add.comp.h"
#include "increment.comp.h"
#include "sized_arrays.comp.h"

#include <stdlib.h>

static gpu_pipeline *make_sized_pipeline(gpu_constant constant) {
    return gpu_make_pipeline(gpu, &(gpu_pipeline_desc){&sized_arrays_shader, {constant}});
}

static void test_computes_shared_memory_after_specialization(void **) {
    gpu_pipeline_desc desc = {&sized_arrays_shader};
    assert_int_equal(gpu_get_shared_memory_size(&desc), 15 * 16);
    desc.constants[0] = sized_arrays_with_shared_length(3);
    assert_int_equal(gpu_get_shared_memory_size(&desc), 3 * 16);
    assert_true(gpu_validate_pipeline_desc(gpu, &desc));

    desc.constants[0] = sized_arrays_with_shared_length(1'000'000'000);
    assert_false(gpu_validate_pipeline_desc(gpu, &desc));
    assert_gpu_error(GPU_UNSUPPORTED,
                     "has 31999999984 bytes of shared memory, and the limit here is");
}

static void strict_accepts_shared_memory_up_to_the_limit(void **) {
    reopen_strict_gpu("");
    assert_non_null(make_sized_pipeline(sized_arrays_with_shared_length(512)));
    assert_null(make_sized_pipeline(sized_arrays_with_shared_length(513)));
    assert_gpu_error(GPU_UNSUPPORTED, "16400 bytes of shared memory, and the limit here is 16384");
}

static void test_rejects_array_length_below_one(void **) {
    assert_null(make_sized_pipeline(sized_arrays_with_inner_length(0)));
    assert_gpu_error(GPU_FAILED, "sets the length of an array to 0");
    assert_false(gpu_validate_pipeline_desc(
        gpu, &(gpu_pipeline_desc){&sized_arrays_shader, {sized_arrays_with_shared_length(-2)}}));
    assert_gpu_error(GPU_FAILED, "sets the length of an array to -2");
}

static void test_rejects_array_that_would_overlap(void **) {
    const gpu_constant constants[] = {sized_arrays_with_inner_length(4),
                                      sized_arrays_with_push_length(4),
                                      sized_arrays_with_row_length(4)};
    for (uint32_t i = 0; i < COUNT_OF(constants); i++) {
        assert_null(make_sized_pipeline(constants[i]));
        assert_gpu_error(GPU_FAILED, "raises the length of an array in a block from 2 to 4");
    }
}

static gpu_buffer *dispatch_sized(gpu_constant constant, uint64_t size) {
    const sized_arrays_args args = {.data = make_buffer("data", nullptr, size),
                                    .rows = make_buffer("rows", nullptr, 8)};
    sized_arrays_dispatch(make_sized_pipeline(constant), (gpu_extent){1}, &args);
    return args.data;
}

static void test_resizes_array_that_overlaps_nothing(void **) {
    gpu_buffer *data =
        dispatch_sized(sized_arrays_with_inner_length(1), sizeof(sized_arrays_data_block));
    assert_int_equal(read_word(data, 0), 1);
    assert_int_equal(read_word(data, 2), 77);

    assert_int_equal(read_word(dispatch_sized(sized_arrays_with_last_length(5), 32), 7), 2);
    dispatch_sized(sized_arrays_with_last_length(5), 28);
    assert_gpu_error(GPU_FAILED, ".data has 28 bytes, and the shader declares 32");
}

static void strict_rejects_too_many_descriptors(void **) {
    static const struct {
        gpu_resource_kind kind;
        uint32_t count;
        const char *message;
    } cases[] = {
        {GPU_STORAGE_BUFFER, 5, "5 storage buffers, and the limit here is 4"},
        {GPU_UNIFORM_BUFFER, 13, "13 uniform buffers, and the limit here is 12"},
        {GPU_STORAGE_IMAGE, 5, "5 storage images, and the limit here is 4"},
        {GPU_TEXTURE, 17, "17 sampled images, and the limit here is 16"},
        {GPU_SAMPLER, 17, "17 samplers, and the limit here is 16"},
    };
    reopen_strict_gpu("");
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        gpu_resource resources[GPU_MAX_RESOURCES];
        gpu_shader shader = increment_shader;
        shader.resources = resources;
        shader.resource_count = cases[i].count;
        for (uint32_t slot = 0; slot < cases[i].count; slot++) {
            resources[slot] = (gpu_resource){"resource", cases[i].kind, GPU_READ, slot};
        }
        assert_null(make_pipeline(&shader));
        assert_gpu_error(GPU_UNSUPPORTED, cases[i].message);
    }
}

static void test_reports_feature_that_is_not_enabled(void **) {
    assert_contains(gpu_missing(gpu, &float_add_shader), "shaderBufferFloat32AtomicAdd");
    assert_null(make_pipeline(&float_add_shader));
    assert_gpu_error(GPU_UNSUPPORTED, "float_add needs shaderBufferFloat32AtomicAdd");
}

static void test_accepts_feature_that_the_program_enables(void **) {
    VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomics = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_FLOAT_FEATURES_EXT,
        .shaderBufferFloat32AtomicAdd = VK_TRUE};
    reopen_gpu(
        (gpu_desc){.device_extensions = (const char *[]){"VK_EXT_shader_atomic_float", nullptr},
                   .features = (VkBaseOutStructure *)&atomics});
    if (gpu_get_status(gpu) == GPU_UNSUPPORTED) {
        assert_gpu_error(GPU_UNSUPPORTED, "VK_EXT_shader_atomic_float is not available");
        skip();
    }
    float total = 0;
    gpu_buffer *buffer = make_buffer("total", &total, sizeof total);
    float_add_dispatch(make_pipeline(&float_add_shader), (gpu_extent){8},
                       &(float_add_args){buffer});
    assert_true(gpu_read(buffer, &total, sizeof total));
    assert_true(total == 2);
}

static void test_reports_unknown_capability(void **) {
    gpu_shader shader = increment_shader;
    uint32_t *code = malloc(shader.code_size);
    assert_non_null(code);
    shader.code = memcpy(code, shader.code, shader.code_size);
    code[6] = 987654; // the operand of the first OpCapability
    assert_null(make_pipeline(&shader));
    assert_gpu_error(GPU_UNSUPPORTED, "the unknown SPIR-V capability 987654");
    code[0] = 0;
    assert_null(make_pipeline(&shader));
    assert_gpu_error(GPU_FAILED, "the code of .shader is not SPIR-V");
    free(code);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(test_computes_shared_memory_after_specialization),
        GPU_TEST(strict_accepts_shared_memory_up_to_the_limit),
        GPU_TEST(test_rejects_array_length_below_one),
        GPU_TEST(test_rejects_array_that_would_overlap),
        GPU_TEST(test_resizes_array_that_overlaps_nothing),
        GPU_TEST(strict_rejects_too_many_descriptors),
        GPU_TEST(test_reports_feature_that_is_not_enabled),
        GPU_TEST(test_accepts_feature_that_the_program_enables),
        GPU_TEST(test_reports_unknown_capability),
    };
    return RUN_TESTS(tests, argc, argv);
}
