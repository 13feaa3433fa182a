// Debug labels and pipeline statistics, which a test reads and sets through control.h.
#include "layer.h"

#include <stdio.h>

void strict_CmdBeginDebugUtilsLabelEXT(VkCommandBuffer commands,
                                       const VkDebugUtilsLabelEXT *label) {
    snprintf(control.last_label, sizeof control.last_label, "%s", label->pLabelName);
    if (next.CmdBeginDebugUtilsLabelEXT) {
        next.CmdBeginDebugUtilsLabelEXT(commands, label);
    }
}

// The validation layer calls this to check an executable's index. Each pipeline has one executable.
VkResult strict_GetPipelineExecutablePropertiesKHR(VkDevice, const VkPipelineInfoKHR *,
                                                   uint32_t *count,
                                                   VkPipelineExecutablePropertiesKHR *) {
    *count = 1;
    return VK_SUCCESS;
}

VkResult strict_GetPipelineExecutableStatisticsKHR(VkDevice, const VkPipelineExecutableInfoKHR *,
                                                   uint32_t *count,
                                                   VkPipelineExecutableStatisticKHR *statistics) {
    *count = statistics && *count < STRICT_STATISTIC_COUNT ? *count : STRICT_STATISTIC_COUNT;
    for (uint32_t i = 0; statistics && i < *count; i++) {
        const char *name = control.statistic_names[i];
        snprintf(statistics[i].name, sizeof statistics[i].name, "%s", name ? name : "");
        statistics[i].format = VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR;
        statistics[i].value.u64 = control.statistic_values[i];
    }
    return *count < STRICT_STATISTIC_COUNT ? VK_INCOMPLETE : VK_SUCCESS;
}
