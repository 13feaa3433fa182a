// Descriptor pools with exactly the requested capacity, and the limits on pipeline layouts.
#include "layer.h"

#include <string.h>

VkResult strict_CreateDescriptorSetLayout(VkDevice device,
                                          const VkDescriptorSetLayoutCreateInfo *info,
                                          const VkAllocationCallbacks *callbacks,
                                          VkDescriptorSetLayout *layout) {
    CREATE_OR_RETURN(DescriptorSetLayout, device, info, callbacks, layout);
    descriptor_counts *requirements = &find_object(ID(*layout), "DescriptorSetLayout")->descriptors;
    requirements->sets = 1;
    for (uint32_t i = 0; i < info->bindingCount; i++) {
        requirements->per_type[info->pBindings[i].descriptorType] +=
            info->pBindings[i].descriptorCount;
    }
    return VK_SUCCESS;
}

VkResult strict_CreateDescriptorPool(VkDevice device, const VkDescriptorPoolCreateInfo *info,
                                     const VkAllocationCallbacks *callbacks,
                                     VkDescriptorPool *pool) {
    CREATE_OR_RETURN(DescriptorPool, device, info, callbacks, pool);
    descriptor_counts *capacity = &find_object(ID(*pool), "DescriptorPool")->descriptors;
    capacity->sets = info->maxSets;
    for (uint32_t i = 0; i < info->poolSizeCount; i++) {
        capacity->per_type[info->pPoolSizes[i].type] += info->pPoolSizes[i].descriptorCount;
    }
    return VK_SUCCESS;
}

static void add_layouts(descriptor_counts *sum, const VkDescriptorSetLayout *layouts,
                        uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const object *layout = find_object(ID(layouts[i]), "DescriptorSetLayout");
        sum->sets += layout->descriptors.sets;
        for (int type = 0; type < DESCRIPTOR_TYPE_COUNT; type++) {
            sum->per_type[type] += layout->descriptors.per_type[type];
        }
    }
}

VkResult strict_AllocateDescriptorSets(VkDevice device, const VkDescriptorSetAllocateInfo *info,
                                       VkDescriptorSet *sets) {
    MAY_FAIL(vkAllocateDescriptorSets);
    object *pool = find_object(ID(info->descriptorPool), "DescriptorPool");
    descriptor_counts used = pool->used;
    add_layouts(&used, info->pSetLayouts, info->descriptorSetCount);
    bool fits = used.sets <= pool->descriptors.sets;
    for (int type = 0; type < DESCRIPTOR_TYPE_COUNT; type++) {
        fits = fits && used.per_type[type] <= pool->descriptors.per_type[type];
    }
    if (!fits) {
        return VK_ERROR_OUT_OF_POOL_MEMORY;
    }
    pool->used = used;
    return next.AllocateDescriptorSets(device, info, sets);
}

VkResult strict_ResetDescriptorPool(VkDevice device, VkDescriptorPool pool,
                                    VkDescriptorPoolResetFlags flags) {
    MAY_FAIL(vkResetDescriptorPool);
    find_object(ID(pool), "DescriptorPool")->used = (descriptor_counts){};
    return next.ResetDescriptorPool(device, pool, flags);
}

VkResult strict_CreatePipelineLayout(VkDevice device, const VkPipelineLayoutCreateInfo *info,
                                     const VkAllocationCallbacks *callbacks,
                                     VkPipelineLayout *layout) {
    const VkPhysicalDeviceLimits *limits = &current_device.limits;
    descriptor_counts total = {};
    add_layouts(&total, info->pSetLayouts, info->setLayoutCount);
    check_limit(total.per_type[VK_DESCRIPTOR_TYPE_STORAGE_BUFFER],
                limits->maxPerStageDescriptorStorageBuffers, "storage buffers in a shader");
    check_limit(total.per_type[VK_DESCRIPTOR_TYPE_STORAGE_IMAGE] +
                    total.per_type[VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER],
                limits->maxPerStageDescriptorStorageImages, "storage images in a shader");
    for (uint32_t i = 0; i < info->pushConstantRangeCount; i++) {
        const VkPushConstantRange *range = &info->pPushConstantRanges[i];
        check_limit(range->offset + range->size, limits->maxPushConstantsSize,
                    "bytes of push constants");
    }
    CREATE_OR_RETURN(PipelineLayout, device, info, callbacks, layout);
    return VK_SUCCESS;
}
