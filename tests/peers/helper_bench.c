// Times the helper against plain Vulkan calls on the same device, by the host's clock: from the
// first command recorded, or byte copied, until the job completes.
#include "gpu_volk.h"

#include "count.comp.h"
#include "sample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DISPATCHES, UPLOAD, READ_BACK };
enum { SUBMIT_ONLY, PLAIN, HELPER };
constexpr uint32_t DISPATCH_COUNT = 10000;

static int selected_job;

static const sample_desc desc = {
    .name = "helper_bench",
    .summary = "the helper against plain Vulkan, by the host's clock",
    .items = "items",
    .input_help = "has no effect",
    .output_help = "stays empty",
    .default_size = 1 << 20,
    .bench_size = 1 << 28,
    .max_size = 1 << 28,
    .variants = {{SUBMIT_ONLY, "submit-only", "commands and staging are prepared before timing"},
                 {PLAIN, "plain", "one command buffer, bound once; one staging buffer"},
                 {HELPER, "helper", "gpu.h"}},
    .options = {{"job", "dispatches|upload|read-back", "10,000 in a chain, or --size words",
                 .choice = &selected_job}},
};

typedef struct benchmark_state {
    sample_context *sample;
    gpu_buffer *buffer;
    gpu_pipeline *pipeline;
    size_t size; // of the buffer, in bytes
    uint32_t *expected, *actual;

    // The plain side calls the driver directly, bypassing the loader's dispatch.
    struct VolkDeviceTable vk;
    VkDevice device;
    VkCommandPool command_pool;
    VkCommandBuffer command_buffer;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool descriptor_pool;
    VkDescriptorSet set;
    VkBuffer staging;
    VkDeviceMemory memory;
    uint32_t *mapped;
} benchmark_state;

static void check_result(const benchmark_state *state, VkResult result, const char *function) {
    if (result != VK_SUCCESS) {
        sample_exit(state->sample, SAMPLE_FAILURE, "%s failed with VkResult %d", function, result);
    }
}
#define CALL(state, function, ...) check_result(state, (state)->vk.function(__VA_ARGS__), #function)

// ---- Plain Vulkan ----

static void create_command_buffer(benchmark_state *state) {
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex =
                                              gpu_get_info(state->sample->gpu)->queue_family};
    CALL(state, vkCreateCommandPool, state->device, &pool, nullptr, &state->command_pool);
    const VkCommandBufferAllocateInfo allocate_info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = state->command_pool,
        .commandBufferCount = 1};
    CALL(state, vkAllocateCommandBuffers, state->device, &allocate_info, &state->command_buffer);
}

static void create_descriptor_set(benchmark_state *state) {
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const VkDescriptorSetLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings = &(VkDescriptorSetLayoutBinding){0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT}};
    CALL(state, vkCreateDescriptorSetLayout, state->device, &layout, nullptr, &state->set_layout);
    const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1,
                                             .poolSizeCount = 1,
                                             .pPoolSizes = &(VkDescriptorPoolSize){type, 1}};
    CALL(state, vkCreateDescriptorPool, state->device, &pool, nullptr, &state->descriptor_pool);
    const VkDescriptorSetAllocateInfo allocate_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, state->descriptor_pool, 1,
        &state->set_layout};
    CALL(state, vkAllocateDescriptorSets, state->device, &allocate_info, &state->set);
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = state->set,
                                        .descriptorCount = 1,
                                        .descriptorType = type,
                                        .pBufferInfo = &(VkDescriptorBufferInfo){
                                            gpu_buffer_handle(state->buffer), 0, VK_WHOLE_SIZE}};
    state->vk.vkUpdateDescriptorSets(state->device, 1, &write, 0, nullptr);
}

