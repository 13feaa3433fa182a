// A program that creates its own Vulkan device, and uses the scan and the sort on it. It records
// them once, and submits that command buffer repeatedly with new data.
//
// With the argument "bare", its device has no optional feature, and so no sort.
#ifdef OWN_VOLK
#define VOLK_IMPLEMENTATION
#include <volk.h> // before the helper's headers
#endif

#include "radix_sort.h"
#include "scan.h"
#include "triple.comp.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

#define REQUIRE(condition) \
    ((condition) ? void() : (fprintf(stderr, "failed: %s\n", #condition), exit(1)))
#define CHECK(call) REQUIRE((call) >= VK_SUCCESS)

// One buffer holds these three arrays.
enum { VALUES, SUMS, SORTED, ARRAY_COUNT };
constexpr uint32_t count = 100000;
constexpr uint64_t array_size = count * sizeof(uint32_t), stride = 1 << 19;

// ---- The program's own Vulkan objects ----

struct engine {
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer command_buffer;
    VkBuffer buffer;
    VkDeviceMemory memory;
    char *mapped;

    float priority = 1;
    VkDeviceQueueCreateInfo queue_info = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                          .queueCount = 1,
                                          .pQueuePriorities = &priority};
    VkPhysicalDeviceVulkan12Features features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkDeviceCreateInfo device_info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                      .pNext = &features,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue_info};
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;

    explicit engine(bool enable_device_addresses) {
        features.bufferDeviceAddress = enable_device_addresses;
        usage |= enable_device_addresses ? VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : 0;
        create_device();
        create_buffer();
        const VkCommandPoolCreateInfo pool_info = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
        CHECK(vkCreateCommandPool(device, &pool_info, nullptr, &pool));
        const VkCommandBufferAllocateInfo allocate_info = {
            VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool,
            VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
        CHECK(vkAllocateCommandBuffers(device, &allocate_info, &command_buffer));
    }

    ~engine() {
        vkDestroyCommandPool(device, pool, nullptr);
        vkDestroyBuffer(device, buffer, nullptr);
        vkFreeMemory(device, memory, nullptr);
        vkDestroyDevice(device, nullptr);
        vkDestroyInstance(instance, nullptr);
    }

    void create_device() {
#ifdef OWN_VOLK
        CHECK(volkInitialize());
#endif
        const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                               .apiVersion = VK_API_VERSION_1_2};
        const VkInstanceCreateInfo instance_info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                                    .pApplicationInfo = &application};
        CHECK(vkCreateInstance(&instance_info, nullptr, &instance));
#ifdef OWN_VOLK
        volkLoadInstanceOnly(instance);
#endif
        uint32_t device_count = 1;
        CHECK(vkEnumeratePhysicalDevices(instance, &device_count, &physical_device));
        CHECK(vkCreateDevice(physical_device, &device_info, nullptr, &device));
#ifdef OWN_VOLK
        volkLoadDevice(device);
#endif
        vkGetDeviceQueue(device, 0, 0, &queue);
    }

    void create_buffer() {
        const VkBufferCreateInfo buffer_info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                                .size = ARRAY_COUNT * stride,
                                                .usage = usage};
        CHECK(vkCreateBuffer(device, &buffer_info, nullptr, &buffer));
        VkMemoryRequirements requirements;
        vkGetBufferMemoryRequirements(device, buffer, &requirements);
        VkPhysicalDeviceMemoryProperties memory_properties;
        vkGetPhysicalDeviceMemoryProperties(physical_device, &memory_properties);
        uint32_t type_index = 0;
        while (!(requirements.memoryTypeBits >> type_index & 1) ||
               !(memory_properties.memoryTypes[type_index].propertyFlags &
                 VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)) {
            type_index++;
        }
        const VkMemoryAllocateFlagsInfo flags = {
            VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr,
            features.bufferDeviceAddress * VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
        const VkMemoryAllocateInfo allocation = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags,
                                                 requirements.size, type_index};
        CHECK(vkAllocateMemory(device, &allocation, nullptr, &memory));
        CHECK(vkBindBufferMemory(device, buffer, memory, 0));
        CHECK(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, reinterpret_cast<void **>(&mapped)));
    }

    uint32_t *get_array(int array_index) const {
        return reinterpret_cast<uint32_t *>(mapped + array_index * stride);
    }

    void begin_commands() const {
        const VkCommandBufferBeginInfo info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        CHECK(vkBeginCommandBuffer(command_buffer, &info));
    }

    void end_commands() const {
        const VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                         VK_ACCESS_MEMORY_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
        vkCmdPipelineBarrier(command_buffer, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                             VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr, 0, nullptr);
        CHECK(vkEndCommandBuffer(command_buffer));
    }

    void submit_and_wait() const {
        const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                     .commandBufferCount = 1,
                                     .pCommandBuffers = &command_buffer};
        CHECK(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
        CHECK(vkQueueWaitIdle(queue));
    }
};

