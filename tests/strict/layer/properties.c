// The reported device properties: type, limits, subgroup sizes and timestamps.
#include "layer.h"

#include <stdio.h>
#include <stdlib.h>

constexpr uint32_t MAX_DEVICES = 8;
constexpr float TICK_NANOSECONDS = 1000;
constexpr uint64_t TICKS_PER_QUERY = 15;

static VkPhysicalDevice devices[MAX_DEVICES];

const profile *get_profile(VkPhysicalDevice physical) {
    for (uint32_t i = 0; i < MAX_DEVICES; i++) {
        if (devices[i] == physical && get_listed_profile(i)) {
            return get_listed_profile(i);
        }
    }
    return get_listed_profile(0);
}

// Each profile needs a physical device, so `strictly` lists lavapipe once per profile.
VkResult strict_EnumeratePhysicalDevices(VkInstance instance, uint32_t *count,
                                         VkPhysicalDevice *handles) {
    if (handles) {
        MAY_FAIL(vkEnumeratePhysicalDevices);
    }
    uint32_t driver_device_count = MAX_DEVICES;
    const VkResult result = next.EnumeratePhysicalDevices(instance, &driver_device_count, devices);
    uint32_t visible_count = 0;
    for (uint32_t i = 0; result >= VK_SUCCESS && get_listed_profile(i); i++) {
        check_limit(i + 1, driver_device_count, "profiles for the driver's devices");
        if (get_listed_profile(i)->portability &&
            !find_object(ID(instance), "Instance")->enumerates_portability) {
            continue;
        }
        if (handles && visible_count == *count) {
            return VK_INCOMPLETE;
        }
        if (handles) {
            handles[visible_count] = devices[i];
        }
        visible_count++;
    }
    *count = visible_count;
    return result;
}

// From the specification's table of required limits, for Vulkan 1.2.
static void set_minimum_limits(VkPhysicalDeviceLimits *limits) {
    limits->maxComputeWorkGroupInvocations = 128;
    for (int axis = 0; axis < 3; axis++) {
        limits->maxComputeWorkGroupSize[axis] = axis < 2 ? 128 : 64;
        limits->maxComputeWorkGroupCount[axis] = 65535;
    }
    limits->maxComputeSharedMemorySize = 16384;
    limits->maxPushConstantsSize = 128;
    limits->maxStorageBufferRange = 1 << 27;
    limits->maxUniformBufferRange = 16384;
    limits->maxImageDimension2D = 4096;
    limits->maxMemoryAllocationCount = 4096;
    limits->maxBoundDescriptorSets = 4;
    limits->maxPerStageDescriptorStorageBuffers = 4;
    limits->maxPerStageDescriptorStorageImages = 4;
    limits->maxPerStageDescriptorUniformBuffers = 12;
    limits->maxPerStageDescriptorSampledImages = 16;
    limits->maxPerStageDescriptorSamplers = 16;
}

static void apply_profile(const profile *emulated, VkPhysicalDeviceProperties *device) {
    snprintf(device->deviceName, sizeof device->deviceName, "%s (strict llvmpipe)", emulated->name);
    device->deviceType = getenv("STRICT_ADMIT_CPU") ? VK_PHYSICAL_DEVICE_TYPE_CPU : emulated->type;
    device->vendorID = emulated->vendor;
    if (emulated->required_features_only) {
        device->apiVersion = VK_API_VERSION_1_2;
    }
    VkPhysicalDeviceLimits *limits = &device->limits;
    if (emulated->minimum_limits) {
        set_minimum_limits(limits);
    }
    override_limits(limits);
    limits->minStorageBufferOffsetAlignment = limits->minUniformBufferOffsetAlignment = 256;
    limits->nonCoherentAtomSize = emulated->atom_size;
    limits->timestampComputeAndGraphics = emulated->timestamp_bits > 0;
    if (emulated->timestamp_bits < 64) {
        limits->timestampPeriod = emulated->timestamp_bits > 0 ? TICK_NANOSECONDS : 0;
    }
}

void strict_GetPhysicalDeviceProperties(VkPhysicalDevice physical,
                                        VkPhysicalDeviceProperties *properties) {
    next.GetPhysicalDeviceProperties(physical, properties);
    apply_profile(get_profile(physical), properties);
}