// As large as the data, and cached, since the host reads other memory many times slower.
static void create_staging_buffer(benchmark_state *state) {
    const VkBufferCreateInfo buffer_info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                            .size = state->size,
                                            .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                                     VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    CALL(state, vkCreateBuffer, state->device, &buffer_info, nullptr, &state->staging);
    VkMemoryRequirements requirements;
    state->vk.vkGetBufferMemoryRequirements(state->device, state->staging, &requirements);
    VkPhysicalDeviceMemoryProperties memory_properties;
    vkGetPhysicalDeviceMemoryProperties(gpu_get_info(state->sample->gpu)->physical_device,
                                        &memory_properties);
    const VkFlags required_flags =
        VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    VkMemoryAllocateInfo memory = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr,
                                   requirements.size, 0};
    while (!(requirements.memoryTypeBits >> memory.memoryTypeIndex & 1) ||
           (memory_properties.memoryTypes[memory.memoryTypeIndex].propertyFlags & required_flags) !=
               required_flags) {
        if (++memory.memoryTypeIndex == memory_properties.memoryTypeCount) {
            sample_exit(state->sample, SAMPLE_UNSUPPORTED,
                        "the device has no cached, coherent memory");
        }
    }
    CALL(state, vkAllocateMemory, state->device, &memory, nullptr, &state->memory);
    CALL(state, vkBindBufferMemory, state->device, state->staging, state->memory, 0);
    void *mapped = nullptr;
    CALL(state, vkMapMemory, state->device, state->memory, 0, VK_WHOLE_SIZE, 0, &mapped);
    state->mapped = mapped;
}

static void destroy_plain_objects(const benchmark_state *state) {
    state->vk.vkDestroyCommandPool(state->device, state->command_pool, nullptr);
    state->vk.vkDestroyDescriptorPool(state->device, state->descriptor_pool, nullptr);
    state->vk.vkDestroyDescriptorSetLayout(state->device, state->set_layout, nullptr);
    state->vk.vkDestroyBuffer(state->device, state->staging, nullptr);
    state->vk.vkFreeMemory(state->device, state->memory, nullptr);
}

static void record_barrier(const benchmark_state *state, VkPipelineStageFlags source_stage,
                           VkAccessFlags source_access, VkPipelineStageFlags destination_stage,
                           VkAccessFlags destination_access) {
    const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, source_access,
                                    destination_access};
    state->vk.vkCmdPipelineBarrier(state->command_buffer, source_stage, destination_stage, 0, 1,
                                   &memory, 0, nullptr, 0, nullptr);
}

static void record_dispatches(const benchmark_state *state) {
    const VkPipelineBindPoint bind_point = VK_PIPELINE_BIND_POINT_COMPUTE;
    const VkPipelineStageFlags compute = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    VkPipelineLayout layout = gpu_pipeline_layout(state->pipeline);
    state->vk.vkCmdBindPipeline(state->command_buffer, bind_point,
                                gpu_pipeline_handle(state->pipeline));
    state->vk.vkCmdBindDescriptorSets(state->command_buffer, bind_point, layout, 0, 1, &state->set,
                                      0, nullptr);
    for (uint32_t step = 0; step < DISPATCH_COUNT; step++) {
        state->vk.vkCmdPushConstants(state->command_buffer, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                     sizeof step, &step);
        state->vk.vkCmdDispatch(state->command_buffer, 1, 1, 1);
        record_barrier(state, compute, VK_ACCESS_SHADER_WRITE_BIT, compute,
                       VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT);
    }
}

