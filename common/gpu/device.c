// The VkDevice: one compute queue, with every core feature that the device offers enabled, or
// a device that the program created.
#include "internal.h"

// Vulkan extends a struct by linking others to its pNext.
static void insert_in_chain(VkBaseOutStructure *head, VkBaseOutStructure *item,
                            VkStructureType type) {
    *item = (VkBaseOutStructure){.sType = type, .pNext = head->pNext};
    head->pNext = item;
}
#define CHAIN(head, item, type)                                                   \
    insert_in_chain((VkBaseOutStructure *)&(head), (VkBaseOutStructure *)&(item), \
                    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##type)

// A chain may hold each feature only once, so the program's own struct takes precedence.
static bool has_robustness_feature(const VkBaseOutStructure *item) {
    constexpr uint32_t VULKAN_1_4_FEATURES = 55; // not in older headers
    while (item && item->sType != VULKAN_1_4_FEATURES &&
           item->sType != VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_ROBUSTNESS_FEATURES_EXT) {
        item = item->pNext;
    }
    return item;
}

static void query_features(gpu_context *gpu, const gpu_desc *desc, gpu_extensions *extensions) {
    gpu_features *features = &gpu->features;
    const bool vulkan13 = gpu->info.properties.apiVersion >= VK_API_VERSION_1_3;

    features->core.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
    CHAIN(features->core, features->core11, VULKAN_1_1_FEATURES);
    CHAIN(features->core, features->core12, VULKAN_1_2_FEATURES);
    if (vulkan13) {
        CHAIN(features->core, features->maintenance4, MAINTENANCE_4_FEATURES);
    }
    if (vulkan13 || gpu_enable_if_offered(extensions, "VK_EXT_subgroup_size_control")) {
        CHAIN(features->core, features->size_control, SUBGROUP_SIZE_CONTROL_FEATURES);
    }
    if ((desc->statistics || gpu->trace) &&
        gpu_enable_if_offered(extensions, "VK_KHR_pipeline_executable_properties")) {
        CHAIN(features->core, features->statistics, PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR);
    }
    if (!desc->disable_robust_access && !has_robustness_feature(desc->features) &&
        gpu_enable_if_offered(extensions, "VK_EXT_pipeline_robustness")) {
        CHAIN(features->core, features->robustness, PIPELINE_ROBUSTNESS_FEATURES_EXT);
    }
#ifdef VK_KHR_shader_subgroup_rotate
    if (!gpu->has_old_layer && gpu_enable_if_offered(extensions, "VK_KHR_shader_subgroup_rotate")) {
        CHAIN(features->core, features->rotate, SHADER_SUBGROUP_ROTATE_FEATURES_KHR);
    }
#endif
    vkGetPhysicalDeviceFeatures2(gpu->info.physical_device, &features->core);

    features->core.features.robustBufferAccess = !desc->disable_robust_access;
    // These cost speed or address space even when unused.
    features->core11.protectedMemory = VK_FALSE;
    features->core12.bufferDeviceAddressCaptureReplay = VK_FALSE;
    features->core12.bufferDeviceAddressMultiDevice = VK_FALSE;
    // The memory model without its device scope would forbid GLSL's ordinary atomics.
    features->core12.vulkanMemoryModel &= features->core12.vulkanMemoryModelDeviceScope;
}

static void query_properties(gpu_context *gpu, const gpu_extensions *extensions) {
    gpu_features *features = &gpu->features;
    VkPhysicalDeviceProperties2 properties = {.sType =
                                                  VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
    VkPhysicalDeviceMaintenance3Properties allocation = {};
    VkPhysicalDeviceMaintenance4Properties buffer = {.maxBufferSize = UINT64_MAX};
    VkPhysicalDeviceShaderSMBuiltinsPropertiesNV nvidia = {};
    VkPhysicalDeviceShaderCoreProperties2AMD amd = {};

    CHAIN(properties, features->subgroups, SUBGROUP_PROPERTIES);
    CHAIN(properties, features->float_controls, FLOAT_CONTROLS_PROPERTIES);
    CHAIN(properties, allocation, MAINTENANCE_3_PROPERTIES);
    if (features->maintenance4.maintenance4) {
        CHAIN(properties, buffer, MAINTENANCE_4_PROPERTIES);
    }
    if (features->size_control.subgroupSizeControl) {
        CHAIN(properties, features->subgroup_sizes, SUBGROUP_SIZE_CONTROL_PROPERTIES);
    }
    if (gpu_is_offered(extensions, "VK_NV_shader_sm_builtins")) {
        CHAIN(properties, nvidia, SHADER_SM_BUILTINS_PROPERTIES_NV);
    }
    if (gpu_is_offered(extensions, "VK_AMD_shader_core_properties2")) {
        CHAIN(properties, amd, SHADER_CORE_PROPERTIES_2_AMD);
    }
    vkGetPhysicalDeviceProperties2(gpu->info.physical_device, &properties);
    vkGetPhysicalDeviceMemoryProperties(gpu->info.physical_device, &features->memory);

    const VkPhysicalDeviceSubgroupSizeControlProperties *sizes = &features->subgroup_sizes;
    if (sizes->minSubgroupSize == sizes->maxSubgroupSize ||
        sizes->requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT) {
        gpu->info.min_subgroup_size = sizes->minSubgroupSize;
        gpu->info.max_subgroup_size = sizes->maxSubgroupSize;
    }
    gpu->info.max_buffer_size = buffer.maxBufferSize < allocation.maxMemoryAllocationSize
                                    ? buffer.maxBufferSize
                                    : allocation.maxMemoryAllocationSize;
    const uint32_t reported_count = nvidia.shaderSMCount + amd.activeComputeUnitCount;
    const uint32_t default_count =
        properties.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? 4 : 32;
    gpu->info.compute_units = reported_count ? reported_count : default_count;
}

// Selects the first compute family in the mask `allowed`. `compute_only` prefers one without
// graphics.
static bool select_queue(gpu_context *gpu, uint32_t allowed, bool compute_only) {
    VkQueueFamilyProperties families[16];
    uint32_t count = COUNT_OF(families);
    vkGetPhysicalDeviceQueueFamilyProperties(gpu->info.physical_device, &count, families);
    const VkQueueFlags mask = VK_QUEUE_COMPUTE_BIT | (compute_only ? VK_QUEUE_GRAPHICS_BIT : 0);
    for (uint32_t i = 0; i < count; i++) {
        if (allowed >> i & 1 && (families[i].queueFlags & mask) == VK_QUEUE_COMPUTE_BIT) {
            gpu->info.queue_family = i;
            gpu->features.timestamp_bits = families[i].timestampValidBits;
            return true;
        }
    }
    return compute_only ? select_queue(gpu, allowed, false)
                        : gpu_fail(gpu, GPU_UNSUPPORTED, "%s has no compute queue%s.",
                                   gpu->info.properties.deviceName,
                                   gpu->adopted ? " in that family" : ". Choose another device");
}

static bool list_extensions(gpu_context *gpu, gpu_extensions *extensions) {
    *extensions = (gpu_extensions){.offered_count = COUNT_OF(extensions->offered)};
    return VK_CALL(gpu, vkEnumerateDeviceExtensionProperties, gpu->info.physical_device, nullptr,
                   &extensions->offered_count, extensions->offered);
}

bool gpu_create_device(gpu_context *gpu, const gpu_desc *desc) {
    gpu_extensions extensions;
    if (!list_extensions(gpu, &extensions) || !select_queue(gpu, UINT32_MAX, desc->compute_only)) {
        return false;
    }
    gpu_enable_if_offered(&extensions,
                          "VK_KHR_shader_non_semantic_info");        // debugPrintfEXT() in 1.2
    gpu_enable_if_offered(&extensions, "VK_KHR_portability_subset"); // compulsory where offered
    query_features(gpu, desc, &extensions);
    query_properties(gpu, &extensions);
    if (!gpu_enable_required(gpu, &extensions, desc->device_extensions)) {
        return false;
    }
    gpu->features.core11.pNext = desc->features; // chained first, so it is the chain's end

    const VkDeviceCreateInfo device = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &gpu->features.core,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos =
            &(VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueFamilyIndex = gpu->info.queue_family,
                                       .queueCount = 1,
                                       .pQueuePriorities = &(float){1}},
        .enabledExtensionCount = extensions.enabled_count,
        .ppEnabledExtensionNames = extensions.enabled,
    };
    gpu->features.api_version = gpu->info.properties.apiVersion;
    gpu_record_capabilities(gpu, &device);
    VkDevice created;
    const VkResult result = vkCreateDevice(gpu->info.physical_device, &device, nullptr, &created);
    if (result == VK_SUCCESS) {
        gpu->info.device = created;
        vkGetDeviceQueue(created, gpu->info.queue_family, 0, &gpu->info.queue);
    }
    return gpu_check_result(gpu, result, "vkCreateDevice");
}

// ---- Adoption ----

// Copies the features that the helper's own code depends on.
static void copy_features(gpu_features *features, const VkBaseInStructure *item) {
    switch (item->sType) {
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES:
        features->core12 = *(const VkPhysicalDeviceVulkan12Features *)item;
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES: {
        const VkPhysicalDeviceVulkan13Features *core13 =
            (const VkPhysicalDeviceVulkan13Features *)item;
        features->maintenance4.maintenance4 = core13->maintenance4;
        features->size_control.subgroupSizeControl = core13->subgroupSizeControl;
        features->size_control.computeFullSubgroups = core13->computeFullSubgroups;
        break;
    }
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES:
        features->size_control = *(const VkPhysicalDeviceSubgroupSizeControlFeatures *)item;
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES:
        features->core12.bufferDeviceAddress =
            ((const VkPhysicalDeviceBufferDeviceAddressFeatures *)item)->bufferDeviceAddress;
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_ROBUSTNESS_FEATURES_EXT:
        features->robustness = *(const VkPhysicalDevicePipelineRobustnessFeaturesEXT *)item;
        break;
    default: break;
    }
}

void gpu_adopt_device(gpu_context *gpu, const gpu_adopt_desc *desc) {
    gpu_features *features = &gpu->features;
    gpu->adopted = true;
    gpu->info = (gpu_info){.instance = desc->instance,
                           .physical_device = desc->physical_device,
                           .device = desc->device,
                           .queue = desc->queue};
    volkLoadInstance(desc->instance);
    vkGetPhysicalDeviceProperties(desc->physical_device, &gpu->info.properties);
    const uint32_t device_version = gpu->info.properties.apiVersion;
    const uint32_t version =
        desc->api_version < device_version ? desc->api_version : device_version;
    if (version < VK_API_VERSION_1_2) {
        gpu_fail(gpu, GPU_UNSUPPORTED, "gpu_adopt: %s is %u.%u, and the helper needs Vulkan 1.2.",
                 version == desc->api_version ? ".api_version" : "the device's version",
                 VK_API_VERSION_MAJOR(version), VK_API_VERSION_MINOR(version));
        return;
    }
    features->api_version = version;
    gpu_start_debugging(gpu, false);

    const VkDeviceCreateInfo device =
        desc->created_with ? *desc->created_with : (VkDeviceCreateInfo){};
    if (device.pEnabledFeatures) {
        features->core.features = *device.pEnabledFeatures;
    }
    for (const VkBaseInStructure *item = device.pNext; item; item = item->pNext) {
        copy_features(features, item);
    }
    if (features->core12.vulkanMemoryModel && !features->core12.vulkanMemoryModelDeviceScope) {
        gpu_fail(gpu, GPU_UNSUPPORTED,
                 "gpu_adopt: with vulkanMemoryModel, GLSL's atomics need "
                 "vulkanMemoryModelDeviceScope. Enable that too.");
    }
    gpu_extensions extensions;
    if (list_extensions(gpu, &extensions)) {
        query_properties(gpu, &extensions);
        gpu_record_capabilities(gpu, &device);
        select_queue(gpu, desc->queue_family < 32 ? 1u << desc->queue_family : 0, false);
    }
}
