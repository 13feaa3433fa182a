// The VkInstance: the loader, and the validation layer when it is asked for.
#include "internal.h"

#include <stdatomic.h>

static const char *const validation_layer = "VK_LAYER_KHRONOS_validation";

// Synchronization checks are off by default, and newer layers need a second setting to include
// shaders' accesses.
#ifdef VK_EXT_layer_settings
static const VkLayerSettingsCreateInfoEXT layer_settings = {
    .sType = VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
    .settingCount = 1,
    .pSettings = &(const VkLayerSettingEXT){"VK_LAYER_KHRONOS_validation",
                                            "syncval_shader_accesses_heuristic",
                                            VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &(VkBool32){1}},
};
#endif
static const VkValidationFeatureEnableEXT layer_features[] = {
    VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT,
    VK_VALIDATION_FEATURE_ENABLE_DEBUG_PRINTF_EXT,
};

// The loader unloads a driver with its last instance, and NVIDIA's cannot be loaded more than 30
// times in one process. So a program that opens a second context gets one instance that is never
// destroyed.
static void keep_drivers_loaded() {
    static atomic_uint opened;
    static VkInstance retained_instance;
    if (atomic_fetch_add(&opened, 1) == 1) {
        const VkInstanceCreateInfo plain = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
        vkCreateInstance(&plain, nullptr, &retained_instance);
    }
}

bool gpu_load_vulkan(gpu_context *gpu) {
    return volkInitialize() == VK_SUCCESS ||
           gpu_fail(gpu, GPU_FAILED,
                    "no Vulkan loader was found. Install it (Debian: libvulkan1) or the Vulkan "
                    "SDK.");
}

// A layer older than the headers that we were built with rejects the structs that it does not know.
// Those that the helper uses all came after, or with, VK_EXT_layer_settings.
static bool is_layer_old() {
    gpu_extensions own = {.offered_count = COUNT_OF(own.offered)};
    return vkEnumerateInstanceExtensionProperties(validation_layer, &own.offered_count,
                                                  own.offered) == VK_SUCCESS &&
           !gpu_is_offered(&own, "VK_EXT_layer_settings");
}

bool gpu_create_instance(gpu_context *gpu, const gpu_desc *desc) {
    gpu_extensions extensions = {.offered_count = COUNT_OF(extensions.offered)};
    if (!gpu_load_vulkan(gpu) || !VK_CALL(gpu, vkEnumerateInstanceExtensionProperties, nullptr,
                                          &extensions.offered_count, extensions.offered)) {
        return false;
    }
    // Drivers that cover only part of Vulkan, such as macOS's, stay hidden without this one.
    const bool portability =
        gpu_enable_if_offered(&extensions, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    gpu_enable_if_offered(&extensions, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (desc->validate) { // the layer provides this extension
        extensions.enabled[extensions.enabled_count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
        gpu->has_old_layer = is_layer_old();
    }
    if (!gpu_enable_required(gpu, &extensions, desc->instance_extensions)) {
        return false;
    }

    const VkValidationFeaturesEXT validation_features = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
#ifdef VK_EXT_layer_settings
        .pNext = gpu->has_old_layer ? nullptr : &layer_settings,
#endif
        .enabledValidationFeatureCount = desc->print ? 2 : 1,
        .pEnabledValidationFeatures = layer_features,
    };
    // Without a messenger, the layer would print on standard output while it starts and stops.
    VkDebugUtilsMessengerCreateInfoEXT messenger = gpu_describe_messenger(gpu);
    messenger.pNext = &validation_features;
    const VkInstanceCreateInfo instance = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = desc->validate ? &messenger : nullptr,
        .flags = portability ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .apiVersion = VK_API_VERSION_1_3},
        .enabledLayerCount = desc->validate,
        .ppEnabledLayerNames = &validation_layer,
        .enabledExtensionCount = extensions.enabled_count,
        .ppEnabledExtensionNames = extensions.enabled,
    };
    // The layer can fail the context during a call that succeeds. That instance must still be
    // closed.
    VkInstance created;
    const VkResult result = vkCreateInstance(&instance, nullptr, &created);
    if (result != VK_SUCCESS) {
        return gpu_check_result(gpu, result, "vkCreateInstance");
    }
    gpu->info.instance = created;
    volkLoadInstance(created);
    keep_drivers_loaded();
    gpu_start_debugging(gpu, desc->validate);
    return gpu_is_ok(gpu);
}
