// The loader interface, and the creation and destruction of instances and devices.
#include "layer.h"

#include "../../support/layer_chain.h"

#include <string.h>

dispatch_table next;
device_state current_device;

static VkResult create_instance(const VkInstanceCreateInfo *info,
                                const VkAllocationCallbacks *callbacks, VkInstance *instance) {
    next.GetInstanceProcAddr = take_instance_link(info)->pfnNextGetInstanceProcAddr;
    MAY_FAIL(vkCreateInstance);
    const VkResult result = ((PFN_vkCreateInstance)next.GetInstanceProcAddr(
        nullptr, "vkCreateInstance"))(info, callbacks, instance);
    if (result != VK_SUCCESS) {
        return result;
    }
    counters.instance_count++;
    track_object(VK_NULL_HANDLE, ID(*instance), "Instance")->enumerates_portability =
        info->flags & VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
#define LOAD(name) next.name = (PFN_vk##name)next.GetInstanceProcAddr(*instance, "vk" #name);
    if (info->pApplicationInfo) { // without one it is Vulkan 1.0, which lacks some of these
        INSTANCE_CALLS(LOAD)
    }
#undef LOAD
    return VK_SUCCESS;
}

void strict_DestroyInstance(VkInstance instance, const VkAllocationCallbacks *callbacks) {
    untrack_object(ID(instance), "Instance");
    next.DestroyInstance(instance, callbacks);
}

// The layer implements pipelineExecutableInfo itself, so it hides that feature from the driver.
static VkResult create_driver_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                                     const VkAllocationCallbacks *callbacks, VkDevice *device) {
    VkBool32 unused = VK_FALSE;
    VkBool32 *feature = find_executable_info_feature(info->pNext);
    feature = feature ? feature : &unused;
    const VkBool32 requested = *feature;
    *feature = VK_FALSE;
    const VkResult result = next.CreateDevice(physical, info, callbacks, device);
    *feature = requested;
    return result;
}

VkResult strict_CreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                             const VkAllocationCallbacks *callbacks, VkDevice *device) {
    next.GetDeviceProcAddr = take_device_link(info)->pfnNextGetDeviceProcAddr;
    MAY_FAIL(vkCreateDevice);
    validate_device_create_info(physical, info);
    const VkResult result = create_driver_device(physical, info, callbacks, device);
    if (result != VK_SUCCESS) {
        return result;
    }
    track_object(VK_NULL_HANDLE, ID(*device), "Device");
    is_device_lost = false;
#define LOAD(name) next.name = (PFN_vk##name)next.GetDeviceProcAddr(*device, "vk" #name);
    DEVICE_CALLS(LOAD)
    LOAD(CmdCopyBuffer)

    VkPhysicalDeviceProperties properties;
    strict_GetPhysicalDeviceProperties(physical, &properties);
    current_device = (device_state){*device, physical, get_profile(physical), properties.limits};
    strict_GetPhysicalDeviceMemoryProperties(physical, &current_device.memory);
    return VK_SUCCESS;
}

void strict_DestroyDevice(VkDevice device, const VkAllocationCallbacks *callbacks) {
    for (const object *leaked = get_newest_object(); leaked; leaked = leaked->older) {
        if (leaked->device == device) {
            report_violation("a Vk%s was not destroyed before its device", leaked->kind);
        }
    }
    destroy_indirect_log(device);
    untrack_object(ID(device), "Device");
    next.DestroyDevice(device, callbacks);
}

#define RETURN_HOOK(call)                         \
    if (strcmp(name, "vk" #call) == 0) {          \
        return (PFN_vkVoidFunction)strict_##call; \
    }

static strict_control *get_control() {
    return &control;
}

static PFN_vkVoidFunction get_device_function(VkDevice device, const char *name) {
    DEVICE_CALLS(RETURN_HOOK)
    if (strcmp(name, STRICT_GET_CONTROL_NAME) == 0) {
        return (PFN_vkVoidFunction)get_control;
    }
    return strcmp(name, "vkGetDeviceProcAddr") == 0 ? (PFN_vkVoidFunction)get_device_function
                                                    : next.GetDeviceProcAddr(device, name);
}

static PFN_vkVoidFunction get_instance_function(VkInstance instance, const char *name) {
    INSTANCE_CALLS(RETURN_HOOK)
    RETURN_HOOK(CmdBeginDebugUtilsLabelEXT) // a device function of an instance extension
    if (strcmp(name, "vkCreateInstance") == 0) {
        return (PFN_vkVoidFunction)create_instance;
    }
    if (strcmp(name, "vkGetInstanceProcAddr") == 0) {
        return (PFN_vkVoidFunction)get_instance_function;
    }
    return next.GetInstanceProcAddr ? next.GetInstanceProcAddr(instance, name) : nullptr;
}

[[gnu::visibility("default")]] VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = get_instance_function;
    pVersionStruct->pfnGetDeviceProcAddr = get_device_function;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}
