// Shaders never write to a swapchain's images, since not every system allows that. They write an
// ordinary image, and a blit copies it, converting to the channel order of the surface's format.
#include "gpu_volk.h"

#include "swapchain.h"

static bool check_result(const swapchain *chain, VkResult result, const char *call) {
    if (result < VK_SUCCESS) {
        gpu_fail(chain->gpu, GPU_FAILED, "%s failed with VkResult %d.", call, result);
    }
    return gpu_get_status(chain->gpu) == GPU_OK;
}
#define CALL(chain, function, ...) check_result(chain, function(__VA_ARGS__), #function)

// The helper chose its queue for compute. It must also support blits and presentation.
static bool can_queue_present(const swapchain *chain) {
    const gpu_info *info = gpu_get_info(chain->gpu);
    VkQueueFamilyProperties families[16];
    uint32_t count = sizeof families / sizeof *families;
    vkGetPhysicalDeviceQueueFamilyProperties(info->physical_device, &count, families);
    VkBool32 supported = VK_FALSE;
    return CALL(chain, vkGetPhysicalDeviceSurfaceSupportKHR, info->physical_device,
                info->queue_family, chain->surface, &supported) &&
           supported && families[info->queue_family].queueFlags & VK_QUEUE_GRAPHICS_BIT;
}

// The canvas is already sRGB-encoded. A blit to an sRGB format would encode it a second time.
static bool choose_format(swapchain *chain) {
    VkSurfaceFormatKHR formats[128];
    uint32_t count = sizeof formats / sizeof *formats;
    if (!CALL(chain, vkGetPhysicalDeviceSurfaceFormatsKHR,
              gpu_get_info(chain->gpu)->physical_device, chain->surface, &count, formats)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const VkFormat format = formats[i].format;
        if ((format == VK_FORMAT_B8G8R8A8_UNORM || format == VK_FORMAT_R8G8B8A8_UNORM) &&
            formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) {
            chain->format = formats[i];
            return true;
        }
    }
    return false;
}

bool swapchain_open(swapchain *chain, VkSurfaceKHR surface) {
    const gpu_info *info = gpu_get_info(chain->gpu);
    chain->surface = surface;
    if (!can_queue_present(chain) || !choose_format(chain)) {
        return gpu_fail(chain->gpu, GPU_UNSUPPORTED,
                        "%s cannot present to this display. Choose another device.",
                        info->properties.deviceName);
    }
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    const VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    bool ok = CALL(chain, vkCreateFence, info->device, &fence, nullptr, &chain->acquire_fence);
    for (uint32_t i = 0; ok && i < SWAPCHAIN_MAX_IMAGES; i++) {
        ok = CALL(chain, vkCreateSemaphore, info->device, &semaphore, nullptr,
                  &chain->blit_semaphores[i]);
    }
    return ok;
}

void swapchain_close(swapchain *chain) {
    const gpu_info *info = gpu_get_info(chain->gpu);
    vkDeviceWaitIdle(info->device);
    vkDestroySwapchainKHR(info->device, chain->handle, nullptr);
    for (uint32_t i = 0; i < SWAPCHAIN_MAX_IMAGES; i++) {
        vkDestroySemaphore(info->device, chain->blit_semaphores[i], nullptr);
    }
    vkDestroyFence(info->device, chain->acquire_fence, nullptr);
    vkDestroySurfaceKHR(info->instance, chain->surface, nullptr);
}

static uint32_t clamp(uint32_t value, uint32_t minimum, uint32_t maximum) {
    return value < minimum ? minimum : value > maximum ? maximum : value;
}

