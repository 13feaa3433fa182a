// violate MODE NUMBER: uses NUMBER units of the resource that MODE names, to test the strict layer.
// Modes that start with "raw-" call Vulkan directly, so that the helper's checks do not apply.
// Exits with 0 if the result is correct.
#include "gpu_volk.h"

#include "count_workgroups.comp.h"

#include <stdlib.h>
#include <string.h>

constexpr uint32_t INITIAL_COUNT = 1000;

static const char *mode;
static uint32_t number;
static gpu_context *gpu;
static VkDevice device;

static bool is_mode(const char *name) {
    return strcmp(mode, name) == 0;
}

static bool check_count(uint32_t actual, uint32_t expected) {
    printf("read back %x\n", actual);
    return actual == expected;
}

// ---- Through the helper ----

static bool run_through_helper() {
    static gpu_shader shader;
    shader = count_workgroups_shader;
    shader.push_size = is_mode("push") ? number : 0;
    const uint32_t width = is_mode("width") ? number : is_mode("shared") ? 128 : 1;
    const gpu_pipeline_desc desc = {
        &shader,
        {count_workgroups_with_workgroup_size(width),
         count_workgroups_with_words_per_invocation(is_mode("shared") ? number : 1)}};
    gpu_pipeline *pipeline = gpu_make_pipeline(gpu, &desc);
    for (uint32_t i = 0; is_mode("buffers") && i < number; i++) {
        gpu_buffer *buffer = gpu_make_buffer(gpu, &(gpu_buffer_desc){});
        if (!buffer) {
            return false;
        }
    }

    uint32_t expected = INITIAL_COUNT;
    const count_workgroups_args args = {
        gpu_make_buffer(gpu, &(gpu_buffer_desc){sizeof expected, &expected})};
    if (is_mode("indirect")) {
        const VkDispatchIndirectCommand counts = {1, number, 1};
        count_workgroups_dispatch_indirect(
            pipeline, gpu_make_buffer(gpu, &(gpu_buffer_desc){sizeof counts, &counts}), 0, &args);
        expected += number;
    }
    const uint32_t dispatch_count = is_mode("dispatches") ? number : 1;
    for (uint32_t i = 0; i < dispatch_count; i++) {
        count_workgroups_dispatch(pipeline, (gpu_extent){1}, &args);
    }

    // After a wait the read reuses the first batch, so the object count is independent of `number`.
    uint32_t count = 0;
    return gpu_wait(gpu) && gpu_read(args.count, &count, sizeof count) &&
           check_count(count, expected + dispatch_count);
}

// ---- Raw Vulkan ----

static VkDescriptorSetLayout create_set_layout() {
    const VkDescriptorSetLayoutBinding binding = {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                                  VK_SHADER_STAGE_COMPUTE_BIT};
    const VkDescriptorSetLayoutCreateInfo info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1,
        .pBindings = &binding};
    VkDescriptorSetLayout layout = VK_NULL_HANDLE;
    vkCreateDescriptorSetLayout(device, &info, nullptr, &layout);
    return layout;
}

static bool create_raw_pipeline(uint32_t width, uint32_t words_per_invocation, uint32_t push_size) {
    VkDescriptorSetLayout set_layout = create_set_layout();
    const VkPipelineLayoutCreateInfo layout_info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
        .pSetLayouts = &set_layout, .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, push_size}};
    const VkShaderModuleCreateInfo module_info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                                  .codeSize = count_workgroups_shader.code_size,
                                                  .pCode = count_workgroups_shader.code};
    const uint32_t constants[] = {width, words_per_invocation};
    const VkSpecializationMapEntry entries[] = {{0, 0, 4}, {1, 4, 4}};
    const VkSpecializationInfo specialization = {2, entries, sizeof constants, constants};
    VkComputePipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main",
                  .pSpecializationInfo = &specialization}};
    VkPipeline pipeline = VK_NULL_HANDLE;
    vkCreatePipelineLayout(device, &layout_info, nullptr, &info.layout);
    vkCreateShaderModule(device, &module_info, nullptr, &info.stage.module);
    const VkResult result =
        vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
    vkDestroyPipeline(device, pipeline, nullptr);
    vkDestroyShaderModule(device, info.stage.module, nullptr);
    vkDestroyPipelineLayout(device, info.layout, nullptr);
    vkDestroyDescriptorSetLayout(device, set_layout, nullptr);
    return result == VK_SUCCESS;
}

