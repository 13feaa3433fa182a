// Images and samplers.
#include "formats.h"
#include "internal.h"

static const VkImageSubresourceRange whole_image = {
    .aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = 1, .layerCount = 1};

static uint32_t get_texel_size(VkFormat format) {
#define SIZE_OF(vulkan, spirv, size) [VK_FORMAT_##vulkan] = (size),
    static const uint8_t sizes[] = {GPU_FORMATS(SIZE_OF)};
    return (uint32_t)format < COUNT_OF(sizes) ? sizes[format] : 0;
}

static void destroy_image(gpu_object *object) {
    const gpu_image *image = (gpu_image *)object;
    vkDestroyImageView(object->gpu->info.device, image->view, nullptr);
    vkDestroyImage(object->gpu->info.device, image->handle, nullptr);
    vkFreeMemory(object->gpu->info.device, image->memory, nullptr);
}

static bool validate_image(gpu_context *gpu, gpu_image *image) {
    const uint32_t limit = gpu->info.properties.limits.maxImageDimension2D;
    if (image->width < 1 || image->height < 1 || image->width > limit || image->height > limit) {
        return gpu_fail(gpu, GPU_UNSUPPORTED,
                        "gpu_make_image: %s is %ux%u, and the device allows 1 to %u per side.",
                        image->object.name, image->width, image->height, limit);
    }
    VkFormatProperties format;
    vkGetPhysicalDeviceFormatProperties(gpu->info.physical_device, image->format, &format);
    image->supports_linear_filter =
        format.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT;
    return (get_texel_size(image->format) > 0 &&
            format.optimalTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT) ||
           gpu_fail(gpu, GPU_UNSUPPORTED,
                    "gpu_make_image: VkFormat %d cannot serve as a storage image here. Choose "
                    "another from formats.h.",
                    (int)image->format);
}

static bool create_image(gpu_context *gpu, gpu_image *image) {
    VkDevice device = gpu->info.device;
    const VkImageCreateInfo create = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = image->format,
        .extent = {image->width, image->height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                 VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    if (!VK_CREATE(gpu, vkCreateImage, &create, &image->handle)) {
        return false;
    }
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device, image->handle, &requirements);
    const VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = image->format,
        .subresourceRange = whole_image,
    };
    return gpu_allocate_memory(gpu, requirements, MEMORY_DEVICE, &image->memory) &&
           VK_CALL(gpu, vkBindImageMemory, device, image->handle, image->memory, 0) &&
           VK_CREATE(gpu, vkCreateImageView, &view, &image->view);
}

void gpu_change_layout(VkCommandBuffer commands, VkImage image, VkImageLayout from,
                       VkImageLayout to) {
    const VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = whole_image,
    };
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         0, 0, nullptr, 0, nullptr, 1, &barrier);
}

// Images stay in the general layout, which every shader can use, except during a copy.
static void change_layout(const gpu_batch *batch, const gpu_image *image, VkImageLayout from,
                          VkImageLayout to) {
    gpu_trace(image->object.gpu, "  barrier transfer -> transfer: %s changes layout\n",
              image->object.name);
    gpu_change_layout(batch->commands, image->handle, from, to);
}

