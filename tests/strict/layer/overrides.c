// $STRICT_OVERRIDES, a comma-separated list of NAME=NUMBER, changes single values of a profile.
#include "layer.h"

#include <stdlib.h>
#include <string.h>

// clang-format off
#define LIMITS(X)                                                                                  \
    X(maxComputeSharedMemorySize) X(maxComputeWorkGroupInvocations)                                \
    X(maxComputeWorkGroupCount[0]) X(maxComputeWorkGroupCount[1]) X(maxComputeWorkGroupCount[2])   \
    X(maxComputeWorkGroupSize[0]) X(maxComputeWorkGroupSize[1]) X(maxComputeWorkGroupSize[2])      \
    X(maxImageDimension2D) X(maxPerStageDescriptorStorageBuffers)                                  \
    X(maxPerStageDescriptorStorageImages) X(maxPushConstantsSize) X(maxStorageBufferRange)         \
    X(maxUniformBufferRange)
// clang-format on

#define QUOTE_NAME(limit) #limit,
static const char *const known_names[] = {LIMITS(QUOTE_NAME) "maxMemoryAllocationSize",
                                          "maxComputeWorkgroupSubgroups",
                                          "heapSize",
                                          "timestampValidBits",
                                          "pipelineExecutableInfo",
                                          "requiredFeaturesOnly"};

static bool has_name(const char *entry, const char *name) {
    return strncmp(entry, name, strlen(name)) == 0 && entry[strlen(name)] == '=';
}

static void validate_entry(const char *entry) {
    for (uint32_t i = 0; i < COUNT_OF(known_names); i++) {
        if (has_name(entry, known_names[i])) {
            return;
        }
    }
    report_violation("STRICT_OVERRIDES has an unknown entry: %s", entry);
}

uint64_t get_override(const char *name, uint64_t value) {
    for (const char *entry = getenv("STRICT_OVERRIDES"); entry && *entry;) {
        validate_entry(entry);
        if (has_name(entry, name)) {
            value = strtoull(entry + strlen(name) + 1, nullptr, 0);
        }
        entry += strcspn(entry, ",");
        entry += *entry == ',';
    }
    return value;
}

void override_limits(VkPhysicalDeviceLimits *limits) {
#define OVERRIDE_LIMIT(limit) limits->limit = (uint32_t)get_override(#limit, limits->limit);
    LIMITS(OVERRIDE_LIMIT)
}
