// Doubles an array on the GPU, and checks the result: sample 01 in plain Vulkan, top to bottom.
#include <volk.h> // loads the Vulkan loader and its functions at run time

#include <stdio.h>
#include <string.h>

#include "twice.spv.h" // generated from the shader: twice_spirv[]

// The objects to destroy. Destroying a null handle does nothing, so run_sample() can return early.
static VkInstance instance;
static VkDevice device;
static VkBuffer buffer;
static VkDeviceMemory memory;
static VkShaderModule module;
static VkDescriptorSetLayout set_layout;
static VkPipelineLayout pipeline_layout;
static VkPipeline pipeline;
static VkDescriptorPool descriptor_pool;
static VkCommandPool command_pool;
static VkFence fence;

static constexpr uint32_t VALUE_COUNT = 1000;
static constexpr uint32_t WORKGROUP_SIZE = 64; // must match the shader's local_size_x
static constexpr uint32_t MAX_EXTENSIONS = 512;

enum { STATUS_SUCCESS = 0, STATUS_FAILURE = 1, STATUS_UNSUPPORTED = 77 };

static int report_error(int status, const char *message) {
    fprintf(stderr, "%s\n", message);
    return status;
}

// Prints an error and returns false if `result` is negative. A positive result, such as
// VK_INCOMPLETE for a truncated list, is not an error.
static bool check_result(VkResult result, const char *call) {
    static const char *const names[] = {
        [-VK_ERROR_OUT_OF_HOST_MEMORY] = "VK_ERROR_OUT_OF_HOST_MEMORY",
        [-VK_ERROR_OUT_OF_DEVICE_MEMORY] = "VK_ERROR_OUT_OF_DEVICE_MEMORY",
        [-VK_ERROR_DEVICE_LOST] = "VK_ERROR_DEVICE_LOST",
        [-VK_ERROR_INCOMPATIBLE_DRIVER] = "no Vulkan driver (Debian: mesa-vulkan-drivers)"};
    if (result < 0) {
        const char *name = result >= VK_ERROR_INCOMPATIBLE_DRIVER ? names[-result] : nullptr;
        fprintf(stderr, "%.*s failed with %s (%d)\n", (int)strcspn(call, "("), call,
                name ? name : "an error", result);
    }
    return result >= 0;
}

