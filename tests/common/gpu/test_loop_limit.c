// A shader's loops either run to their end, or the context fails.
#include "fixture.h"

#include "long_loop.comp.h"

static gpu_buffer *dispatch_loops(uint32_t first_length, uint32_t second_length) {
    gpu_buffer *counts = make_buffer("counts", nullptr, sizeof(uint32_t[4]));
    long_loop_dispatch(make_pipeline(&long_loop_shader), (gpu_extent){4},
                       &(long_loop_args){counts, first_length, second_length});
    return counts;
}

// Returns whether the loops completed.
static bool assert_correct_or_rejected(uint32_t first_length, uint32_t second_length) {
    uint32_t count = 0;
    if (gpu_read(dispatch_loops(first_length, second_length), &count, sizeof count)) {
        assert_int_equal(count, first_length + second_length);
        return true;
    }
    assert_gpu_error(GPU_UNSUPPORTED, "long_loop reached this driver's loop limit");
    return false;
}

static void test_rejects_truncated_loops(void **) {
    const bool is_unlimited = gpu_get_loop_limit(gpu) == 0;
    assert_int_equal(assert_correct_or_rejected(70'000, 0), is_unlimited);
    assert_int_equal(assert_correct_or_rejected(40'000, 40'000), is_unlimited);
    assert_int_equal(assert_correct_or_rejected(0, 1'000'000), is_unlimited);
}

// The driver counts each loop's final test as an iteration, and the check takes up to three more.
static void test_accepts_loops_below_the_limit(void **) {
    assert_true(assert_correct_or_rejected(0, 0));
    assert_true(assert_correct_or_rejected(30'000, 35'530));
    for (uint32_t length = 65'531; length <= 65'537; length++) {
        assert_correct_or_rejected(0, length);
    }
}

static void test_reports_truncation_at_close(void **) {
    const bool is_unlimited = gpu_get_loop_limit(gpu) == 0;
    dispatch_loops(70'000, 0);
    assert_int_equal(gpu_close(gpu), is_unlimited);
    gpu = gpu_open(nullptr);
}

static void test_raw_handles_need_only_the_shaders_bindings(void **) {
    gpu_pipeline *pipeline = make_pipeline(&long_loop_shader);
    gpu_buffer *counts = make_buffer("counts", nullptr, sizeof(uint32_t[4]));
    VkDevice device = gpu_get_info(gpu)->device;
    constexpr VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const VkDescriptorSetLayoutCreateInfo layout_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1,
        .pBindings = &(VkDescriptorSetLayoutBinding){0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT}};
    const VkDescriptorPoolCreateInfo pool_info = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                  .maxSets = 1, .poolSizeCount = 1,
                                                  .pPoolSizes = &(VkDescriptorPoolSize){type, 1}};
    VkDescriptorSetLayout layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    assert_int_equal(vkCreateDescriptorSetLayout(device, &layout_info, nullptr, &layout),
                     VK_SUCCESS);
    assert_int_equal(vkCreateDescriptorPool(device, &pool_info, nullptr, &pool), VK_SUCCESS);
    const VkDescriptorSetAllocateInfo set_info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                  nullptr, pool, 1, &layout};
    assert_int_equal(vkAllocateDescriptorSets(device, &set_info, &set), VK_SUCCESS);
    const VkWriteDescriptorSet write = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = set, .descriptorCount = 1,
        .descriptorType = type,
        .pBufferInfo = &(VkDescriptorBufferInfo){gpu_buffer_handle(counts), 0, VK_WHOLE_SIZE}};
    vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);

    VkCommandBuffer commands = gpu_begin_raw(gpu);
    VkPipelineLayout pipeline_layout = gpu_pipeline_layout(pipeline);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, gpu_pipeline_handle(pipeline));
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_layout, 0, 1, &set,
                            0, nullptr);
    vkCmdPushConstants(commands, pipeline_layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                       sizeof(long_loop_push), &(long_loop_push){5, 6});
    vkCmdDispatch(commands, 1, 1, 1);
    gpu_end_raw(gpu);
    assert_int_equal(read_word(counts, 2), 11);
    vkDestroyDescriptorPool(device, pool, nullptr);
    vkDestroyDescriptorSetLayout(device, layout, nullptr);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(test_rejects_truncated_loops),
        GPU_TEST(test_accepts_loops_below_the_limit),
        GPU_TEST(test_reports_truncation_at_close),
        GPU_TEST(test_raw_handles_need_only_the_shaders_bindings),
    };
    return RUN_TESTS(tests, argc, argv);
}
