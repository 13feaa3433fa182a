// Pipelines: specialization constants, and shaders that the device cannot run.
#include "fixture.h"

#include "address.comp.h"
#include "constants.comp.h"

static constants_report_block run_pipeline(gpu_pipeline *pipeline, gpu_extent extent) {
    constants_report_block report = {};
    gpu_buffer *buffer = make_buffer("report", nullptr, sizeof report);
    constants_dispatch(pipeline, extent, &(constants_args){buffer});
    assert_true(gpu_read(buffer, &report, sizeof report));
    return report;
}

static gpu_pipeline *make_sized_pipeline(const gpu_shader *shader, uint32_t x, uint32_t y) {
    const gpu_pipeline_desc desc = {
        shader, {constants_with_workgroup_size(x), constants_with_workgroup_size_y(y)}};
    return gpu_make_pipeline(gpu, &desc);
}

static void test_constants_keep_defaults(void **) {
    const constants_report_block report =
        run_pipeline(make_pipeline(&constants_shader), (gpu_extent){1});
    assert_memory_equal(report.workgroup_size, ((uint32_t[]){2, 3, 1}), sizeof(uint32_t[3]));
    assert_true(report.flag);
    assert_int_equal(report.number, -4);
    assert_true(report.real == 0.5f);
}

static void test_sets_constants_of_every_type(void **) {
    const gpu_pipeline_desc desc = {&constants_shader,
                                    {constants_with_number(5), constants_with_flag(false),
                                     constants_with_real(-1.25f),
                                     [GPU_MAX_CONSTANTS - 1] = constants_with_number(INT32_MIN)}};
    const constants_report_block report =
        run_pipeline(gpu_make_pipeline(gpu, &desc), (gpu_extent){1});
    assert_false(report.flag);
    assert_int_equal(report.number, INT32_MIN);
    assert_true(report.real == -1.25f);
}

static void test_workgroup_counts_use_specialized_size(void **) {
    gpu_pipeline *pipeline = make_sized_pipeline(&constants_shader, 16, 4);
    const constants_report_block report = run_pipeline(pipeline, (gpu_extent){33, 8, 5});
    assert_memory_equal(report.workgroup_size, ((uint32_t[]){16, 4, 1}), sizeof(uint32_t[3]));
    assert_memory_equal(report.workgroups, ((uint32_t[]){3, 2, 5}), sizeof(uint32_t[3]));
    assert_int_equal(report.width, 16);
    assert_int_equal(run_pipeline(pipeline, gpu_workgroups(pipeline, 7)).invocations, 7 * 16 * 4);
}

static void strict_fits_workgroup_to_limits(void **) {
    reopen_strict_gpu("");
    assert_int_equal(gpu_fit_workgroup(gpu, 64), 64);
    reopen_strict_gpu("maxComputeWorkGroupInvocations=896");
    assert_int_equal(gpu_fit_workgroup(gpu, 1024), 128);
    reopen_strict_gpu("maxComputeWorkGroupInvocations=896,maxComputeWorkGroupSize[0]=1024");
    assert_int_equal(gpu_fit_workgroup(gpu, 1024), 512);
}

static void strict_rejects_invalid_workgroup_sizes(void **) {
    reopen_strict_gpu("");
    assert_null(make_sized_pipeline(&constants_shader, 43, 3));
    assert_gpu_error(GPU_UNSUPPORTED, "129 invocations in a workgroup, and the limit here is 128");
    assert_null(make_sized_pipeline(&constants_shader, 65536, 65536));
    assert_gpu_error(GPU_UNSUPPORTED, "4294967296 invocations in a workgroup");
    reopen_strict_gpu("maxComputeWorkGroupSize[1]=64");
    assert_null(make_sized_pipeline(&constants_shader, 1, 65));
    assert_gpu_error(GPU_UNSUPPORTED, "65 invocations in y");
    assert_null(make_sized_pipeline(&constants_shader, 0, 1));
    assert_gpu_error(GPU_FAILED, "a workgroup of 0x1x1. It must not be empty");
}

static void test_requires_full_subgroups(void **) {
    if (gpu_subgroup_size(gpu) == 0) {
        skip();
    }
    gpu_shader shader = constants_shader;
    shader.fixed_subgroups = true;
    assert_null(make_sized_pipeline(&shader, gpu_subgroup_size(gpu) + 1, 1));
    assert_gpu_error(GPU_FAILED, "Its width must be a multiple of");
}

