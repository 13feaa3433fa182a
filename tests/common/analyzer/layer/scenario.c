#include "scenario.h"

#include "accumulate_0.spv.h"
#include "accumulate_1.spv.h"

#include <stdio.h>
#include <stdlib.h>

void require_success(VkResult result, const char *call) {
    if (result != VK_SUCCESS) {
        fprintf(stderr, "%s returned %d\n", call, result);
        exit(EXIT_FAILURE);
    }
}

// Lavapipe and SwiftShader have one device, one queue family, and a coherent memory type 0.
static VkPhysicalDevice get_physical_device() {
    static VkInstance instance;
    if (!instance) {
        const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                               .apiVersion = VK_API_VERSION_1_2};
        const VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                           .pApplicationInfo = &application};
        REQUIRE(volkInitialize());
        REQUIRE(vkCreateInstance(&info, nullptr, &instance));
        volkLoadInstance(instance);
    }
    VkPhysicalDevice physical_device;
    vkEnumeratePhysicalDevices(instance, &(uint32_t){1}, &physical_device);
    return physical_device;
}

static void create_buffers(test_device *device) {
    const VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                             .allocationSize = BUFFER_SIZE};
    const VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = BUFFER_SIZE,
                                     .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                              VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT};
    REQUIRE(vkAllocateMemory(device->handle, &allocation, nullptr, &device->memory));
    for (int i = 0; i < 2; i++) {
        REQUIRE(vkCreateBuffer(device->handle, &info, nullptr, &device->buffers[i]));
        REQUIRE(vkBindBufferMemory(device->handle, device->buffers[i], device->memory, 0));
    }
    REQUIRE(
        vkMapMemory(device->handle, device->memory, 0, VK_WHOLE_SIZE, 0, (void **)&device->values));
    for (uint32_t i = 0; i < BUFFER_SIZE / sizeof(uint32_t); i++) {
        device->values[i] = i < VALUE_COUNT ? i : 0;
    }
}

test_device open_device(test_pipeline_desc desc) {
    VkPhysicalDevice physical_device = get_physical_device();
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(physical_device, &properties);
    test_device device = {.max_set_count = properties.limits.maxBoundDescriptorSets};
    const VkPhysicalDeviceVulkan12Features features = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .descriptorBindingStorageBufferUpdateAfterBind = desc.is_updated_after_bind};
    const VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueCount = 1, .pQueuePriorities = &(float){1}};
    const char *extension = VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
    const VkDeviceCreateInfo info = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     &features,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount = desc.is_pushed,
                                     .ppEnabledExtensionNames = &extension};
    const VkResult result = vkCreateDevice(physical_device, &info, nullptr, &device.handle);
    if (result == VK_ERROR_FEATURE_NOT_PRESENT) {
        exit(77);
    }
    require_success(result, "vkCreateDevice");
    vkGetDeviceQueue(device.handle, 0, 0, &device.queue);
    create_buffers(&device);

    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 4},
                                          {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC, 2}};
    const VkDescriptorPoolCreateInfo descriptor_pool = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        nullptr,
        desc.is_updated_after_bind ? VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT : 0,
        2,
        2,
        sizes};
    const VkCommandPoolCreateInfo command_pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                                  nullptr,
                                                  VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    REQUIRE(
        vkCreateDescriptorPool(device.handle, &descriptor_pool, nullptr, &device.descriptor_pool));
    REQUIRE(vkCreateCommandPool(device.handle, &command_pool, nullptr, &device.command_pool));
    device.commands = begin_commands(&device, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    return device;
}

void close_device(const test_device *device) {
    vkDestroyCommandPool(device->handle, device->command_pool, nullptr);
    vkDestroyDescriptorPool(device->handle, device->descriptor_pool, nullptr);
    vkDestroyBuffer(device->handle, device->buffers[0], nullptr);
    vkDestroyBuffer(device->handle, device->buffers[1], nullptr);
    vkFreeMemory(device->handle, device->memory, nullptr);
    vkDestroyDevice(device->handle, nullptr);
}