static void apply_subgroup_profile(const profile *emulated, uint32_t *size,
                                   VkSubgroupFeatureFlags *operations) {
    *size *= emulated->subgroups == SUBGROUPS_OVERREPORTED ? 4 : 1;
    *operations &= emulated->required_features_only ? VK_SUBGROUP_FEATURE_BASIC_BIT : ~0u;
}

static void apply_size_control_profile(const profile *emulated, uint32_t invocations, uint32_t *min,
                                       uint32_t *max, uint32_t *subgroups,
                                       VkShaderStageFlags *stages) {
    *subgroups = (uint32_t)get_override("maxComputeWorkgroupSubgroups", invocations / *min);
    *min *= emulated->subgroups == SUBGROUPS_OVERREPORTED ? 4 : 1;
    *max *= emulated->subgroups == SUBGROUPS_ACCURATE ? 1 : 4;
    *stages = emulated->subgroups == SUBGROUPS_VARYING ? VK_SHADER_STAGE_COMPUTE_BIT : 0;
}

// Several structs hold the same properties. Programs and the validation layer read different ones.
void strict_GetPhysicalDeviceProperties2(VkPhysicalDevice physical,
                                         VkPhysicalDeviceProperties2 *properties2) {
    const profile *emulated = get_profile(physical);
    next.GetPhysicalDeviceProperties2(physical, properties2);
    apply_profile(emulated, &properties2->properties);
    const uint32_t invocations = properties2->properties.limits.maxComputeWorkGroupInvocations;
#define APPLY_SIZE_CONTROL_PROFILE(subgroups)                                                \
    apply_size_control_profile(                                                              \
        emulated, invocations, &(subgroups)->minSubgroupSize, &(subgroups)->maxSubgroupSize, \
        &(subgroups)->maxComputeWorkgroupSubgroups, &(subgroups)->requiredSubgroupSizeStages)

    for (VkBaseOutStructure *item = properties2->pNext; item; item = item->pNext) {
        if (item->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES) {
            VkPhysicalDeviceSubgroupProperties *subgroups =
                (VkPhysicalDeviceSubgroupProperties *)item;
            apply_subgroup_profile(emulated, &subgroups->subgroupSize,
                                   &subgroups->supportedOperations);
        } else if (item->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES) {
            VkPhysicalDeviceVulkan11Properties *subgroups =
                (VkPhysicalDeviceVulkan11Properties *)item;
            apply_subgroup_profile(emulated, &subgroups->subgroupSize,
                                   &subgroups->subgroupSupportedOperations);
        } else if (item->sType ==
                   VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES) {
            APPLY_SIZE_CONTROL_PROFILE((VkPhysicalDeviceSubgroupSizeControlProperties *)item);
        } else if (item->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES) {
            APPLY_SIZE_CONTROL_PROFILE((VkPhysicalDeviceVulkan13Properties *)item);
        } else if (item->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES) {
            VkDeviceSize *size =
                &((VkPhysicalDeviceMaintenance3Properties *)item)->maxMemoryAllocationSize;
            *size = get_override("maxMemoryAllocationSize", *size);
        }
    }
}

void strict_GetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice physical, uint32_t *count,
                                                   VkQueueFamilyProperties *families) {
    next.GetPhysicalDeviceQueueFamilyProperties(physical, count, families);
    for (uint32_t i = 0; families && i < *count; i++) {
        families[i].timestampValidBits = get_profile(physical)->timestamp_bits;
    }
}

// A counter of fewer than 64 bits always wraps around: queries return 2^bits - 10, then 5, then 20.
VkResult strict_GetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first,
                                    uint32_t count, size_t size, void *data, VkDeviceSize stride,
                                    VkQueryResultFlags flags) {
    MAY_FAIL(vkGetQueryPoolResults);
    const VkResult result =
        next.GetQueryPoolResults(device, pool, first, count, size, data, stride, flags);
    const uint32_t bits = current_device.profile->timestamp_bits;
    if (bits == 0) {
        report_violation("timestamps were read from a queue whose timestampValidBits is 0");
    }
    for (uint64_t i = 0; bits < 64 && flags & VK_QUERY_RESULT_64_BIT && i < count; i++) {
        ((uint64_t *)data)[i * stride / sizeof(uint64_t)] =
            ((first + i) * TICKS_PER_QUERY - 10) % (UINT64_C(1) << bits);
    }
    return result;
}
