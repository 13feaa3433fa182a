// For the tests' Vulkan layers. The loader passes the rest of the layer chain in a struct of the
// create info, which each layer must advance. These functions return the next layer's link.
#ifndef LAYER_CHAIN_H
#define LAYER_CHAIN_H

#include <vulkan/vk_layer.h>

static inline VkLayerInstanceLink *take_instance_link(const VkInstanceCreateInfo *info) {
    VkLayerInstanceCreateInfo *item = (VkLayerInstanceCreateInfo *)info->pNext;
    while (item->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO ||
           item->function != VK_LAYER_LINK_INFO) {
        item = (VkLayerInstanceCreateInfo *)item->pNext;
    }
    VkLayerInstanceLink *link = item->u.pLayerInfo;
    item->u.pLayerInfo = link->pNext;
    return link;
}

static inline VkLayerDeviceLink *take_device_link(const VkDeviceCreateInfo *info) {
    VkLayerDeviceCreateInfo *item = (VkLayerDeviceCreateInfo *)info->pNext;
    while (item->sType != VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO ||
           item->function != VK_LAYER_LINK_INFO) {
        item = (VkLayerDeviceCreateInfo *)item->pNext;
    }
    VkLayerDeviceLink *link = item->u.pLayerInfo;
    item->u.pLayerInfo = link->pNext;
    return link;
}

#endif