static VkDescriptorSetLayout create_set_layout(VkDevice device, test_pipeline_desc desc) {
    const VkDescriptorType type = desc.is_dynamic ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC
                                                  : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    // Dynamic offsets follow the binding numbers, and not this order.
    const VkDescriptorSetLayoutBinding bindings[] = {{1, type, 1, VK_SHADER_STAGE_COMPUTE_BIT},
                                                     {0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT}};
    const VkDescriptorBindingFlags flags[] = {VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT,
                                              VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT};
    const VkDescriptorSetLayoutBindingFlagsCreateInfo binding_flags = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO, nullptr, 2, flags};
    VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .bindingCount = 2, .pBindings = bindings};
    if (desc.is_updated_after_bind) {
        info.pNext = &binding_flags;
        info.flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT;
    } else if (desc.is_pushed) {
        info.flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR;
    }
    VkDescriptorSetLayout layout;
    REQUIRE(vkCreateDescriptorSetLayout(device, &info, nullptr, &layout));
    return layout;
}

test_pipeline create_pipeline(const test_device *device, test_pipeline_desc desc) {
    test_pipeline pipeline = {create_set_layout(device->handle, desc)};
    const VkDescriptorSetLayoutCreateInfo empty = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO};
    VkDescriptorSetLayout empty_layout;
    REQUIRE(vkCreateDescriptorSetLayout(device->handle, &empty, nullptr, &empty_layout));
    const uint32_t set_count = desc.shader_set + 1 + desc.extra_set_count;
    VkDescriptorSetLayout *sets =
        (VkDescriptorSetLayout *)calloc(set_count, sizeof(VkDescriptorSetLayout));
    for (uint32_t i = 0; i < set_count; i++) {
        sets[i] = i <= desc.shader_set ? pipeline.set_layout : empty_layout;
    }
    const VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = set_count, .pSetLayouts = sets};
    REQUIRE(vkCreatePipelineLayout(device->handle, &layout, nullptr, &pipeline.layout));
    free((void *)sets);

    const VkShaderModuleCreateInfo module = {
        VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = desc.shader_set ? sizeof accumulate_1 : sizeof accumulate_0,
        .pCode = desc.shader_set ? accumulate_1 : accumulate_0};
    VkComputePipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main"},
        .layout = pipeline.layout};
    REQUIRE(vkCreateShaderModule(device->handle, &module, nullptr, &info.stage.module));
    REQUIRE(vkCreateComputePipelines(device->handle, VK_NULL_HANDLE, 1, &info, nullptr,
                                     &pipeline.handle));
    vkDestroyShaderModule(device->handle, info.stage.module, nullptr);
    vkDestroyDescriptorSetLayout(device->handle, empty_layout, nullptr);
    vkCmdBindPipeline(device->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle);
    return pipeline;
}

void destroy_pipeline(const test_device *device, const test_pipeline *pipeline) {
    vkDestroyPipeline(device->handle, pipeline->handle, nullptr);
    vkDestroyPipelineLayout(device->handle, pipeline->layout, nullptr);
    vkDestroyDescriptorSetLayout(device->handle, pipeline->set_layout, nullptr);
}

VkDescriptorSet allocate_set(const test_device *device, const test_pipeline *pipeline) {
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              nullptr, device->descriptor_pool, 1,
                                              &pipeline->set_layout};
    VkDescriptorSet set;
    REQUIRE(vkAllocateDescriptorSets(device->handle, &info, &set));
    return set;
}

VkCommandBuffer begin_commands(const test_device *device, VkCommandBufferLevel level) {
    const VkCommandBufferAllocateInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              nullptr, device->command_pool, level, 1};
    const VkCommandBufferInheritanceInfo inheritance = {
        VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO};
    const VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .pInheritanceInfo = &inheritance};
    VkCommandBuffer commands;
    REQUIRE(vkAllocateCommandBuffers(device->handle, &info, &commands));
    REQUIRE(vkBeginCommandBuffer(commands, &begin));
    return commands;
}

void end_commands(const test_device *device) {
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                     VK_ACCESS_SHADER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(device->commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0, nullptr);
    REQUIRE(vkEndCommandBuffer(device->commands));
}

void submit_commands(const test_device *device) {
    const VkSubmitInfo info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                               .pCommandBuffers = &device->commands};
    REQUIRE(vkQueueSubmit(device->queue, 1, &info, VK_NULL_HANDLE));
}