// Allocates `number` sets from a pool with capacity for 8.
static bool allocate_descriptor_sets() {
    constexpr uint32_t CAPACITY = 8;
    VkDescriptorSetLayout layout = create_set_layout();
    const VkDescriptorPoolCreateInfo pool_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = CAPACITY, .poolSizeCount = 1,
        .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, CAPACITY}};
    VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorSetCount = 1, .pSetLayouts = &layout};
    VkResult result = vkCreateDescriptorPool(device, &pool_info, nullptr, &info.descriptorPool);
    for (uint32_t i = 0; result == VK_SUCCESS && i < number; i++) {
        VkDescriptorSet set;
        result = vkAllocateDescriptorSets(device, &info, &set);
    }
    if (result == VK_ERROR_OUT_OF_POOL_MEMORY) {
        puts("VK_ERROR_OUT_OF_POOL_MEMORY");
    }
    vkDestroyDescriptorPool(device, info.descriptorPool, nullptr);
    vkDestroyDescriptorSetLayout(device, layout, nullptr);
    return result == VK_SUCCESS;
}

// Increments a word of mapped memory on the device. Each profile's last memory type is
// host-visible, and non-coherent if the profile has such memory.
static bool increment_mapped_word(bool flush, bool invalidate) {
    const VkBufferCreateInfo buffer_info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = 4,
                                            .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    VkPhysicalDeviceMemoryProperties properties;
    vkGetPhysicalDeviceMemoryProperties(gpu_get_info(gpu)->physical_device, &properties);
    const VkMemoryAllocateInfo memory_info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, 4096,
                                              properties.memoryTypeCount - 1};
    VkMappedMemoryRange range = {VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, .size = VK_WHOLE_SIZE};
    VkBuffer buffer;
    void *mapped;
    if (vkCreateBuffer(device, &buffer_info, nullptr, &buffer) != VK_SUCCESS ||
        vkAllocateMemory(device, &memory_info, nullptr, &range.memory) != VK_SUCCESS ||
        vkBindBufferMemory(device, buffer, range.memory, 0) != VK_SUCCESS ||
        vkMapMemory(device, range.memory, 0, VK_WHOLE_SIZE, 0, &mapped) != VK_SUCCESS) {
        return false;
    }
    uint32_t *word = mapped;
    *word = INITIAL_COUNT;
    if (flush) {
        vkFlushMappedMemoryRanges(device, 1, &range);
    }
    const count_workgroups_args args = {
        gpu_wrap_buffer(gpu, &(gpu_wrap_desc){buffer, buffer_info.usage, buffer_info.size})};
    count_workgroups_dispatch(
        gpu_make_pipeline(gpu, &(gpu_pipeline_desc){&count_workgroups_shader}), (gpu_extent){1},
        &args);
    const bool finished = gpu_wait(gpu);
    if (invalidate) {
        vkInvalidateMappedMemoryRanges(device, 1, &range);
    }
    const bool correct = finished && check_count(*word, INITIAL_COUNT + 1);
    vkDestroyBuffer(device, buffer, nullptr);
    vkFreeMemory(device, range.memory, nullptr);
    return correct;
}

static bool run_mode() {
    if (is_mode("raw-width")) {
        return create_raw_pipeline(number, 1, 4);
    }
    if (is_mode("raw-shared")) {
        return create_raw_pipeline(128, number, 4);
    }
    if (is_mode("raw-push")) {
        return create_raw_pipeline(1, 1, number);
    }
    if (is_mode("raw-descriptor-sets")) {
        return allocate_descriptor_sets();
    }
    if (is_mode("raw-leak")) {
        return create_set_layout() != VK_NULL_HANDLE;
    }
    if (is_mode("raw-map") || is_mode("raw-no-flush") || is_mode("raw-no-invalidate")) {
        return increment_mapped_word(!is_mode("raw-no-flush"), !is_mode("raw-no-invalidate"));
    }
    return run_through_helper();
}

int main(int argc, char **argv) {
    if (argc != 3) {
        return 2;
    }
    mode = argv[1];
    number = (uint32_t)strtoul(argv[2], nullptr, 10);
    gpu = gpu_open(nullptr);
    if (is_mode("no-close")) {
        exit(0);
    }
    device = gpu_get_info(gpu)->device;
    const bool correct = gpu_get_status(gpu) == GPU_OK && run_mode();
    return gpu_close(gpu) && correct ? 0 : 1;
}
