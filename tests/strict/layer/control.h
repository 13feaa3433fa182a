// Lets a test inspect and configure the strict layer from inside the process. The layer returns
// this struct from the function that vkGetDeviceProcAddr() gives for STRICT_GET_CONTROL_NAME.
#ifndef STRICT_CONTROL_H
#define STRICT_CONTROL_H

#include <stdint.h>

constexpr uint32_t STRICT_STATISTIC_COUNT = 3;

typedef struct strict_control {
    uint64_t call_count;         // of fallible Vulkan calls, since the process started
    uint64_t failing_call;       // the call that makes call_count equal to this fails
    const char *failed_function; // the name of that call
    const char *failed_result;   // the name of the VkResult that it returned
    uint64_t (*get_call_count)(const char *function); // of one fallible function

    char last_label[64]; // passed to vkCmdBeginDebugUtilsLabelEXT()

    // Reported for every pipeline, with the override pipelineExecutableInfo=1.
    const char *statistic_names[STRICT_STATISTIC_COUNT];
    uint64_t statistic_values[STRICT_STATISTIC_COUNT];
} strict_control;

#define STRICT_GET_CONTROL_NAME "vkGetStrictControlVKLADDER"
typedef strict_control *(*strict_get_control_function)();

#endif
