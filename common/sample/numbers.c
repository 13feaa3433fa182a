// Number files as a sample's input and output, within the limits of the sample and the device.
#include "gpu_volk.h"
#include "sample.h"

#include <string.h>

size_t sample_get_binding_capacity(const sample_context *sample) {
    return gpu_get_info(sample->gpu)->properties.limits.maxStorageBufferRange / sizeof(uint32_t);
}

size_t sample_get_memory_capacity(const sample_context *sample, uint32_t buffer_count) {
    const gpu_info *info = gpu_get_info(sample->gpu);
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(info->physical_device, &memory);
    uint64_t size = 0;
    for (uint32_t i = 0; i < memory.memoryHeapCount; i++) {
        const VkMemoryHeap heap = memory.memoryHeaps[i];
        if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT && heap.size / buffer_count > size) {
            size = heap.size / buffer_count;
        }
    }
    return (size < info->max_buffer_size ? size : info->max_buffer_size) / sizeof(uint32_t);
}

void sample_read_number_file(sample_context *sample, number_file_desc desc, size_t device_capacity,
                             number_list *list) {
    const bool is_device_limit = device_capacity < desc.max_count;
    desc.max_count = is_device_limit ? device_capacity : desc.max_count;
    desc.skipped_lines = &sample->skipped_lines;
    error_message error;
    const number_file_status status = number_file_read(&desc, list, &error);
    if (status == NUMBER_FILE_TOO_LARGE && is_device_limit) {
        sample_exit(sample, SAMPLE_UNSUPPORTED, "%s on this device", error.text);
    }
    if (status != NUMBER_FILE_OK) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "%s", error.text);
    }
    if (sample->skipped_lines.text[0]) {
        sample_print_note(sample, "%s: skipped %s before the numbers",
                          strcmp(desc.path, "-") != 0 ? desc.path : "standard input",
                          sample->skipped_lines.text);
    }
}

number_list sample_read_numbers(sample_context *sample, number_type type, bool pairs,
                                size_t device_capacity) {
    const number_file_desc desc = {
        .path = sample->input, .column = sample->column, .max_count = sample->desc->max_size};
    number_list list = {.type = type, .pairs = pairs};
    sample_read_number_file(sample, desc, device_capacity, &list);
    sample->size = (uint32_t)list.count;
    return list;
}

void sample_require_number_format(sample_context *sample, const char *path) {
    error_message error;
    if (path && !number_file_validate_name(path, &error)) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "%s", error.text);
    }
}

void sample_write_numbers(sample_context *sample, const number_list *list) {
    if (sample->output_file && sample->status == SAMPLE_SUCCESS) {
        number_file_write(sample->output_file, sample->output, list);
    }
}