bool swapchain_resize(swapchain *chain, VkExtent2D window_size) {
    if (window_size.width == 0 || window_size.height == 0) {
        return false;
    }
    if (window_size.width == chain->window_size.width &&
        window_size.height == chain->window_size.height) {
        return true;
    }
    const gpu_info *info = gpu_get_info(chain->gpu);
    VkSurfaceCapabilitiesKHR capabilities;
    if (!CALL(chain, vkDeviceWaitIdle, info->device) ||
        !CALL(chain, vkGetPhysicalDeviceSurfaceCapabilitiesKHR, info->physical_device,
              chain->surface, &capabilities) ||
        capabilities.maxImageExtent.width == 0 || capabilities.maxImageExtent.height == 0) {
        return false;
    }
    if (!(capabilities.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT)) {
        return gpu_fail(chain->gpu, GPU_UNSUPPORTED,
                        "the surface does not support VK_IMAGE_USAGE_TRANSFER_DST_BIT.");
    }
    chain->window_size = window_size;
    chain->size = (VkExtent2D){clamp(window_size.width, capabilities.minImageExtent.width,
                                     capabilities.maxImageExtent.width),
                               clamp(window_size.height, capabilities.minImageExtent.height,
                                     capabilities.maxImageExtent.height)};
    const VkSwapchainCreateInfoKHR create_info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = chain->surface,
        .minImageCount = capabilities.minImageCount,
        .imageFormat = chain->format.format,
        .imageColorSpace = chain->format.colorSpace,
        .imageExtent = chain->size,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = capabilities.currentTransform,
        // The lowest supported bit, which is OPAQUE wherever that is supported.
        .compositeAlpha =
            capabilities.supportedCompositeAlpha & -capabilities.supportedCompositeAlpha,
        .presentMode = VK_PRESENT_MODE_FIFO_KHR, // vsync; every driver supports it
        .clipped = VK_TRUE,
        .oldSwapchain = chain->handle,
    };
    chain->handle = VK_NULL_HANDLE;
    uint32_t count = SWAPCHAIN_MAX_IMAGES;
    const bool ok =
        CALL(chain, vkCreateSwapchainKHR, info->device, &create_info, nullptr, &chain->handle) &&
        CALL(chain, vkGetSwapchainImagesKHR, info->device, chain->handle, &count, chain->images);
    vkDestroySwapchainKHR(info->device, create_info.oldSwapchain, nullptr);
    return ok;
}

static bool submit_blit(const swapchain *chain, VkImage canvas, VkImage target) {
    VkCommandBuffer commands = gpu_begin_raw(chain->gpu);
    if (!commands) {
        return false;
    }
    const VkImageSubresourceLayers color = {VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1};
    const VkOffset3D corner = {(int32_t)chain->size.width, (int32_t)chain->size.height, 1};
    const VkImageBlit region = {color, {{}, corner}, color, {{}, corner}};
    const VkImageLayout source_layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const VkImageLayout target_layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    gpu_change_layout(commands, canvas, VK_IMAGE_LAYOUT_GENERAL, source_layout);
    gpu_change_layout(commands, target, VK_IMAGE_LAYOUT_UNDEFINED, target_layout);
    vkCmdBlitImage(commands, canvas, source_layout, target, target_layout, 1, &region,
                   VK_FILTER_NEAREST);
    gpu_change_layout(commands, canvas, source_layout, VK_IMAGE_LAYOUT_GENERAL);
    gpu_change_layout(commands, target, target_layout, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    gpu_end_raw(chain->gpu);
    gpu_submit(chain->gpu);
    return gpu_get_status(chain->gpu) == GPU_OK;
}

// A resize can invalidate the swapchain at any time. The next swapchain_resize() recreates it.
static bool check_present_result(swapchain *chain, VkResult result, const char *call) {
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
        chain->window_size = (VkExtent2D){};
    }
    return result != VK_ERROR_OUT_OF_DATE_KHR && check_result(chain, result, call);
}

// Acquires an image, and waits until the presentation engine has finished reading it.
static bool acquire_image(swapchain *chain, uint32_t *index) {
    VkDevice device = gpu_get_info(chain->gpu)->device;
    const VkResult result = vkAcquireNextImageKHR(device, chain->handle, UINT64_MAX, VK_NULL_HANDLE,
                                                  chain->acquire_fence, index);
    return check_present_result(chain, result, "vkAcquireNextImageKHR") &&
           CALL(chain, vkWaitForFences, device, 1, &chain->acquire_fence, VK_TRUE, UINT64_MAX) &&
           CALL(chain, vkResetFences, device, 1, &chain->acquire_fence);
}

void swapchain_present(swapchain *chain, const gpu_image *canvas) {
    gpu_submit(chain->gpu); // overlap rendering with the wait for an image
    uint32_t index;
    if (gpu_get_status(chain->gpu) != GPU_OK || !acquire_image(chain, &index) ||
        !submit_blit(chain, gpu_image_handle(canvas), chain->images[index])) {
        return;
    }
    // A submission's semaphore is signalled after all earlier work on the queue, so this one can be
    // empty.
    const VkSubmitInfo signal = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .signalSemaphoreCount = 1,
                                 .pSignalSemaphores = &chain->blit_semaphores[index]};
    const VkPresentInfoKHR present = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                      .waitSemaphoreCount = 1,
                                      .pWaitSemaphores = &chain->blit_semaphores[index],
                                      .swapchainCount = 1,
                                      .pSwapchains = &chain->handle,
                                      .pImageIndices = &index};
    VkQueue queue = gpu_get_info(chain->gpu)->queue;
    if (CALL(chain, vkQueueSubmit, queue, 1, &signal, VK_NULL_HANDLE)) {
        check_present_result(chain, vkQueuePresentKHR(queue, &present), "vkQueuePresentKHR");
    }
    gpu_wait(chain->gpu); // queued frames would add input latency with a slow shader
}
