// scenarios disjoint|overlapping NAME... runs accumulate.comp once for each NAME, which is a way to
// bind its descriptors or to submit it. With disjoint ranges it checks the results.
#include "scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COMPUTE VK_PIPELINE_BIND_POINT_COMPUTE

static const char *scenario_name;
static test_device device;
static test_pipeline pipeline;
static VkDescriptorBufferInfo ranges[2]; // the source and the destination
static VkDescriptorUpdateTemplate update_template;

static bool is_scenario(const char *name) {
    return strcmp(scenario_name, name) == 0;
}

static VkWriteDescriptorSet describe_write(VkDescriptorSet set, uint32_t binding, uint32_t count) {
    return (VkWriteDescriptorSet){VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = set,
                                  .dstBinding = binding,
                                  .descriptorCount = count,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                  .pBufferInfo = &ranges[binding]};
}

static VkDescriptorSet write_set(VkDescriptorSet set) {
    const VkWriteDescriptorSet writes[] = {describe_write(set, 0, 1), describe_write(set, 1, 1)};
    vkUpdateDescriptorSets(device.handle, 2, writes, 0, nullptr);
    return set;
}

static void bind_set(VkDescriptorSet set) {
    vkCmdBindDescriptorSets(device.commands, COMPUTE, pipeline.layout, 0, 1, &set, 0, nullptr);
}

static void create_template(VkDescriptorUpdateTemplateType type) {
    const VkDescriptorUpdateTemplateEntry entries[] = {
        {0, 0, 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 0},
        {1, 0, 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, sizeof *ranges}};
    const VkDescriptorUpdateTemplateCreateInfo info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_UPDATE_TEMPLATE_CREATE_INFO,
        nullptr,
        0,
        2,
        entries,
        type,
        pipeline.set_layout,
        COMPUTE,
        pipeline.layout};
    REQUIRE(vkCreateDescriptorUpdateTemplate(device.handle, &info, nullptr, &update_template));
}

static void run_commands() {
    submit_commands(&device);
    REQUIRE(vkQueueWaitIdle(device.queue));
}

static void dispatch_and_wait() {
    vkCmdDispatch(device.commands, 1, 1, 1);
    end_commands(&device);
    run_commands();
}

// ---- Descriptors ----

static void run_writes() {
    bind_set(write_set(allocate_set(&device, &pipeline)));
    dispatch_and_wait();
}

static void run_two_buffers() {
    ranges[1].buffer = device.buffers[1];
    run_writes();
}

static void run_consecutive_bindings() {
    const VkWriteDescriptorSet write = describe_write(allocate_set(&device, &pipeline), 0, 2);
    vkUpdateDescriptorSets(device.handle, 1, &write, 0, nullptr);
    bind_set(write.dstSet);
    dispatch_and_wait();
}

static void run_copies() {
    VkDescriptorSet source = write_set(allocate_set(&device, &pipeline)),
                    destination = allocate_set(&device, &pipeline);
    const VkCopyDescriptorSet copies[] = {
        {VK_STRUCTURE_TYPE_COPY_DESCRIPTOR_SET, nullptr, source, 0, 0, destination, 0, 0, 1},
        {VK_STRUCTURE_TYPE_COPY_DESCRIPTOR_SET, nullptr, source, 1, 0, destination, 1, 0, 1}};
    vkUpdateDescriptorSets(device.handle, 0, nullptr, 2, copies);
    bind_set(destination);
    dispatch_and_wait();
}

static void run_template() {
    VkDescriptorSet set = allocate_set(&device, &pipeline);
    create_template(VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_DESCRIPTOR_SET);
    vkUpdateDescriptorSetWithTemplate(device.handle, set, update_template, ranges);
    bind_set(set);
    dispatch_and_wait();
}

static void run_push() {
    for (uint32_t binding = 0; binding < 2; binding++) { // the first must outlast the second push
        const VkWriteDescriptorSet write = describe_write(VK_NULL_HANDLE, binding, 1);
        vkCmdPushDescriptorSetKHR(device.commands, COMPUTE, pipeline.layout, 0, 1, &write);
    }
    dispatch_and_wait();
}

static void run_push_template() {
    create_template(VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_PUSH_DESCRIPTORS_KHR);
    vkCmdPushDescriptorSetWithTemplateKHR(device.commands, update_template, pipeline.layout, 0,
                                          ranges);
    dispatch_and_wait();
}

static void run_dynamic_offsets() {
    const uint32_t offsets[] = {0, (uint32_t)ranges[1].offset};
    ranges[1].offset = 0;
    VkDescriptorSet set = allocate_set(&device, &pipeline);
    for (uint32_t binding = 0; binding < 2; binding++) {
        VkWriteDescriptorSet write = describe_write(set, binding, 1);
        write.descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
        vkUpdateDescriptorSets(device.handle, 1, &write, 0, nullptr);
    }
    vkCmdBindDescriptorSets(device.commands, COMPUTE, pipeline.layout, 0, 1, &set, 2, offsets);
    dispatch_and_wait();
}

static void run_update_after_bind() {
    VkDescriptorSet set = allocate_set(&device, &pipeline);
    bind_set(set);
    vkCmdDispatch(device.commands, 1, 1, 1);
    end_commands(&device);
    write_set(set);
    run_commands();
}