// This limit applies only if the pipeline requires one of several subgroup sizes.
static void strict_rejects_excess_subgroups(void **) {
    // The subgroup probe needs up to 16 subgroups itself.
    reopen_strict_gpu("maxComputeWorkgroupSubgroups=16,maxComputeWorkGroupInvocations=1024");
    gpu_shader shader = constants_shader;
    shader.fixed_subgroups = true;
    assert_null(make_sized_pipeline(&shader, gpu_subgroup_size(gpu), 17));
    assert_gpu_error(GPU_UNSUPPORTED, "17 subgroups in a workgroup, and the limit here is 16");
}

static PFN_vkCreateComputePipelines create_compute_pipelines;
static uint32_t required_subgroup_size;

static VKAPI_ATTR VkResult VKAPI_CALL
record_subgroup_size(VkDevice device, VkPipelineCache cache, uint32_t count,
                     const VkComputePipelineCreateInfo *create,
                     const VkAllocationCallbacks *allocator, VkPipeline *pipelines) {
    const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo *required = create->stage.pNext;
    required_subgroup_size = required ? required->requiredSubgroupSize : 0;
    return create_compute_pipelines(device, cache, count, create, allocator, pipelines);
}

// Returns the size that the driver is asked for, or 0.
static uint32_t get_required_subgroup_size(uint32_t requested_size) {
    create_compute_pipelines = vkCreateComputePipelines;
    vkCreateComputePipelines = record_subgroup_size;
    const gpu_pipeline *pipeline = gpu_make_pipeline(
        gpu, &(gpu_pipeline_desc){&constants_shader, .subgroup_size = requested_size});
    vkCreateComputePipelines = create_compute_pipelines;
    assert_non_null(pipeline);
    return required_subgroup_size;
}

static void strict_requires_requested_subgroup_size(void **) {
    reopen_strict_gpu("");
    const uint32_t min = gpu_get_info(gpu)->min_subgroup_size,
                   max = gpu_get_info(gpu)->max_subgroup_size;
    assert_int_equal(max, 4 * min);
    assert_int_equal(get_required_subgroup_size(min), min);
    assert_int_equal(get_required_subgroup_size(max), max);
    assert_int_equal(get_required_subgroup_size(0), 0);

    gpu_pipeline_desc desc = {&constants_shader, .subgroup_size = 2 * max};
    assert_null(gpu_make_pipeline(gpu, &desc));
    assert_gpu_error(GPU_UNSUPPORTED, "is outside this device's range");
    desc.subgroup_size = 3 * min;
    assert_null(gpu_make_pipeline(gpu, &desc));
    assert_gpu_error(GPU_FAILED, "is not a power of two");
}

static void test_rejects_missing_shader(void **) {
    assert_null(make_pipeline(nullptr));
    assert_gpu_error(GPU_FAILED, ".shader is NULL");
}

static void strict_rejects_oversized_push_constants(void **) {
    reopen_strict_gpu("");
    gpu_shader shader = constants_shader;
    shader.push_size = 132;
    assert_null(make_pipeline(&shader));
    assert_gpu_error(GPU_UNSUPPORTED, "132 bytes of push constants, and the limit here is 128");

    shader.push_size = GPU_MAX_PUSH_SIZE + 4;
    reopen_strict_gpu("maxPushConstantsSize=4096");
    assert_null(make_pipeline(&shader));
    assert_gpu_error(GPU_UNSUPPORTED, "260 bytes of push constants, and the limit here is 256");
}

static void strict_names_missing_feature(void **) {
    reopen_strict_gpu("requiredFeaturesOnly=1");
    gpu_shader fixed = constants_shader;
    fixed.fixed_subgroups = true;
    assert_null(gpu_missing(gpu, &constants_shader));
    assert_string_equal(gpu_missing(gpu, &fixed), "a fixed subgroup size");
    assert_string_equal(gpu_missing(gpu, &address_shader), "buffer device addresses");

    const gpu_shader builds[] = {address_shader, fixed, constants_shader, constants_shader};
    assert_ptr_equal(gpu_best_build(gpu, builds), &builds[GPU_SUBGROUP_SHUFFLE]);
    assert_null(make_pipeline(&address_shader));
    assert_gpu_error(GPU_UNSUPPORTED, "address needs buffer device addresses");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(test_constants_keep_defaults),
        GPU_TEST(test_sets_constants_of_every_type),
        GPU_TEST(test_workgroup_counts_use_specialized_size),
        GPU_TEST(strict_fits_workgroup_to_limits),
        GPU_TEST(strict_rejects_invalid_workgroup_sizes),
        GPU_TEST(test_requires_full_subgroups),
        GPU_TEST(strict_rejects_excess_subgroups),
        GPU_TEST(strict_requires_requested_subgroup_size),
        GPU_TEST(test_rejects_missing_shader),
        GPU_TEST(strict_rejects_oversized_push_constants),
        GPU_TEST(strict_names_missing_feature),
    };
    return RUN_TESTS(tests, argc, argv);
}