// ---- The helper, on the adopted device ----

static void run_and_check(const engine &host, bool with_sort, std::mt19937 &random) {
    std::vector<uint32_t> values(count), sums(count);
    for (uint32_t i = 0; i < count; i++) {
        host.get_array(VALUES)[i] = static_cast<uint32_t>(random());
        values[i] = 3 * host.get_array(VALUES)[i];
    }
    host.submit_and_wait();
    std::inclusive_scan(values.begin(), values.end(), sums.begin());
    REQUIRE(std::equal(sums.begin(), sums.end(), host.get_array(SUMS)));
    std::sort(values.begin(), values.end());
    REQUIRE(!with_sort || std::equal(values.begin(), values.end(), host.get_array(SORTED)));
}

int main(int argc, char **) {
    const bool with_sort = argc == 1;
    const engine host(with_sort);
    const auto original_dispatch = vkCmdDispatch;

    const gpu_adopt_desc device = {.instance = host.instance,
                                   .api_version = VK_API_VERSION_1_2,
                                   .physical_device = host.physical_device,
                                   .device = host.device,
                                   .created_with = &host.device_info,
                                   .queue = host.queue,
                                   .queue_family = 0};
    gpu_context *gpu = gpu_adopt(&device);
    gpu_buffer *arrays[ARRAY_COUNT];
    for (int i = 0; i < ARRAY_COUNT; i++) {
        const gpu_wrap_desc wrap_desc = {host.buffer, host.usage, array_size, i * stride};
        arrays[i] = gpu_wrap_buffer(gpu, &wrap_desc);
    }
    const gpu_pipeline_desc triple_desc = {&triple_shader};
    const scan_desc scanner_desc = {.capacity = count};
    const radix_sort_desc sorter_desc = {.capacity = count};
    gpu_pipeline *triple = gpu_make_pipeline(gpu, &triple_desc);
    scan *scanner = scan_make(gpu, &scanner_desc);
    radix_sort *sorter = with_sort ? radix_sort_make(gpu, &sorter_desc) : nullptr;

    const triple_args triple_arguments = {arrays[VALUES], count};
    const radix_sort_args sort_arguments = {
        .keys = arrays[VALUES], .sorted_keys = arrays[SORTED], .count = count};
    host.begin_commands();
    gpu_recording *recording = gpu_begin_recording(gpu, host.command_buffer);
    triple_dispatch(triple, {count}, &triple_arguments);
    scan_record(scanner, arrays[VALUES], arrays[SUMS], count);
    radix_sort_record(sorter, &sort_arguments);
    REQUIRE(gpu_end_recording(gpu));
    host.end_commands();

    std::mt19937 random(1);
    for (int run = 0; run < 4; run++) {
        run_and_check(host, with_sort, random);
    }

    gpu_free_recording(recording);
    radix_sort_free(sorter);
    scan_free(scanner);
    REQUIRE(gpu_close(gpu));
    REQUIRE(vkCmdDispatch == original_dispatch);
    puts(with_sort ? "scanned and sorted" : "scanned");
}