// Both return from run_sample() on an error. A failed creation leaves its handle undefined.
#define CHECK(call)                   \
    if (!check_result(call, #call)) { \
        return STATUS_FAILURE;        \
    }
#define CREATE(handle, call)          \
    if (!check_result(call, #call)) { \
        (handle) = VK_NULL_HANDLE;    \
        return STATUS_FAILURE;        \
    }

static bool has_extension(const char *name, const VkExtensionProperties *extensions,
                          uint32_t count) {
    while (count > 0 && strcmp(extensions[count - 1].extensionName, name) != 0) {
        count--;
    }
    return count > 0;
}

static int run_sample() {
    // ---- 1. The instance: the program's connection to the drivers ----
    if (volkInitialize() != VK_SUCCESS) {
        return report_error(STATUS_FAILURE,
                            "No Vulkan loader was found. Install it (Debian: libvulkan1).");
    }
    // A driver that implements a subset of Vulkan, such as MoltenVK, is listed only on request.
    VkExtensionProperties extensions[MAX_EXTENSIONS];
    uint32_t extension_count = MAX_EXTENSIONS;
    CHECK(vkEnumerateInstanceExtensionProperties(nullptr, &extension_count, extensions));
    const char *extension = "VK_KHR_portability_enumeration";
    const bool has_portability = has_extension(extension, extensions, extension_count);
    const VkInstanceCreateInfo instance_info = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .flags = has_portability ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo = &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .apiVersion = VK_API_VERSION_1_2},
        .enabledExtensionCount = has_portability, .ppEnabledExtensionNames = &extension};
    CREATE(instance, vkCreateInstance(&instance_info, nullptr, &instance));
    volkLoadInstance(instance);

    // ---- 2. The physical device: any with Vulkan 1.2, and software only as a last resort ----
    VkPhysicalDevice candidates[16], physical_device = VK_NULL_HANDLE;
    uint32_t candidate_count = 16;
    CHECK(vkEnumeratePhysicalDevices(instance, &candidate_count, candidates));
    VkPhysicalDeviceProperties device_properties = {.deviceType = VK_PHYSICAL_DEVICE_TYPE_CPU};
    for (uint32_t i = 0; i < candidate_count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(candidates[i], &properties);
        if (properties.apiVersion >= VK_API_VERSION_1_2 &&
            (device_properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ||
             properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)) {
            physical_device = candidates[i];
            device_properties = properties;
        }
    }
    if (!physical_device) {
        return report_error(STATUS_UNSUPPORTED, "No device has Vulkan 1.2. Update the driver.");
    }
    fprintf(stderr, "device: %s\n", device_properties.deviceName);

    // ---- 3. The logical device, with one queue that accepts compute commands ----
    VkQueueFamilyProperties families[16];
    uint32_t family_count = 16, queue_family = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &family_count, families);
    while (queue_family < family_count &&
           !(families[queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT)) {
        queue_family++;
    }
    if (queue_family == family_count) {
        return report_error(STATUS_UNSUPPORTED, "The device has no compute queue.");
    }
    extension_count = MAX_EXTENSIONS;
    CHECK(vkEnumerateDeviceExtensionProperties(physical_device, nullptr, &extension_count,
                                               extensions));
    extension = "VK_KHR_portability_subset"; // must be enabled where it is supported
    const VkDeviceCreateInfo device_info = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
        .pQueueCreateInfos =
            &(VkDeviceQueueCreateInfo){VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueFamilyIndex = queue_family, .queueCount = 1,
                                       .pQueuePriorities = &(float){1}},
        .enabledExtensionCount = has_extension(extension, extensions, extension_count),
        .ppEnabledExtensionNames = &extension};
    CREATE(device, vkCreateDevice(physical_device, &device_info, nullptr, &device));
    VkQueue queue;
    vkGetDeviceQueue(device, queue_family, 0, &queue);

    // ---- 4. The buffer, and host-visible memory for it ----
    const VkBufferCreateInfo buffer_info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                            .size = VALUE_COUNT * sizeof(uint32_t),
                                            .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    CREATE(buffer, vkCreateBuffer(device, &buffer_info, nullptr, &buffer));
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(device, buffer, &requirements);
    VkPhysicalDeviceMemoryProperties memory_properties;
    vkGetPhysicalDeviceMemoryProperties(physical_device, &memory_properties);
    const VkMemoryPropertyFlags required_flags =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    uint32_t memory_type = 0; // Vulkan guarantees such a type for every ordinary buffer
    while (!(requirements.memoryTypeBits >> memory_type & 1) ||
           (memory_properties.memoryTypes[memory_type].propertyFlags & required_flags) !=
               required_flags) {
        memory_type++;
    }
    const VkMemoryAllocateInfo memory_info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                              .allocationSize = requirements.size,
                                              .memoryTypeIndex = memory_type};
    CREATE(memory, vkAllocateMemory(device, &memory_info, nullptr, &memory));
    CHECK(vkBindBufferMemory(device, buffer, memory, 0));
    void *mapped;
    CHECK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    uint32_t *values = mapped;
    const uint32_t count = VALUE_COUNT;
    for (uint32_t i = 0; i < count; i++) {
        values[i] = i;
    }

    // ---- 5. The layouts, which repeat the shader's `layout` lines by hand ----
    const VkDescriptorSetLayoutCreateInfo set_layout_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1,
        .pBindings =
            &(VkDescriptorSetLayoutBinding){.binding = 0,
                                            .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                            .descriptorCount = 1,
                                            .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT}};
    CREATE(set_layout, vkCreateDescriptorSetLayout(device, &set_layout_info, nullptr, &set_layout));
    const VkPipelineLayoutCreateInfo layout_info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
        .pSetLayouts = &set_layout, .pushConstantRangeCount = 1,
        .pPushConstantRanges =
            &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof count}};
    CREATE(pipeline_layout,
           vkCreatePipelineLayout(device, &layout_info, nullptr, &pipeline_layout));

    // ---- 6. The pipeline: the driver compiles the SPIR-V for this device ----
    const VkShaderModuleCreateInfo module_info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                                  .codeSize = sizeof twice_spirv,
                                                  .pCode = twice_spirv};
    CREATE(module, vkCreateShaderModule(device, &module_info, nullptr, &module));
    const VkComputePipelineCreateInfo pipeline_info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT, .module = module, .pName = "main"},
        .layout = pipeline_layout};
    CREATE(pipeline,
           vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &pipeline_info, nullptr, &pipeline));

    // ---- 7. The descriptor set, which says that binding 0 is our buffer ----
    const VkDescriptorPoolCreateInfo descriptor_pool_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1,
        .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1}};
    CREATE(descriptor_pool,
           vkCreateDescriptorPool(device, &descriptor_pool_info, nullptr, &descriptor_pool));
    const VkDescriptorSetAllocateInfo set_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorPool = descriptor_pool,
        .descriptorSetCount = 1, .pSetLayouts = &set_layout};
    VkDescriptorSet descriptor_set;
    CHECK(vkAllocateDescriptorSets(device, &set_info, &descriptor_set));
    const VkWriteDescriptorSet descriptor_write = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = descriptor_set,
        .dstBinding = 0,
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        .pBufferInfo = &(VkDescriptorBufferInfo){buffer, 0, VK_WHOLE_SIZE}};
    vkUpdateDescriptorSets(device, 1, &descriptor_write, 0, nullptr);

    // ---- 8. The command buffer: commands are recorded, and nothing runs yet ----
    const VkCommandPoolCreateInfo command_pool_info = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                                       .queueFamilyIndex = queue_family};
    CREATE(command_pool, vkCreateCommandPool(device, &command_pool_info, nullptr, &command_pool));
    const VkCommandBufferAllocateInfo commands_info = {
        VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = command_pool,
        .commandBufferCount = 1};
    VkCommandBuffer commands;
    CHECK(vkAllocateCommandBuffers(device, &commands_info, &commands));
    const VkCommandBufferBeginInfo begin_info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    CHECK(vkBeginCommandBuffer(commands, &begin_info));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_layout, 0, 1,
                            &descriptor_set, 0, nullptr);
    vkCmdPushConstants(commands, pipeline_layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof count,
                       &count);
    vkCmdDispatch(commands, (count + WORKGROUP_SIZE - 1) / WORKGROUP_SIZE, 1, 1);

    // ---- 9. The barrier. A fence signals that the shader has finished; this makes its writes
    // visible to the host. Submitting makes the host's writes visible to the GPU. ----
    const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                         0, 1, &barrier, 0, nullptr, 0, nullptr);
    CHECK(vkEndCommandBuffer(commands));

    // ---- 10. Submit, wait, and check the results ----
    const VkFenceCreateInfo fence_info = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    CREATE(fence, vkCreateFence(device, &fence_info, nullptr, &fence));
    const VkSubmitInfo submit_info = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                                      .pCommandBuffers = &commands};
    CHECK(vkQueueSubmit(queue, 1, &submit_info, fence));
    CHECK(vkWaitForFences(device, 1, &fence, VK_TRUE, UINT64_MAX));

    for (uint32_t i = 0; i < count; i++) {
        if (values[i] != 2 * i) {
            printf("wrong result at index %u: expected %u, got %u\n", i, 2 * i, values[i]);
            return STATUS_FAILURE;
        }
    }
    printf("doubled %u values: %u, %u ... %u\n", count, values[0], values[1], values[count - 1]);
    return STATUS_SUCCESS;
}

int main() {
    const int status = run_sample();

    // ---- 11. Destroy the objects, newest first. A pool frees what was allocated from it ----
    if (device) {
        vkDestroyFence(device, fence, nullptr);
        vkDestroyCommandPool(device, command_pool, nullptr);
        vkDestroyDescriptorPool(device, descriptor_pool, nullptr);
        vkDestroyPipeline(device, pipeline, nullptr);
        vkDestroyShaderModule(device, module, nullptr);
        vkDestroyPipelineLayout(device, pipeline_layout, nullptr);
        vkDestroyDescriptorSetLayout(device, set_layout, nullptr);
        vkFreeMemory(device, memory, nullptr);
        vkDestroyBuffer(device, buffer, nullptr);
        vkDestroyDevice(device, nullptr);
    }
    if (instance) {
        vkDestroyInstance(instance, nullptr);
    }
    return status;
}
