// Selection of a physical device.
#include "internal.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 32 };

typedef struct device_list {
    uint32_t count;
    VkPhysicalDevice handles[MAX_DEVICES];
    VkPhysicalDeviceProperties properties[MAX_DEVICES];
    char text[MAX_DEVICES * (VK_MAX_PHYSICAL_DEVICE_NAME_SIZE + 64)]; // one line per device
} device_list;

typedef struct device_kind {
    const char *name;
    int preference;
} device_kind;

static device_kind get_device_kind(const VkPhysicalDeviceProperties *device) {
    switch (device->deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return (device_kind){"discrete", 4};
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return (device_kind){"integrated", 3};
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return (device_kind){"software", 1};
    default: return (device_kind){"virtual or other", 2};
    }
}

static bool find_devices(gpu_context *gpu, device_list *list) {
    list->count = MAX_DEVICES;
    if (!VK_CALL(gpu, vkEnumeratePhysicalDevices, gpu->info.instance, &list->count,
                 list->handles)) {
        return false;
    }
    char *line = list->text;
    for (uint32_t i = 0; i < list->count; i++) {
        VkPhysicalDeviceProperties *device = &list->properties[i];
        vkGetPhysicalDeviceProperties(list->handles[i], device);
        line +=
            sprintf(line, "%s%u: %s (%s, Vulkan %u.%u)", i > 0 ? "\n" : "", i, device->deviceName,
                    get_device_kind(device).name, VK_API_VERSION_MAJOR(device->apiVersion),
                    VK_API_VERSION_MINOR(device->apiVersion));
    }
    return list->count > 0 ||
           gpu_check_result(gpu, VK_ERROR_INCOMPATIBLE_DRIVER, "vkEnumeratePhysicalDevices");
}

static bool contains_ignoring_case(const char *text, const char *part) {
    for (; *text; text++) {
        size_t i = 0;
        while (part[i] && tolower((unsigned char)text[i]) == tolower((unsigned char)part[i])) {
            i++;
        }
        if (!part[i]) {
            return true;
        }
    }
    return false;
}

static bool matches_request(const VkPhysicalDeviceProperties *device, uint32_t index,
                            const char *requested) {
    if (!requested || !*requested) {
        return device->apiVersion >= VK_API_VERSION_1_2;
    }
    // Longer numbers, such as 4090, are parts of names.
    const size_t digits = strspn(requested, "0123456789");
    if (digits <= 2 && !requested[digits]) {
        return strtoul(requested, nullptr, 10) == index;
    }
    return contains_ignoring_case(device->deviceName, requested);
}

int gpu_pick_device(const VkPhysicalDeviceProperties *devices, uint32_t count,
                    const char *requested) {
    int best = -1;
    for (uint32_t i = 0; i < count; i++) {
        if (matches_request(&devices[i], i, requested) &&
            (best < 0 || get_device_kind(&devices[i]).preference >
                             get_device_kind(&devices[best]).preference)) {
            best = (int)i;
        }
    }
    return best;
}

bool gpu_select_device(gpu_context *gpu, const char *requested) {
    device_list list;
    if (!find_devices(gpu, &list)) {
        return false;
    }
    const int chosen = gpu_pick_device(list.properties, list.count, requested);
    if (chosen < 0 && requested && *requested) {
        return gpu_fail(gpu, GPU_NO_SUCH_DEVICE, "no device matches \"%s\". There are:\n%s",
                        requested, list.text);
    }
    if (chosen < 0 || list.properties[chosen].apiVersion < VK_API_VERSION_1_2) {
        return gpu_fail(gpu, GPU_UNSUPPORTED,
                        "Vulkan 1.2 is needed. Update the driver, or choose another device:\n%s",
                        list.text);
    }
    gpu->info.physical_device = list.handles[chosen];
    gpu->info.properties = list.properties[chosen];
    return true;
}

bool gpu_print_devices(gpu_context *gpu, FILE *file) {
    device_list list;
    return find_devices(gpu, &list) && fprintf(file, "%s\n", list.text) > 0;
}
