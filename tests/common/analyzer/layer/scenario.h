// A raw Vulkan device with one mapped buffer, on which the scenarios run accumulate.comp.
#ifndef SCENARIO_H
#define SCENARIO_H

#include <volk.h>

#define REQUIRE(call) require_success(call, #call)
void require_success(VkResult result, const char *call);

enum : uint32_t { VALUE_COUNT = 128, RANGE_SIZE = 512, INDIRECT_OFFSET = 1024, BUFFER_SIZE = 2048 };

typedef struct test_device {
    VkDevice handle;
    VkQueue queue;
    uint32_t max_set_count;
    VkDeviceMemory memory;
    VkBuffer buffers[2]; // both cover all of the memory
    uint32_t *values;    // the source at offset 0 holds 0, 1, 2, ...; the rest is zero
    VkDescriptorPool descriptor_pool;
    VkCommandPool command_pool;
    VkCommandBuffer commands; // in the recording state
} test_device;

typedef struct test_pipeline {
    VkDescriptorSetLayout set_layout; // of each set
    VkPipelineLayout layout;
    VkPipeline handle;
} test_pipeline;

typedef struct test_pipeline_desc {
    uint32_t shader_set;      // the set that the shader uses: 0 or 1
    uint32_t extra_set_count; // empty sets after that one
    bool is_dynamic, is_pushed, is_updated_after_bind;
} test_pipeline_desc;

// Enables what `desc` needs. Exits with status 77 if the device lacks a feature.
test_device open_device(test_pipeline_desc desc);
void close_device(const test_device *device);

// Also binds the pipeline to `device->commands`.
test_pipeline create_pipeline(const test_device *device, test_pipeline_desc desc);
void destroy_pipeline(const test_device *device, const test_pipeline *pipeline);

VkDescriptorSet allocate_set(const test_device *device, const test_pipeline *pipeline);
VkCommandBuffer begin_commands(const test_device *device, VkCommandBufferLevel level);
void end_commands(const test_device *device);
void submit_commands(const test_device *device);

#endif
