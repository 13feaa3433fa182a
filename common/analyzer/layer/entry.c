// The interface to the Vulkan loader: function look-up, and the creation of instances and devices.
//
// The loader puts a layer from the environment above those that the program enables. There, the
// validation layer would check the analyzer's commands and barriers in place of the program's. So
// the functions that the loader calls only forward, and link the analyzer in again above the
// driver:
//
//     loader -> get_outer_..._function() -> other layers -> get_..._function() -> driver
#include "layer.h"
#include "profile_report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The driver's functions. Physical devices have their instance's dispatch key.
typedef struct instance_state {
    VkInstance handle;
    PFN_vkGetInstanceProcAddr get_function;
    PFN_vkGetPhysicalDeviceProperties get_properties;
    PFN_vkGetPhysicalDeviceMemoryProperties get_memory_properties;
    PFN_vkGetInstanceProcAddr get_layers_function;
} instance_state;

static pthread_mutex_t instances_mutex = PTHREAD_MUTEX_INITIALIZER;
static hash_map instances;

static instance_state *get_instance(const void *handle) {
    pthread_mutex_lock(&instances_mutex);
    instance_state *state = get_or_create(&instances, *(const uintptr_t *)handle, sizeof *state);
    pthread_mutex_unlock(&instances_mutex);
    return state;
}

// VkLayerInstanceCreateInfo and VkLayerDeviceCreateInfo begin alike.
static void *find_link(const void *chain, VkStructureType type) {
    const VkLayerInstanceCreateInfo *link = find_in_chain(chain, type);
    while (link->function != VK_LAYER_LINK_INFO) {
        link = find_in_chain(link->pNext, type);
    }
    return (void *)link;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkInstance *handle) {
    VkLayerInstanceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    const PFN_vkGetInstanceProcAddr get_function = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    const VkResult result =
        ((PFN_vkCreateInstance)get_function(nullptr, "vkCreateInstance"))(info, allocator, handle);
    if (result == VK_SUCCESS) {
        *get_instance(*handle) =
            (instance_state){*handle, get_function,
                             (PFN_vkGetPhysicalDeviceProperties)get_function(
                                 *handle, "vkGetPhysicalDeviceProperties"),
                             (PFN_vkGetPhysicalDeviceMemoryProperties)get_function(
                                 *handle, "vkGetPhysicalDeviceMemoryProperties")};
    }
    return result;
}

// A function that Vulkan promoted may exist only under its extension's name.
static PFN_vkVoidFunction load_function(PFN_vkGetDeviceProcAddr get_function, VkDevice device,
                                        const char *name) {
    char suffixed[64];
    snprintf(suffixed, sizeof suffixed, "%sKHR", name);
    const PFN_vkVoidFunction function = get_function(device, suffixed);
    return function ? function : get_function(device, name);
}