// Set 1 stays bound across an empty dispatch whose layout has only set 0.
static void run_retained_set() {
    VkDescriptorSet set = write_set(allocate_set(&device, &pipeline));
    const VkDescriptorSet sets[] = {set, set};
    vkCmdBindDescriptorSets(device.commands, COMPUTE, pipeline.layout, 0, 2, sets, 0, nullptr);
    const test_pipeline other = create_pipeline(&device, (test_pipeline_desc){});
    vkCmdDispatch(device.commands, 0, 1, 1);
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                     VK_ACCESS_SHADER_WRITE_BIT,
                                     VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
    vkCmdPipelineBarrier(device.commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                         VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 1, &barrier, 0, nullptr, 0,
                         nullptr);
    vkCmdBindPipeline(device.commands, COMPUTE, pipeline.handle);
    dispatch_and_wait();
    destroy_pipeline(&device, &other);
}

// ---- Command buffers, devices and processes ----

// Only the second of three submissions has a workgroup.
static void run_replay() {
    bind_set(write_set(allocate_set(&device, &pipeline)));
    vkCmdDispatchIndirect(device.commands, device.buffers[0], INDIRECT_OFFSET);
    end_commands(&device);
    for (uint32_t i = 0; i < 3; i++) {
        const VkDispatchIndirectCommand command = {i == 1, 1, 1};
        memcpy((char *)device.values + INDIRECT_OFFSET, &command, sizeof command);
        run_commands();
    }
}

static void run_secondary() {
    VkCommandBuffer primary = device.commands;
    device.commands = begin_commands(&device, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
    vkCmdBindPipeline(device.commands, COMPUTE, pipeline.handle);
    bind_set(write_set(allocate_set(&device, &pipeline)));
    vkCmdDispatch(device.commands, 1, 1, 1);
    REQUIRE(vkEndCommandBuffer(device.commands));
    vkCmdExecuteCommands(primary, 1, &device.commands);
    device.commands = primary;
    end_commands(&device);
    run_commands();
}

// A driver may wait for the pending dispatch in these calls, which must not block its analysis.
static void run_calls_while_pending() {
    bind_set(write_set(allocate_set(&device, &pipeline)));
    vkCmdDispatch(device.commands, 1, 1, 1);
    end_commands(&device);
    submit_commands(&device);
    for (int i = 0; i < 20; i++) {
        device.commands = begin_commands(&device, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
        const test_pipeline other = create_pipeline(&device, (test_pipeline_desc){});
        destroy_pipeline(&device, &other);
    }
    REQUIRE(vkQueueWaitIdle(device.queue));
}

static void run_two_devices() {
    const test_device other = open_device((test_pipeline_desc){});
    const test_pipeline other_pipeline = create_pipeline(&other, (test_pipeline_desc){});
    run_writes();
    destroy_pipeline(&other, &other_pipeline);
    close_device(&other);
}

// Exits as on an error, without destroying the device.
static void run_exit() {
    run_writes();
    exit(3);
}

static void run_crash() {
    run_writes();
    abort();
}

static const struct {
    const char *name;
    void (*run)();
    test_pipeline_desc desc;
} scenarios[] = {
    {"writes", run_writes},
    {"two_buffers", run_two_buffers},
    {"consecutive_bindings", run_consecutive_bindings},
    {"copies", run_copies},
    {"template", run_template},
    {"push", run_push, {.is_pushed = true}},
    {"push_template", run_push_template, {.is_pushed = true}},
    {"dynamic_offsets", run_dynamic_offsets, {.is_dynamic = true}},
    {"update_after_bind", run_update_after_bind, {.is_updated_after_bind = true}},
    {"retained_set", run_retained_set, {.shader_set = 1}},
    {"full_layout", run_writes},
    {"replay", run_replay},
    {"secondary", run_secondary},
    {"calls_while_pending", run_calls_while_pending},
    {"two_devices", run_two_devices},
    {"exit", run_exit},
    {"crash", run_crash},
};

static bool run_scenario(bool is_disjoint) {
    size_t index = 0;
    while (!is_scenario(scenarios[index].name)) {
        if (++index == sizeof scenarios / sizeof *scenarios) {
            return false;
        }
    }
    test_pipeline_desc desc = scenarios[index].desc;
    device = open_device(desc);
    desc.extra_set_count = is_scenario("full_layout") ? device.max_set_count - 1 : 0;
    pipeline = create_pipeline(&device, desc);
    update_template = VK_NULL_HANDLE;
    ranges[0] = ranges[1] = (VkDescriptorBufferInfo){device.buffers[0], 0, RANGE_SIZE};
    ranges[1].offset = is_disjoint ? RANGE_SIZE : RANGE_SIZE / 2;
    scenarios[index].run();
    bool is_correct = true;
    for (uint32_t i = 0; is_disjoint && i < VALUE_COUNT; i++) {
        is_correct &= device.values[VALUE_COUNT + i] == i;
    }
    vkDestroyDescriptorUpdateTemplate(device.handle, update_template, nullptr);
    destroy_pipeline(&device, &pipeline);
    close_device(&device);
    return is_correct;
}

int main(int argc, char **argv) {
    for (int i = 2; i < argc; i++) {
        scenario_name = argv[i];
        if (!run_scenario(strcmp(argv[1], "disjoint") == 0)) {
            fprintf(stderr, "scenario %s is unknown, or its results are wrong\n", scenario_name);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
