// A swapchain: the presentable images of a window, which are acquired, written and presented in
// rotation.
#ifndef SWAPCHAIN_H
#define SWAPCHAIN_H

#include "gpu.h"

constexpr uint32_t SWAPCHAIN_MAX_IMAGES = 16;

// Initialize `gpu`, and zero the rest. Errors are reported through the context.
typedef struct swapchain {
    gpu_context *gpu;
    VkSurfaceKHR surface;
    VkSurfaceFormatKHR format;
    VkSwapchainKHR handle;
    VkExtent2D size;
    VkExtent2D window_size; // at creation; zero once the swapchain is out of date
    VkImage images[SWAPCHAIN_MAX_IMAGES];
    VkSemaphore blit_semaphores[SWAPCHAIN_MAX_IMAGES]; // signalled when the image is written
    VkFence acquire_fence;
} swapchain;

// Takes ownership of `surface`. Call swapchain_close() even if this fails.
bool swapchain_open(swapchain *chain, VkSurfaceKHR surface);
void swapchain_close(swapchain *chain);

// Recreates the images if `window_size` has changed. Returns false if there are none to present.
bool swapchain_resize(swapchain *chain, VkExtent2D window_size);

// Runs the recorded work and presents `canvas`, which must have the swapchain's size.
void swapchain_present(swapchain *chain, const gpu_image *canvas);

#endif