static void read_features(device_state *device, const VkDeviceCreateInfo *info) {
    const VkPhysicalDeviceFeatures2 *core =
        find_in_chain(info->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    const VkPhysicalDeviceVulkan12Features *core12 =
        find_in_chain(info->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    const VkPhysicalDeviceBufferDeviceAddressFeatures *address = find_in_chain(
        info->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_BUFFER_DEVICE_ADDRESS_FEATURES);
    const VkPhysicalDeviceFeatures *features = core ? &core->features : info->pEnabledFeatures;
    device->has_robust_access = features && features->robustBufferAccess;
    device->has_addresses =
        (core12 && core12->bufferDeviceAddress) || (address && address->bufferDeviceAddress);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice physical_device,
                                                    const VkDeviceCreateInfo *info,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkDevice *handle) {
    const instance_state *instance = get_instance(physical_device);
    VkLayerDeviceCreateInfo *link =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    const VkLayerDeviceLink *next = link->u.pLayerInfo;
    const PFN_vkCreateDevice create =
        (PFN_vkCreateDevice)next->pfnNextGetInstanceProcAddr(instance->handle, "vkCreateDevice");
    VkResult result = create(physical_device, info, allocator, handle);
    if (result != VK_SUCCESS) {
        return result;
    }
    device_state *device = allocate_zeroed(1, sizeof *device);
    device->handle = *handle;
#define LOAD_POINTER(name) \
    device->name = (PFN_vk##name)load_function(next->pfnNextGetDeviceProcAddr, *handle, "vk" #name);
    INTERCEPTED_FUNCTIONS(LOAD_POINTER)
    CALLED_FUNCTIONS(LOAD_POINTER)
#define LOAD_OPAQUE_POINTER(name)                                                                 \
    device->name = (opaque_bind_function *)load_function(next->pfnNextGetDeviceProcAddr, *handle, \
                                                         "vk" #name);
    OPAQUE_BIND_FUNCTIONS(LOAD_OPAQUE_POINTER)
    device->GetDeviceProcAddr = next->pfnNextGetDeviceProcAddr;
    VkPhysicalDeviceProperties properties;
    instance->get_properties(physical_device, &properties);
    instance->get_memory_properties(physical_device, &device->memory);
    device->limits = properties.limits;
    device->mode = get_analysis_mode();
    read_features(device, info);
    pthread_mutex_init(&device->mutex, nullptr);
    pthread_mutex_init(&device->submit_mutex, nullptr);
    register_device(*handle, device);
    result = create_log(device);
    if (result != VK_SUCCESS) {
        fputs("vkladder analyzer: cannot allocate the log\n", stderr);
        intercept_DestroyDevice(*handle, allocator);
    }
    return result;
}

VKAPI_ATTR void VKAPI_CALL intercept_DestroyDevice(VkDevice handle,
                                                   const VkAllocationCallbacks *allocator) {
    if (handle) {
        device_state *device = get_device(handle);
        destroy_log(device);
        free_pipeline_states(device);
        free_descriptor_states(device);
        free_command_states(device);
        free_map(&device->buffers, free);
        free(device->allocations.entries);
        free(device->addressed_buffers.items);
        register_device(handle, nullptr);
        device->DestroyDevice(handle, allocator);
        free(device);
    }
}

// ---- Function look-up ----

typedef struct named_function {
    const char *name;
    PFN_vkVoidFunction function;
} named_function;

// `functions` ends with a null name.
static PFN_vkVoidFunction find_function(const named_function *functions, const char *name) {
    while (functions->name && strcmp(functions->name, name) != 0) {
        functions++;
    }
    return functions->function;
}

static bool is_same_function(const char *requested, const char *name) {
    const size_t length = strlen(name) - (strstr(name, "KHR") ? 3 : 0);
    return strncmp(requested, name, length) == 0 &&
           (!requested[length] || strcmp(requested + length, "KHR") == 0);
}

// Wraps a function only if the driver has it.
static PFN_vkVoidFunction find_interceptor(const char *name, PFN_vkVoidFunction next_function) {
#define LIST_INTERCEPTOR(name) {"vk" #name, (PFN_vkVoidFunction)intercept_##name},
    static const named_function interceptors[] = {INTERCEPTED_FUNCTIONS(LIST_INTERCEPTOR)
                                                      OPAQUE_BIND_FUNCTIONS(LIST_INTERCEPTOR)};
    for (size_t i = 0; next_function && i < sizeof interceptors / sizeof *interceptors; i++) {
        if (is_same_function(name, interceptors[i].name)) {
            return interceptors[i].function;
        }
    }
    return next_function;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_device_function(VkDevice handle,
                                                                    const char *name) {
    if (strcmp(name, "vkGetDeviceProcAddr") == 0) {
        return (PFN_vkVoidFunction)get_device_function;
    }
    if (strcmp(name, "vkGetProfileCounterVKLADDER") == 0 && get_analysis_mode() == MODE_PROFILE) {
        return (PFN_vkVoidFunction)get_profile_counter;
    }
    return find_interceptor(name, get_device(handle)->GetDeviceProcAddr(handle, name));
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_instance_function(VkInstance handle,
                                                                      const char *name) {
    static const named_function functions[] = {
        {"vkCreateInstance", (PFN_vkVoidFunction)create_instance},
        {"vkCreateDevice", (PFN_vkVoidFunction)create_device},
        {"vkGetInstanceProcAddr", (PFN_vkVoidFunction)get_instance_function},
        {"vkGetDeviceProcAddr", (PFN_vkVoidFunction)get_device_function},
        {}};
    const PFN_vkVoidFunction function = find_function(functions, name);
    return function || !handle
               ? function
               : find_interceptor(name, get_instance(handle)->get_function(handle, name));
}

// ---- The functions that the loader calls ----

static VKAPI_ATTR VkResult VKAPI_CALL create_outer_instance(const VkInstanceCreateInfo *info,
                                                            const VkAllocationCallbacks *allocator,
                                                            VkInstance *handle) {
    VkLayerInstanceCreateInfo *chain =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    VkLayerInstanceLink *first = chain->u.pLayerInfo, *last = first;
    while (last->pNext) {
        last = last->pNext;
    }
    VkLayerInstanceLink driver = *last;
    *last = (VkLayerInstanceLink){&driver, get_instance_function,
                                  driver.pfnNextGetPhysicalDeviceProcAddr};
    chain->u.pLayerInfo = first->pNext;
    const PFN_vkGetInstanceProcAddr get_function = first->pfnNextGetInstanceProcAddr;
    const VkResult result =
        ((PFN_vkCreateInstance)get_function(nullptr, "vkCreateInstance"))(info, allocator, handle);
    *last = driver;
    if (result == VK_SUCCESS) {
        get_instance(*handle)->get_layers_function = get_function;
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_outer_device(VkPhysicalDevice physical_device,
                                                          const VkDeviceCreateInfo *info,
                                                          const VkAllocationCallbacks *allocator,
                                                          VkDevice *handle) {
    VkLayerDeviceCreateInfo *chain =
        find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    VkLayerDeviceLink *first = chain->u.pLayerInfo, *last = first;
    while (last->pNext) {
        last = last->pNext;
    }
    VkLayerDeviceLink driver = *last;
    *last = (VkLayerDeviceLink){&driver, get_instance_function, get_device_function};
    chain->u.pLayerInfo = first->pNext;
    const PFN_vkGetDeviceProcAddr get_function = first->pfnNextGetDeviceProcAddr;
    const PFN_vkCreateDevice create = (PFN_vkCreateDevice)first->pfnNextGetInstanceProcAddr(
        get_instance(physical_device)->handle, "vkCreateDevice");
    const VkResult result = create(physical_device, info, allocator, handle);
    *last = driver;
    if (result == VK_SUCCESS) {
        get_device(*handle)->get_layers_function = get_function;
    }
    return result;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_outer_device_function(VkDevice handle,
                                                                          const char *name) {
    return strcmp(name, "vkGetDeviceProcAddr") == 0
               ? (PFN_vkVoidFunction)get_outer_device_function
               : get_device(handle)->get_layers_function(handle, name);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_outer_instance_function(VkInstance handle,
                                                                            const char *name) {
    static const named_function functions[] = {
        {"vkCreateInstance", (PFN_vkVoidFunction)create_outer_instance},
        {"vkCreateDevice", (PFN_vkVoidFunction)create_outer_device},
        {"vkGetInstanceProcAddr", (PFN_vkVoidFunction)get_outer_instance_function},
        {"vkGetDeviceProcAddr", (PFN_vkVoidFunction)get_outer_device_function},
        {}};
    const PFN_vkVoidFunction function = find_function(functions, name);
    return function || !handle ? function : get_instance(handle)->get_layers_function(handle, name);
}

[[gnu::visibility("default")]] VKAPI_ATTR VkResult VKAPI_CALL
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = get_outer_instance_function;
    pVersionStruct->pfnGetDeviceProcAddr = get_outer_device_function;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}