static bool clear_new_image(gpu_context *gpu, gpu_image *image) {
    gpu_batch *batch = gpu_acquire_batch(gpu, 0, 0);
    if (!batch) {
        return false;
    }
    change_layout(batch, image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    gpu_begin_transfer(batch, &image->object, GPU_WRITE, "clear");
    vkCmdClearColorImage(batch->commands, image->handle, VK_IMAGE_LAYOUT_GENERAL,
                         &(VkClearColorValue){.uint32 = {}}, 1, &whole_image);
    return true;
}

gpu_image *gpu_make_image(gpu_context *gpu, const gpu_image_desc *desc) {
    desc = desc ? desc : &(const gpu_image_desc){};
    gpu_image *image =
        (gpu_image *)gpu_allocate_object(gpu, sizeof *image, destroy_image, "image", desc->name);
    if (!image) {
        return nullptr;
    }
    image->format = desc->format ? desc->format : VK_FORMAT_R8G8B8A8_UNORM;
    image->width = desc->width;
    image->height = desc->height;
    image->row_size = desc->width * get_texel_size(image->format);
    if (!validate_image(gpu, image) || !create_image(gpu, image) || !clear_new_image(gpu, image)) {
        return nullptr;
    }
    gpu_set_name(&image->object, VK_OBJECT_TYPE_IMAGE, (uint64_t)image->handle);
    gpu_set_name(&image->object, VK_OBJECT_TYPE_IMAGE_VIEW, (uint64_t)image->view);
    if (desc->data) {
        gpu_write_image(image, desc->data, (size_t)image->row_size * image->height);
    }
    return image;
}

void gpu_free_image(gpu_image *image) {
    gpu_run_callbacks(image ? image->object.gpu : nullptr, BEFORE_COMMAND);
    gpu_free_object((gpu_object *)image);
}

VkImage gpu_image_handle(const gpu_image *image) {
    return image ? image->handle : VK_NULL_HANDLE;
}

// Moves the whole image, as many rows at a time as staging holds. One of `from` and `to` is set.
static bool transfer_image(gpu_image *image, const uint8_t *from, uint8_t *to, size_t size) {
    gpu_context *gpu = image->object.gpu;
    if (size != (size_t)image->row_size * image->height) {
        return gpu_fail(gpu, GPU_FAILED, "%s: %s has %u rows of %u bytes, not %" PRIu64 " bytes.",
                        from ? "gpu_write_image" : "gpu_read_image", image->object.name,
                        image->height, image->row_size, (uint64_t)size);
    }
    const uint32_t max_row_count = STAGING_SIZE / image->row_size;
    for (uint32_t row = 0; row < image->height; row += max_row_count) {
        const uint32_t rows =
            image->height - row < max_row_count ? image->height - row : max_row_count;
        const size_t done = (size_t)row * image->row_size;
        const size_t chunk_size = (size_t)rows * image->row_size;
        gpu_batch *batch = gpu_acquire_batch(gpu, 0, chunk_size);
        if (!batch) {
            return false;
        }
        VkBufferImageCopy region = {
            .imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
            .imageOffset = {0, (int32_t)row, 0},
            .imageExtent = {image->width, rows, 1},
        };
        // A change of layout rewrites the image, so even a read counts as a write.
        gpu_begin_transfer(batch, &image->object, GPU_READ_WRITE, from ? "write" : "read");
        const VkImageLayout layout =
            from ? VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL : VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
        change_layout(batch, image, VK_IMAGE_LAYOUT_GENERAL, layout);
        if (from) {
            region.bufferOffset = gpu_stage_write(batch, from + done, chunk_size);
            vkCmdCopyBufferToImage(batch->commands, batch->staging.handle, image->handle, layout, 1,
                                   &region);
        } else {
            region.bufferOffset = gpu_stage_read(batch, to + done, chunk_size);
            vkCmdCopyImageToBuffer(batch->commands, image->handle, layout, batch->staging.handle, 1,
                                   &region);
            gpu_record_host_barrier(batch, &image->object);
        }
        change_layout(batch, image, layout, VK_IMAGE_LAYOUT_GENERAL);
    }
    return true;
}

void gpu_write_image(gpu_image *image, const void *data, size_t size) {
    if (image && gpu_require_pointer(image->object.gpu, data, "gpu_write_image", "data") &&
        gpu_run_callbacks(image->object.gpu, BEFORE_COMMAND)) {
        transfer_image(image, data, nullptr, size);
    }
}

bool gpu_read_image(gpu_image *image, void *data, size_t size) {
    return image && gpu_require_pointer(image->object.gpu, data, "gpu_read_image", "data") &&
           gpu_run_callbacks(image->object.gpu, BEFORE_READ) &&
           transfer_image(image, nullptr, data, size) && gpu_wait(image->object.gpu);
}

static void destroy_sampler(gpu_object *object) {
    vkDestroySampler(object->gpu->info.device, ((gpu_sampler *)object)->handle, nullptr);
}

static void validate_sampler_enum(gpu_context *gpu, const char *member, uint32_t value,
                                  uint32_t max) {
    if (value > max) {
        gpu_fail(gpu, GPU_FAILED,
                 "gpu_make_sampler: .%s (%u) exceeds %u, the last value that this device accepts.",
                 member, value, max);
    }
}

gpu_sampler *gpu_make_sampler(gpu_context *gpu, const gpu_sampler_desc *desc) {
    desc = desc ? desc : &(const gpu_sampler_desc){};
    validate_sampler_enum(gpu, "filter", desc->filter, VK_FILTER_LINEAR);
    validate_sampler_enum(gpu, "address_mode", desc->address_mode,
                          gpu && gpu->features.core12.samplerMirrorClampToEdge
                              ? VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE
                              : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER);
    validate_sampler_enum(gpu, "border", desc->border, VK_BORDER_COLOR_INT_OPAQUE_WHITE);
    gpu_sampler *sampler = (gpu_sampler *)gpu_allocate_object(gpu, sizeof *sampler, destroy_sampler,
                                                              "sampler", nullptr);
    const VkSamplerCreateInfo create = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = desc->filter,
        .minFilter = desc->filter,
        .addressModeU = desc->address_mode,
        .addressModeV = desc->address_mode,
        .borderColor = desc->border,
    };
    if (!gpu || !sampler || !VK_CREATE(gpu, vkCreateSampler, &create, &sampler->handle)) {
        return nullptr;
    }
    sampler->filter = desc->filter;
    return sampler;
}

void gpu_free_sampler(gpu_sampler *sampler) {
    gpu_free_object((gpu_object *)sampler);
}

VkSampler gpu_sampler_handle(const gpu_sampler *sampler) {
    return sampler ? sampler->handle : VK_NULL_HANDLE;
}
