// The devices that the layer emulates. CMake reads their names from this file.
#include "layer.h"

#include <stdlib.h>
#include <string.h>

constexpr uint32_t INTEL = 0x8086;
constexpr uint32_t NVIDIA = 0x10DE;

static const profile profiles[] = {
    {.name = "small",
     .type = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
     .vendor = INTEL,
     .minimum_limits = true,
     .memory = MEMORY_UNIFIED,
     .atom_size = 64,
     .timestamp_bits = 36,
     .subgroups = SUBGROUPS_VARYING},
    {.name = "bare",
     .type = VK_PHYSICAL_DEVICE_TYPE_CPU,
     .minimum_limits = true,
     .required_features_only = true,
     .atom_size = 256},
    {.name = "discrete",
     .type = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
     .vendor = NVIDIA,
     .memory = MEMORY_SEPARATE,
     .atom_size = 256,
     .timestamp_bits = 64},
    {.name = "portable",
     .type = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
     .portability = true,
     .memory = MEMORY_SEPARATE,
     .atom_size = 64,
     .timestamp_bits = 64,
     .subgroups = SUBGROUPS_OVERREPORTED},
};

// Returns a copy that is valid until the next call for the same profile.
static const profile *apply_overrides(const profile *original) {
    static profile copies[COUNT_OF(profiles)];
    profile *copy = &copies[original - profiles];
    *copy = *original;
    copy->timestamp_bits = (uint32_t)get_override("timestampValidBits", copy->timestamp_bits);
    copy->required_features_only =
        get_override("requiredFeaturesOnly", copy->required_features_only);
    return copy;
}

const profile *get_listed_profile(uint32_t index) {
    const char *names = getenv("STRICT_DEVICE");
    if (!names) {
        report_violation("STRICT_DEVICE must name a profile");
    }
    for (; index > 0; index--) {
        names = strchr(names, ',');
        if (!names) {
            return nullptr;
        }
        names++;
    }
    const size_t length = strcspn(names, ",");
    for (const profile *candidate = profiles; candidate < profiles + COUNT_OF(profiles);
         candidate++) {
        if (strlen(candidate->name) == length && strncmp(candidate->name, names, length) == 0) {
            return apply_overrides(candidate);
        }
    }
    report_violation("unknown profile \"%.*s\"", (int)length, names);
}
