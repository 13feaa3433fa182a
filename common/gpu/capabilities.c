// Which SPIR-V capabilities a device accepts, after the Vulkan specification's appendix "Vulkan
// Environment for SPIR-V". It depends on what was enabled when the device was created.
#include "internal.h"

#include <string.h>

// One way to satisfy a capability. A capability may have several.
typedef struct requirement {
    const char *name; // what gpu_missing() returns
    uint32_t capability;
    VkStructureType structure; // a feature: the VkBool32 at `offset` in a struct of this type
    size_t offset;
    const char *extension;
    VkSubgroupFeatureFlags subgroup_operations;
    uint32_t api_version;
} requirement;

#define FEATURE(capability, name, type, structure, member)       \
    {name, capability, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##type, \
     offsetof(VkPhysicalDevice##structure, member)}
#define CORE_1_0(capability, name, member) \
    FEATURE(capability, name, FEATURES_2, Features2, features.member)
#define CORE_1_1(capability, name, member) \
    FEATURE(capability, name, VULKAN_1_1_FEATURES, Vulkan11Features, member)
#define CORE_1_2(capability, name, member) \
    FEATURE(capability, name, VULKAN_1_2_FEATURES, Vulkan12Features, member)
#define ATOMIC(capability, member)                                                                 \
    FEATURE(capability, #member " (VK_EXT_shader_atomic_float)", SHADER_ATOMIC_FLOAT_FEATURES_EXT, \
            ShaderAtomicFloatFeaturesEXT, member)
#define SUBGROUP(capability, name, bit) \
    {name, capability, .subgroup_operations = VK_SUBGROUP_FEATURE_##bit}
#define EXTENSION(capability, name) {"VK_" name, capability, .extension = "VK_" name}
#define VULKAN_1_3(capability, name) {name, capability, .api_version = VK_API_VERSION_1_3}

// Requirements that SPIR-V has no capability for. Each SPV_EXTENSION has its Vulkan extension's
// name.
enum : uint32_t {
    SPIRV_1_6 = 1u << 30,
    LOCAL_SIZE_ID,
    SHARED_INITIALIZER,
    SPV_EXTENSION,
    DOT_PRODUCT = 6019
};

static const requirement requirements[] = {
    CORE_1_2(9, "16-bit floats", shaderFloat16),
    CORE_1_0(10, "64-bit floats", shaderFloat64),
    CORE_1_0(11, "64-bit integers", shaderInt64),
    CORE_1_2(12, "64-bit atomics", shaderBufferInt64Atomics),
    CORE_1_0(22, "16-bit integers", shaderInt16),
    CORE_1_0(25, "extended texture gathers", shaderImageGatherExtended),
    CORE_1_2(39, "8-bit integers", shaderInt8),
    CORE_1_0(42, "a minimum level of detail", shaderResourceMinLod),
    CORE_1_0(49, "extended image formats", shaderStorageImageExtendedFormats),
    CORE_1_0(55, "image loads without a format", shaderStorageImageReadWithoutFormat),
    VULKAN_1_3(55, "image loads without a format"),
    CORE_1_0(56, "image stores without a format", shaderStorageImageWriteWithoutFormat),
    VULKAN_1_3(56, "image stores without a format"),
    SUBGROUP(61, "subgroups", BASIC_BIT),
    SUBGROUP(62, "subgroup votes", VOTE_BIT),
    SUBGROUP(63, "subgroup arithmetic", ARITHMETIC_BIT),
    SUBGROUP(64, "subgroup ballots", BALLOT_BIT),
    SUBGROUP(65, "subgroup shuffles", SHUFFLE_BIT),
    SUBGROUP(66, "relative subgroup shuffles", SHUFFLE_RELATIVE_BIT),
    SUBGROUP(67, "clustered subgroup operations", CLUSTERED_BIT),
    SUBGROUP(68, "subgroup quad operations", QUAD_BIT),
    CORE_1_1(4433, "16-bit storage", storageBuffer16BitAccess),
    CORE_1_1(4434, "16-bit uniforms", uniformAndStorageBuffer16BitAccess),
    CORE_1_1(4435, "16-bit push constants", storagePushConstant16),
    CORE_1_1(4441, "variable pointers to buffers", variablePointersStorageBuffer),
    CORE_1_1(4442, "variable pointers", variablePointers),
    CORE_1_2(4448, "8-bit storage", storageBuffer8BitAccess),
    CORE_1_2(4449, "8-bit uniforms", uniformAndStorageBuffer8BitAccess),
    CORE_1_2(4450, "8-bit push constants", storagePushConstant8),
    CORE_1_2(5345, "the Vulkan memory model", vulkanMemoryModel),
    CORE_1_2(5346, "the Vulkan memory model's device scope", vulkanMemoryModelDeviceScope),
    CORE_1_2(5347, "buffer device addresses", bufferDeviceAddress),
    FEATURE(5347, "buffer device addresses", BUFFER_DEVICE_ADDRESS_FEATURES,
            BufferDeviceAddressFeatures, bufferDeviceAddress),
    {"subgroup rotate", 6026, .extension = "VK_KHR_shader_subgroup_rotate"},
    VULKAN_1_3(SPIRV_1_6, "SPIR-V 1.6"),
    FEATURE(LOCAL_SIZE_ID, "maintenance4", MAINTENANCE_4_FEATURES, Maintenance4Features,
            maintenance4),
    FEATURE(LOCAL_SIZE_ID, "maintenance4", VULKAN_1_3_FEATURES, Vulkan13Features, maintenance4),

    // The program enables these itself, with gpu_desc's .device_extensions and .features.
    FEATURE(DOT_PRODUCT, "shaderIntegerDotProduct", SHADER_INTEGER_DOT_PRODUCT_FEATURES,
            ShaderIntegerDotProductFeatures, shaderIntegerDotProduct),
    FEATURE(DOT_PRODUCT, "shaderIntegerDotProduct", VULKAN_1_3_FEATURES, Vulkan13Features,
            shaderIntegerDotProduct),
    FEATURE(SHARED_INITIALIZER, "shaderZeroInitializeWorkgroupMemory",
            ZERO_INITIALIZE_WORKGROUP_MEMORY_FEATURES, ZeroInitializeWorkgroupMemoryFeatures,
            shaderZeroInitializeWorkgroupMemory),
    FEATURE(SHARED_INITIALIZER, "shaderZeroInitializeWorkgroupMemory", VULKAN_1_3_FEATURES,
            Vulkan13Features, shaderZeroInitializeWorkgroupMemory),
    ATOMIC(6033, shaderBufferFloat32AtomicAdd),
    ATOMIC(6033, shaderSharedFloat32AtomicAdd),
    ATOMIC(6033, shaderImageFloat32AtomicAdd),
    ATOMIC(6034, shaderBufferFloat64AtomicAdd),
    ATOMIC(6034, shaderSharedFloat64AtomicAdd),
    EXTENSION(4423, "EXT_shader_subgroup_ballot"),
    EXTENSION(4428, "KHR_workgroup_memory_explicit_layout"),
    EXTENSION(4429, "KHR_workgroup_memory_explicit_layout"),
    EXTENSION(4430, "KHR_workgroup_memory_explicit_layout"),
    EXTENSION(4431, "EXT_shader_subgroup_vote"),
    EXTENSION(5055, "KHR_shader_clock"),
    EXTENSION(5116, "KHR_shader_bfloat16"),
    EXTENSION(5297, "NV_shader_subgroup_partitioned"),
    EXTENSION(5357, "NV_cooperative_matrix"),
    EXTENSION(5373, "NV_shader_sm_builtins"),
    EXTENSION(5612, "EXT_shader_atomic_float2"),
    EXTENSION(5613, "EXT_shader_atomic_float2"),
    EXTENSION(5616, "EXT_shader_atomic_float2"),
    EXTENSION(5629, "KHR_shader_expect_assume"),
    EXTENSION(6022, "KHR_cooperative_matrix"),
    EXTENSION(6029, "KHR_shader_float_controls2"),
    EXTENSION(6095, "EXT_shader_atomic_float2"),
    EXTENSION(SPV_EXTENSION, "AMD_gcn_shader"),
    EXTENSION(SPV_EXTENSION, "AMD_shader_ballot"),
    EXTENSION(SPV_EXTENSION, "AMD_shader_trinary_minmax"),
    EXTENSION(SPV_EXTENSION, "GOOGLE_hlsl_functionality1"),
    EXTENSION(SPV_EXTENSION, "GOOGLE_user_type"),
};
static_assert(COUNT_OF(requirements) <= COUNT_OF((gpu_features){}.is_satisfied));

static bool has_feature(const VkBaseInStructure *item, const requirement *feature) {
    return item->sType == feature->structure &&
           *(const VkBool32 *)((const char *)item + feature->offset);
}

static bool is_satisfied(const gpu_context *gpu, const VkDeviceCreateInfo *device,
                         const requirement *row) {
    const VkPhysicalDeviceSubgroupProperties *subgroups = &gpu->features.subgroups;
    bool found = (row->api_version && gpu->features.api_version >= row->api_version) ||
                 (subgroups->supportedStages & VK_SHADER_STAGE_COMPUTE_BIT &&
                  subgroups->supportedOperations & row->subgroup_operations) ||
                 has_feature((const VkBaseInStructure *)&gpu->features.core, row);
    for (const VkBaseInStructure *item = device->pNext; item && row->offset; item = item->pNext) {
        found = found || has_feature(item, row);
    }
    for (uint32_t i = 0; row->extension && i < device->enabledExtensionCount; i++) {
        found = found || strcmp(device->ppEnabledExtensionNames[i], row->extension) == 0;
    }
    return found;
}

void gpu_record_capabilities(gpu_context *gpu, const VkDeviceCreateInfo *device) {
    gpu->features.core.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
    for (uint32_t i = 0; i < COUNT_OF(requirements); i++) {
        gpu->features.is_satisfied[i] = is_satisfied(gpu, device, &requirements[i]);
    }
}

// DenormPreserve to RoundingModeRTZ are properties, each for 16, 32 and 64 bits.
static const char *find_missing_float_control(const gpu_context *gpu, uint32_t index) {
    const VkPhysicalDeviceFloatControlsProperties *controls = &gpu->features.float_controls;
    const VkBool32 *supported[] = {
        &controls->shaderDenormPreserveFloat16, &controls->shaderDenormFlushToZeroFloat16,
        &controls->shaderSignedZeroInfNanPreserveFloat16, &controls->shaderRoundingModeRTEFloat16,
        &controls->shaderRoundingModeRTZFloat16};
    VkBool32 widths[3];
    memcpy(widths, supported[index], sizeof widths);
    return widths[0] || widths[1] || widths[2] ? nullptr : "a float control mode";
}

static const char *find_missing_capability(gpu_context *gpu, uint32_t capability) {
    static const uint32_t always_available[] = {0, 1, 43, 44, 46, 47, 50, 4437, 5301};
    for (uint32_t i = 0; i < COUNT_OF(always_available); i++) {
        if (always_available[i] == capability) {
            return nullptr;
        }
    }
    if (capability >= 4464 && capability <= 4468) {
        return find_missing_float_control(gpu, capability - 4464);
    }
    capability = capability >= 6016 && capability < DOT_PRODUCT ? DOT_PRODUCT
                                                                : capability; // its input types
    const char *name = nullptr;
    for (uint32_t i = 0; i < COUNT_OF(requirements); i++) {
        if (requirements[i].capability == capability) {
            if (gpu->features.is_satisfied[i]) {
                return nullptr;
            }
            name = name ? name : requirements[i].name;
        }
    }
    snprintf(gpu->unknown_capability, sizeof gpu->unknown_capability,
             "the unknown SPIR-V capability %u", capability);
    return name ? name : gpu->unknown_capability;
}

static const char *find_missing_extension(const gpu_context *gpu, const char *name) {
    for (uint32_t i = 0; i < COUNT_OF(requirements); i++) {
        const requirement *row = &requirements[i];
        if (row->capability == SPV_EXTENSION && !gpu->features.is_satisfied[i] &&
            strncmp(name, "SPV", 3) == 0 && strcmp(name + 3, row->extension + 2) == 0) {
            return row->name;
        }
    }
    return nullptr;
}

const char *gpu_find_missing_feature(gpu_context *gpu, const gpu_shader *shader) {
    enum { MODE_LOCAL_SIZE_ID = 38, VERSION_1_6 = 0x10600 };
    const char *name = shader->code[HEADER_VERSION] >= VERSION_1_6
                           ? find_missing_capability(gpu, SPIRV_1_6)
                           : nullptr;
    FOR_EACH_INSTRUCTION(words, shader) {
        const uint32_t opcode = OPCODE(words);
        if (name || opcode == OP_FUNCTION) {
            break;
        }
        if (opcode == OP_CAPABILITY) {
            name = find_missing_capability(gpu, words[1]);
        } else if (opcode == OP_EXTENSION) {
            name = find_missing_extension(gpu, (const char *)&words[1]);
        } else if (opcode == OP_EXECUTION_MODE_ID && words[2] == MODE_LOCAL_SIZE_ID) {
            name = find_missing_capability(gpu, LOCAL_SIZE_ID);
        } else if (opcode == OP_VARIABLE && words[3] == WORKGROUP && WORD_COUNT(words) > 4) {
            name = find_missing_capability(gpu, SHARED_INITIALIZER);
        }
    }
    return name;
}
