// Interfaces to tools: the validation layer, RenderDoc, and the driver's
// compiler.
#include "internal.h"

#include <stdlib.h>
#include <string.h>

// volk's pointers are those of the latest instance, and another may lack VK_EXT_debug_utils.
#define GET_INSTANCE_FUNCTION(gpu, name) \
    ((PFN_##name)vkGetInstanceProcAddr((gpu)->info.instance, #name))

bool gpu_is_variable_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value && strcmp(value, "0") != 0;
}

// The layer puts a preamble before a shader's text. Each version ends it in its own way.
static void print_shader_message(const char *message) {
    const char *text = strstr(message, "DebugPrintf:\n");
    const char *id = strstr(message, "MessageID = ");
    const char *bar = id ? strstr(id, " | ") : nullptr;
    text = text ? strchr(text, '\n') + 1 : bar ? bar + 3 : message;
    fprintf(stderr, "%s%s", text, *text && text[strlen(text) - 1] == '\n' ? "" : "\n");
}

// The layer warns when it adapts its own configuration to the device, as GPU-assisted mode does.
static bool is_about_layer_settings(const char *id) {
    return strstr(id, "SETTINGS") || strstr(id, "WARNING-Setting-Limit-Adjusted");
}

static VKAPI_ATTR VkBool32 VKAPI_CALL
handle_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT,
               const VkDebugUtilsMessengerCallbackDataEXT *data, void *context) {
    const char *id = data->pMessageIdName ? data->pMessageIdName : "";
    if (strstr(id, "DEBUG-PRINTF")) {
        print_shader_message(data->pMessage);
    } else if (severity > VK_DEBUG_UTILS_MESSAGE_SEVERITY_INFO_BIT_EXT &&
               !is_about_layer_settings(id)) {
        // Newer layers leave the objects' names out of the text.
        char names[256] = "";
        for (uint32_t i = 0; i < data->objectCount; i++) {
            const char *name = data->pObjects[i].pObjectName;
            const size_t used = strlen(names);
            if (name && *name) {
                snprintf(names + used, sizeof names - used, "%s, ", name);
            }
        }
        gpu_fail(context, GPU_FAILED, "validation: %s%s", names, data->pMessage);
    }
    return VK_FALSE;
}

VkDebugUtilsMessengerCreateInfoEXT gpu_describe_messenger(gpu_context *gpu) {
    return (VkDebugUtilsMessengerCreateInfoEXT){
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_INFO_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = handle_message,
        .pUserData = gpu,
    };
}

void gpu_start_debugging(gpu_context *gpu, bool validate) {
    gpu->set_name = GET_INSTANCE_FUNCTION(gpu, vkSetDebugUtilsObjectNameEXT);
    gpu->begin_label = GET_INSTANCE_FUNCTION(gpu, vkCmdBeginDebugUtilsLabelEXT);
    gpu->end_label = GET_INSTANCE_FUNCTION(gpu, vkCmdEndDebugUtilsLabelEXT);
    const VkDebugUtilsMessengerCreateInfoEXT messenger = gpu_describe_messenger(gpu);
    if (validate) {
        VK_CALL(gpu, vkCreateDebugUtilsMessengerEXT, gpu->info.instance, &messenger, nullptr,
                &gpu->messenger);
    }
}

void gpu_stop_debugging(gpu_context *gpu) {
    if (gpu->messenger) {
        GET_INSTANCE_FUNCTION(gpu, vkDestroyDebugUtilsMessengerEXT)
        (gpu->info.instance, gpu->messenger, nullptr);
    }
}

void gpu_set_name(const gpu_object *object, VkObjectType type, uint64_t handle) {
    const VkDebugUtilsObjectNameInfoEXT name = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
        .objectType = type,
        .objectHandle = handle,
        .pObjectName = object->name,
    };
    if (object->gpu->set_name) {
        object->gpu->set_name(object->gpu->info.device, &name);
    }
}

// RenderDoc captures frames. Where there are none, it starts and stops at labels that it knows.
void gpu_mark_capture(const gpu_context *gpu, const char *marker) {
    const VkDebugUtilsLabelEXT label = {VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, marker};
    if (gpu->set_name && !gpu->adopted && gpu_is_variable_set("GPU_CAPTURE")) {
        GET_INSTANCE_FUNCTION(gpu, vkQueueInsertDebugUtilsLabelEXT)(gpu->info.queue, &label);
    }
}

// Each driver has its own names for the register count and the code size. The trace shows all the
// statistics that it reports.
void gpu_read_statistics(gpu_pipeline *pipeline) {
    gpu_context *gpu = pipeline->object.gpu;
    VkPipelineExecutableStatisticKHR statistics[32];
    uint32_t count = COUNT_OF(statistics);
    for (uint32_t i = 0; i < count; i++) {
        statistics[i] = (VkPipelineExecutableStatisticKHR){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR};
    }
    const VkPipelineExecutableInfoKHR which = {.sType =
                                                   VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR,
                                               .pipeline = pipeline->handles.pipeline};
    if (!gpu->features.statistics.pipelineExecutableInfo ||
        !VK_CALL(gpu, vkGetPipelineExecutableStatisticsKHR, gpu->info.device, &which, &count,
                 statistics)) {
        return;
    }
    for (const VkPipelineExecutableStatisticKHR *statistic = statistics;
         statistic < statistics + count; statistic++) {
        if (statistic->format != VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR) {
            continue;
        }
        gpu_trace(gpu, ", %s %" PRIu64, statistic->name, statistic->value.u64);
        char name[sizeof statistic->name + 2];
        snprintf(name, sizeof name, "|%s|", statistic->name);
        if (strstr("|Register Count|VGPRs|Number of GPRs|", name)) {
            pipeline->statistics.registers = statistic->value.u64;
        } else if (strstr("|Binary Size|Code size|Code Size|", name)) {
            pipeline->statistics.code_size = statistic->value.u64;
        }
    }
}

gpu_statistics gpu_take_statistics(gpu_context *gpu) {
    gpu_statistics taken = {};
    if (gpu) {
        taken = gpu->largest_statistics;
        gpu->largest_statistics = (gpu_statistics){};
    }
    return taken;
}
