// Optional features, extensions and image formats.
#include "layer.h"

#include <stddef.h>
#include <string.h>

constexpr uint32_t MAX_EXTENSIONS = 512;
static const VkExtensionProperties portability_subset = {"VK_KHR_portability_subset", 1};
static const VkExtensionProperties executable_properties = {"VK_KHR_pipeline_executable_properties",
                                                            1};

VkBool32 *find_executable_info_feature(const void *chain) {
    for (const VkBaseInStructure *item = chain; item; item = item->pNext) {
        if (item->sType ==
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR) {
            return &((VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR *)item)
                        ->pipelineExecutableInfo;
        }
    }
    return nullptr;
}

// With required_features_only, a device has only the features that Vulkan 1.2 requires.
void strict_GetPhysicalDeviceFeatures(VkPhysicalDevice physical,
                                      VkPhysicalDeviceFeatures *features) {
    next.GetPhysicalDeviceFeatures(physical, features);
    if (get_profile(physical)->required_features_only) {
        *features = (VkPhysicalDeviceFeatures){.robustBufferAccess = VK_TRUE};
    }
}

void strict_GetPhysicalDeviceFeatures2(VkPhysicalDevice physical,
                                       VkPhysicalDeviceFeatures2 *features2) {
    if (!get_profile(physical)->required_features_only) {
        next.GetPhysicalDeviceFeatures2(physical, features2);
        VkBool32 *executable_info = find_executable_info_feature(features2->pNext);
        if (executable_info) {
            *executable_info = (VkBool32)get_override("pipelineExecutableInfo", VK_FALSE);
        }
        return;
    }
    strict_GetPhysicalDeviceFeatures(physical, &features2->features);
    for (VkBaseOutStructure *item = features2->pNext; item; item = item->pNext) {
        if (item->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES) {
            *(VkPhysicalDeviceVulkan11Features *)item =
                (VkPhysicalDeviceVulkan11Features){item->sType, item->pNext, .multiview = VK_TRUE};
        } else if (item->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES) {
            *(VkPhysicalDeviceVulkan12Features *)item = (VkPhysicalDeviceVulkan12Features){
                item->sType,
                item->pNext,
                .imagelessFramebuffer = VK_TRUE,
                .uniformBufferStandardLayout = VK_TRUE,
                .shaderSubgroupExtendedTypes = VK_TRUE,
                .separateDepthStencilLayouts = VK_TRUE,
                .hostQueryReset = VK_TRUE,
                .timelineSemaphore = VK_TRUE,
                .subgroupBroadcastDynamicId = VK_TRUE,
            };
        }
    }
}

static uint32_t list_extensions(VkPhysicalDevice physical,
                                VkExtensionProperties list[MAX_EXTENSIONS]) {
    const profile *emulated = get_profile(physical);
    uint32_t count = emulated->required_features_only ? 0 : MAX_EXTENSIONS - 2;
    next.EnumerateDeviceExtensionProperties(physical, nullptr, &count, list);
    if (emulated->portability) {
        list[count++] = portability_subset;
    }
    if (get_override("pipelineExecutableInfo", false)) {
        list[count++] = executable_properties;
    }
    return count;
}

VkResult strict_EnumerateDeviceExtensionProperties(VkPhysicalDevice physical, const char *layer,
                                                   uint32_t *count,
                                                   VkExtensionProperties *extensions) {
    if (layer) {
        return next.EnumerateDeviceExtensionProperties(physical, layer, count, extensions);
    }
    VkExtensionProperties list[MAX_EXTENSIONS];
    const uint32_t total_count = list_extensions(physical, list);
    *count = extensions && *count < total_count ? *count : total_count;
    if (extensions) {
        memcpy(extensions, list, *count * sizeof *list);
    }
    return *count < total_count ? VK_INCOMPLETE : VK_SUCCESS;
}

static void require_supported(const VkBool32 *enabled, const VkBool32 *supported,
                              const VkBool32 *last_supported) {
    for (; supported <= last_supported; enabled++, supported++) {
        if (*enabled && !*supported) {
            report_violation("vkCreateDevice: an unsupported feature is enabled");
        }
    }
}

// The loader itself rejects unsupported extensions.
void validate_device_create_info(VkPhysicalDevice physical, const VkDeviceCreateInfo *info) {
    bool subset = false;
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++) {
        subset |= strcmp(info->ppEnabledExtensionNames[i], portability_subset.extensionName) == 0;
    }
    if (subset != get_profile(physical)->portability) {
        report_violation("%s must be enabled if and only if it is supported",
                         portability_subset.extensionName);
    }

    VkPhysicalDeviceVulkan12Features core12 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceVulkan11Features core11 = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &core12};
    VkPhysicalDeviceFeatures2 core = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &core11};
    strict_GetPhysicalDeviceFeatures2(physical, &core);
    for (const VkBaseInStructure *item = info->pNext; item; item = item->pNext) {
        const VkBool32 *enabled = (const VkBool32 *)(item + 1); // the flags follow sType and pNext
        if (item->sType == core.sType) {
            require_supported(enabled, &core.features.robustBufferAccess,
                              &core.features.inheritedQueries);
        } else if (item->sType == core11.sType) {
            require_supported(enabled, &core11.storageBuffer16BitAccess,
                              &core11.shaderDrawParameters);
        } else if (item->sType == core12.sType) {
            require_supported(enabled, &core12.samplerMirrorClampToEdge,
                              &core12.subgroupBroadcastDynamicId);
        }
    }
}

static bool requires_storage_support(VkFormat format) {
    static const VkFormat formats[] = {
        VK_FORMAT_R8G8B8A8_UNORM,      VK_FORMAT_R8G8B8A8_SNORM,    VK_FORMAT_R8G8B8A8_UINT,
        VK_FORMAT_R8G8B8A8_SINT,       VK_FORMAT_R16G16B16A16_UINT, VK_FORMAT_R16G16B16A16_SINT,
        VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_R32_UINT,          VK_FORMAT_R32_SINT,
        VK_FORMAT_R32_SFLOAT,          VK_FORMAT_R32G32_UINT,       VK_FORMAT_R32G32_SINT,
        VK_FORMAT_R32G32_SFLOAT,       VK_FORMAT_R32G32B32A32_UINT, VK_FORMAT_R32G32B32A32_SINT,
        VK_FORMAT_R32G32B32A32_SFLOAT,
    };
    bool found = false;
    for (uint32_t i = 0; i < COUNT_OF(formats); i++) {
        found |= formats[i] == format;
    }
    return found;
}

void strict_GetPhysicalDeviceFormatProperties(VkPhysicalDevice physical, VkFormat format,
                                              VkFormatProperties *properties) {
    next.GetPhysicalDeviceFormatProperties(physical, format, properties);
    if (get_profile(physical)->required_features_only && !requires_storage_support(format)) {
        properties->optimalTilingFeatures &= ~(VkFlags)VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT;
    }
}

VkResult strict_CreateImage(VkDevice device, const VkImageCreateInfo *info,
                            const VkAllocationCallbacks *callbacks, VkImage *image) {
    if (info->usage & VK_IMAGE_USAGE_STORAGE_BIT &&
        current_device.profile->required_features_only && !requires_storage_support(info->format)) {
        report_violation("VkFormat %d does not support storage images", (int)info->format);
    }
    check_limit(info->extent.width, current_device.limits.maxImageDimension2D, "texels in width");
    check_limit(info->extent.height, current_device.limits.maxImageDimension2D, "texels in height");
    CREATE_OR_RETURN(Image, device, info, callbacks, image);
    return VK_SUCCESS;
}