static void record_plain(const benchmark_state *state) {
    const VkCommandBufferBeginInfo begin_info = {.sType =
                                                     VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    const VkBufferCopy region = {.size = state->size};
    CALL(state, vkResetCommandPool, state->device, state->command_pool, 0);
    CALL(state, vkBeginCommandBuffer, state->command_buffer, &begin_info);
    if (selected_job == DISPATCHES) {
        record_dispatches(state);
    } else if (selected_job == UPLOAD) {
        state->vk.vkCmdCopyBuffer(state->command_buffer, state->staging,
                                  gpu_buffer_handle(state->buffer), 1, &region);
    } else {
        state->vk.vkCmdCopyBuffer(state->command_buffer, gpu_buffer_handle(state->buffer),
                                  state->staging, 1, &region);
        record_barrier(state, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
                       VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    }
    CALL(state, vkEndCommandBuffer, state->command_buffer);
}

// Returns the seconds of the whole job if include_host_time, or else from submission to completion.
static double run_plain(const benchmark_state *state, bool include_host_time) {
    VkQueue queue = gpu_get_info(state->sample->gpu)->queue;
    const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .commandBufferCount = 1,
                                 .pCommandBuffers = &state->command_buffer};
    const double start_time = sample_get_time();
    if (selected_job == UPLOAD) {
        memcpy(state->mapped, state->expected, state->size);
    }
    record_plain(state);
    const double submit_time = sample_get_time();
    CALL(state, vkQueueSubmit, queue, 1, &submit, VK_NULL_HANDLE);
    CALL(state, vkQueueWaitIdle, queue);
    const double finish_time = sample_get_time();
    if (selected_job == READ_BACK) {
        memcpy(state->actual, state->mapped, state->size);
    }
    return include_host_time ? sample_get_time() - start_time : finish_time - submit_time;
}

// ---- The helper ----

static double run_helper(const benchmark_state *state) {
    const double start_time = sample_get_time();
    if (selected_job == DISPATCHES) {
        for (uint32_t step = 0; step < DISPATCH_COUNT; step++) {
            count_dispatch(state->pipeline, (gpu_extent){1}, &(count_args){state->buffer, step});
        }
    } else if (selected_job == UPLOAD) {
        gpu_write(state->buffer, state->expected, state->size);
    } else {
        gpu_read(state->buffer, state->actual, state->size);
    }
    gpu_wait(state->sample->gpu);
    return sample_get_time() - start_time;
}

// ---- Both ----

// The helper does not track the plain side's submissions, so a full barrier separates the two.
static void synchronize(gpu_context *gpu) {
    gpu_begin_raw(gpu);
    gpu_end_raw(gpu);
    gpu_wait(gpu);
}

static void run_variant(const benchmark_state *state, const sample_variant *variant) {
    sample_context *sample = state->sample;
    memset(state->actual, 0, state->size);
    memset(state->mapped, 0, state->size);
    if (selected_job == READ_BACK) {
        gpu_write(state->buffer, state->expected, state->size);
    }
    double seconds;
    do {
        if (selected_job != READ_BACK) {
            gpu_fill(state->buffer, 0);
        }
        synchronize(sample->gpu);
        seconds =
            variant->id == HELPER ? run_helper(state) : run_plain(state, variant->id == PLAIN);
        synchronize(sample->gpu);
    } while (sample_add_measurement(sample, seconds));
    if (selected_job != READ_BACK) {
        gpu_read(state->buffer, state->actual, state->size);
    }
    const uint64_t items = selected_job == DISPATCHES ? DISPATCH_COUNT : state->size;
    sample_report(sample, &(sample_result){.variant = variant->name,
                                           .note = variant->idea,
                                           .check = sample_compare(sample, NUMBER_U32,
                                                                   state->expected, state->actual,
                                                                   state->size / sizeof(uint32_t)),
                                           .seconds = sample->timing.seconds,
                                           .size = items,
                                           .items = (double)items,
                                           .bytes = NAN});
}

int main(int argc, char **argv) {
    sample_context sample = sample_start(&desc, argc, argv);
    const size_t word_count = selected_job == DISPATCHES || sample.size == 0 ? 1 : sample.size;
    benchmark_state state = {.sample = &sample,
                             .size = word_count * sizeof(uint32_t),
                             .device = gpu_get_info(sample.gpu)->device};
    state.expected = sample_allocate(&sample, word_count, sizeof(uint32_t));
    state.actual = sample_allocate(&sample, word_count, sizeof(uint32_t));
    for (size_t i = 0; i < word_count; i++) {
        state.expected[i] = selected_job == DISPATCHES
                                ? DISPATCH_COUNT * (DISPATCH_COUNT - 1) / 2
                                : (uint32_t)sample_get_random(sample.seed, i);
    }
    state.buffer = gpu_make_buffer(sample.gpu, &(gpu_buffer_desc){.size = state.size});
    state.pipeline = gpu_make_pipeline(sample.gpu, &(gpu_pipeline_desc){.shader = &count_shader});
    sample_exit_if_gpu_failed(&sample);
    volkLoadDeviceTable(&state.vk, state.device);
    create_command_buffer(&state);
    create_staging_buffer(&state);
    if (selected_job == DISPATCHES) {
        create_descriptor_set(&state);
    }

    for (const sample_variant *variant; (variant = sample_get_next_variant(&sample));) {
        run_variant(&state, variant);
    }
    destroy_plain_objects(&state);
    free(state.expected);
    free(state.actual);
    return sample_finish(&sample);
}
