// Which buffer range each descriptor refers to, so that two bindings of one buffer alias.
#include "layer.h"

#include <stdlib.h>
#include <string.h>

enum : uint32_t { MAX_TRACKED_ELEMENTS = 1024 }; // of one binding

typedef struct set_state {
    VkDescriptorPool pool;
    uint64_t layout_hash;
    slot_array slots;
} set_state;

typedef ARRAY(VkDescriptorSet) pool_state;

typedef struct template_state {
    VkPipelineBindPoint bind_point; // for push descriptors
    ARRAY(VkDescriptorUpdateTemplateEntry) entries;
} template_state;

static bool is_buffer_type(VkDescriptorType type) {
    return type >= VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER &&
           type <= VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
}

void copy_slots(slot_array *to, const slot_array *from) {
    to->count = 0;
    for (size_t i = 0; from && i < from->count; i++) {
        APPEND(*to, from->items[i]);
    }
}

static void free_slots(void *slots) {
    free(slots ? ((slot_array *)slots)->items : nullptr);
    free(slots);
}

static void free_set(void *set) {
    free(((set_state *)set)->slots.items);
    free(set);
}

static void free_pool(void *pool) {
    free(pool ? (void *)((pool_state *)pool)->items : nullptr);
    free(pool);
}

static void free_template(void *state) {
    free(((template_state *)state)->entries.items);
    free(state);
}

void free_descriptor_states(device_state *device) {
    free_map(&device->set_layouts, free_slots);
    free(device->set_layout_hashes.entries);
    free_map(&device->sets, free_set);
    free_map(&device->pools, free_pool);
    free_map(&device->templates, free_template);
}

// ---- Layouts and sets ----

static int compare_slots(const void *first, const void *second) {
    const descriptor_slot *a = first, *b = second;
    return a->binding != b->binding ? (a->binding > b->binding) - (a->binding < b->binding)
                                    : (int)a->element - (int)b->element;
}

VKAPI_ATTR VkResult VKAPI_CALL intercept_CreateDescriptorSetLayout(
    VkDevice handle, const VkDescriptorSetLayoutCreateInfo *info,
    const VkAllocationCallbacks *allocator, VkDescriptorSetLayout *layout) {
    device_state *device = get_device(handle);
    const VkResult result = device->CreateDescriptorSetLayout(handle, info, allocator, layout);
    if (result == VK_SUCCESS) {
        slot_array *slots = allocate_zeroed(1, sizeof *slots);
        uint64_t hash = 0;
        for (uint32_t i = 0; i < info->bindingCount; i++) {
            const VkDescriptorSetLayoutBinding *binding = &info->pBindings[i];
            hash +=
                hash_bytes(1, binding, offsetof(VkDescriptorSetLayoutBinding, pImmutableSamplers));
            for (uint32_t j = 0; is_buffer_type(binding->descriptorType) &&
                                 j < binding->descriptorCount && j < MAX_TRACKED_ELEMENTS;
                 j++) {
                APPEND(*slots, (descriptor_slot){binding->binding, j, binding->descriptorType});
            }
        }
        if (slots->items) {
            qsort(slots->items, slots->count, sizeof *slots->items, compare_slots);
        }
        lock_device(handle);
        map_insert(&device->set_layouts, KEY(*layout))->pointer = slots;
        map_insert(&device->set_layout_hashes, KEY(*layout))->number = hash;
        unlock_device(device);
    }
    return result;
}

VKAPI_ATTR void VKAPI_CALL intercept_DestroyDescriptorSetLayout(
    VkDevice handle, VkDescriptorSetLayout layout, const VkAllocationCallbacks *allocator) {
    device_state *device = get_device(handle);
    free_slots(take_state(device, &device->set_layouts, KEY(layout)));
    device->DestroyDescriptorSetLayout(handle, layout, allocator);
}

VKAPI_ATTR VkResult VKAPI_CALL intercept_AllocateDescriptorSets(
    VkDevice handle, const VkDescriptorSetAllocateInfo *info, VkDescriptorSet *sets) {
    const VkResult result = get_device(handle)->AllocateDescriptorSets(handle, info, sets);
    device_state *device = lock_device(handle);
    pool_state *pool = get_or_create(&device->pools, KEY(info->descriptorPool), sizeof *pool);
    for (uint32_t i = 0; i < info->descriptorSetCount && result == VK_SUCCESS; i++) {
        set_state *set = get_or_create(&device->sets, KEY(sets[i]), sizeof *set);
        if (set->pool != info->descriptorPool) { // a freed set's handle may be returned again
            set->pool = info->descriptorPool;
            APPEND(*pool, sets[i]);
        }
        set->layout_hash = map_get(&device->set_layout_hashes, KEY(info->pSetLayouts[i])).number;
        copy_slots(&set->slots, map_get(&device->set_layouts, KEY(info->pSetLayouts[i])).pointer);
    }
    unlock_device(device);
    return result;
}

static device_state *forget_pool(VkDevice handle, VkDescriptorPool pool_handle) {
    device_state *device = lock_device(handle);
    pool_state *pool = take_pointer(&device->pools, KEY(pool_handle));
    for (size_t i = 0; pool && i < pool->count; i++) {
        set_state *set = map_get(&device->sets, KEY(pool->items[i])).pointer;
        if (set && set->pool == pool_handle) {
            free_set(take_pointer(&device->sets, KEY(pool->items[i])));
        }
    }
    free_pool(pool);
    unlock_device(device);
    return device;
}

VKAPI_ATTR VkResult VKAPI_CALL intercept_ResetDescriptorPool(VkDevice handle, VkDescriptorPool pool,
                                                             VkDescriptorPoolResetFlags flags) {
    return forget_pool(handle, pool)->ResetDescriptorPool(handle, pool, flags);
}

VKAPI_ATTR void VKAPI_CALL intercept_DestroyDescriptorPool(VkDevice handle, VkDescriptorPool pool,
                                                           const VkAllocationCallbacks *allocator) {
    forget_pool(handle, pool)->DestroyDescriptorPool(handle, pool, allocator);
}

// ---- Updates ----

static slot_array *get_set_slots(device_state *device, VkDescriptorSet set) {
    return &((set_state *)get_or_create(&device->sets, KEY(set), sizeof(set_state)))->slots;
}

// Returns the slots' count if there is no such slot.
static size_t find_slot(const slot_array *slots, uint32_t binding, uint32_t element) {
    size_t i = 0;
    while (i < slots->count &&
           (slots->items[i].binding != binding || slots->items[i].element != element)) {
        i++;
    }
    return i;
}

// An update continues past the end of a binding into the next, unless that end is not tracked.
static void update_slots(slot_array *slots, VkDescriptorUpdateTemplateEntry entry,
                         const void *data) {
    const size_t first = find_slot(slots, entry.dstBinding, entry.dstArrayElement);
    for (size_t i = 0; is_buffer_type(entry.descriptorType) && i < entry.descriptorCount &&
                       first + i < slots->count;
         i++) {
        descriptor_slot *slot = &slots->items[first + i];
        memcpy(&slot->buffer, (const char *)data + entry.offset + i * entry.stride,
               sizeof slot->buffer);
        if (slot->element == MAX_TRACKED_ELEMENTS - 1) {
            break;
        }
    }
}

static void apply_write(slot_array *slots, const VkWriteDescriptorSet *write) {
    const VkDescriptorUpdateTemplateEntry entry = {write->dstBinding,
                                                   write->dstArrayElement,
                                                   write->descriptorCount,
                                                   write->descriptorType,
                                                   0,
                                                   sizeof(VkDescriptorBufferInfo)};
    update_slots(slots, entry, write->pBufferInfo);
}

static void apply_template(slot_array *slots, const template_state *state, const void *data) {
    for (size_t i = 0; i < state->entries.count; i++) {
        update_slots(slots, state->entries.items[i], data);
    }
}

VKAPI_ATTR void VKAPI_CALL intercept_UpdateDescriptorSets(VkDevice handle, uint32_t write_count,
                                                          const VkWriteDescriptorSet *writes,
                                                          uint32_t copy_count,
                                                          const VkCopyDescriptorSet *copies) {
    device_state *device = lock_device(handle);
    for (uint32_t i = 0; i < write_count; i++) {
        apply_write(get_set_slots(device, writes[i].dstSet), &writes[i]);
    }
    for (uint32_t i = 0; i < copy_count; i++) {
        const slot_array *source = get_set_slots(device, copies[i].srcSet);
        const size_t first = find_slot(source, copies[i].srcBinding, copies[i].srcArrayElement);
        if (first + copies[i].descriptorCount <= source->count && first < source->count) {
            const VkDescriptorUpdateTemplateEntry entry = {copies[i].dstBinding,
                                                           copies[i].dstArrayElement,
                                                           copies[i].descriptorCount,
                                                           source->items[first].type,
                                                           0,
                                                           sizeof(descriptor_slot)};
            update_slots(get_set_slots(device, copies[i].dstSet), entry,
                         &source->items[first].buffer);
        }
    }
    unlock_device(device);
    device->UpdateDescriptorSets(handle, write_count, writes, copy_count, copies);
}

VKAPI_ATTR VkResult VKAPI_CALL intercept_CreateDescriptorUpdateTemplate(
    VkDevice handle, const VkDescriptorUpdateTemplateCreateInfo *info,
    const VkAllocationCallbacks *allocator, VkDescriptorUpdateTemplate *result_handle) {
    const VkResult result =
        get_device(handle)->CreateDescriptorUpdateTemplate(handle, info, allocator, result_handle);
    if (result == VK_SUCCESS) {
        device_state *device = lock_device(handle);
        template_state *state =
            get_or_create(&device->templates, KEY(*result_handle), sizeof *state);
        state->bind_point = info->pipelineBindPoint;
        state->entries.count = 0;
        for (uint32_t i = 0; i < info->descriptorUpdateEntryCount; i++) {
            APPEND(state->entries, info->pDescriptorUpdateEntries[i]);
        }
        unlock_device(device);
    }
    return result;
}

VKAPI_ATTR void VKAPI_CALL intercept_UpdateDescriptorSetWithTemplate(
    VkDevice handle, VkDescriptorSet set, VkDescriptorUpdateTemplate entries, const void *data) {
    device_state *device = lock_device(handle);
    apply_template(get_set_slots(device, set), map_get(&device->templates, KEY(entries)).pointer,
                   data);
    unlock_device(device);
    device->UpdateDescriptorSetWithTemplate(handle, set, entries, data);
}

// ---- Command buffers ----

static bool is_dynamic(const descriptor_slot *slot) {
    return slot->type >= VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
}

void copy_bound_set(bound_set *to, const bound_set *from) {
    *to = (bound_set){from->handle};
    copy_slots(&to->pushed, &from->pushed);
    for (size_t i = 0; i < from->dynamic_offsets.count; i++) {
        APPEND(to->dynamic_offsets, from->dynamic_offsets.items[i]);
    }
}

void clear_bound_sets(bound_set *sets, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        free(sets[i].dynamic_offsets.items);
        free(sets[i].pushed.items);
        sets[i] = (bound_set){};
    }
}

range_array get_descriptor_ranges(const device_state *device, const recorded_dispatch *dispatch) {
    range_array ranges = {};
    for (uint32_t set = 0; set < dispatch->set_count; set++) {
        const bound_set *bound = &dispatch->sets[set];
        const set_state *state = map_get(&device->sets, KEY(bound->handle)).pointer;
        const slot_array *slots = bound->handle && state ? &state->slots : &bound->pushed;
        for (size_t i = 0, offset_index = 0; i < slots->count; i++) {
            memory_range range = get_descriptor_range(device, set, &slots->items[i]);
            if (is_dynamic(&slots->items[i]) && offset_index < bound->dynamic_offsets.count) {
                range.location += bound->dynamic_offsets.items[offset_index++];
            }
            if (range.size > 0) {
                APPEND(ranges, range);
            }
        }
    }
    return ranges;
}

VKAPI_ATTR void VKAPI_CALL intercept_CmdBindDescriptorSets(
    VkCommandBuffer commands, VkPipelineBindPoint bind_point, VkPipelineLayout layout,
    uint32_t first_set, uint32_t set_count, const VkDescriptorSet *sets, uint32_t offset_count,
    const uint32_t *offsets) {
    device_state *device = lock_device(commands);
    uint32_t offset_index = 0;
    for (uint32_t i = 0;
         bind_point == VK_PIPELINE_BIND_POINT_COMPUTE && i < set_count && first_set + i < MAX_SETS;
         i++) {
        bound_set *bound = &get_command_state(device, commands)->sets[first_set + i];
        const slot_array *slots = get_set_slots(device, sets[i]);
        clear_bound_sets(bound, 1);
        bound->handle = sets[i];
        for (size_t j = 0; j < slots->count && offset_index < offset_count; j++) {
            if (is_dynamic(&slots->items[j])) {
                APPEND(bound->dynamic_offsets, offsets[offset_index++]);
            }
        }
    }
    unlock_device(device);
    device->CmdBindDescriptorSets(commands, bind_point, layout, first_set, set_count, sets,
                                  offset_count, offsets);
}

// Call this before the log's set is bound with `layout`. It binds again those of the layout's sets
// that an earlier dispatch's log disturbed, and marks those that this one's will.
void restore_bound_sets(VkCommandBuffer commands, command_state *state,
                        const layout_state *layout) {
    for (uint32_t i = 0; i < MAX_SETS; i++) {
        bound_set *bound = &state->sets[i];
        bound->is_disturbed |= i >= layout->set_count;
        if (!bound->handle || !bound->is_disturbed || i >= layout->set_count) {
            continue;
        }
        device_state *device = lock_device(commands);
        const set_state *set = map_get(&device->sets, KEY(bound->handle)).pointer;
        bound->is_disturbed = !set || set->layout_hash != layout->set_hashes[i];
        unlock_device(device);
        if (!bound->is_disturbed) {
            device->CmdBindDescriptorSets(
                commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout->extended, i, 1, &bound->handle,
                (uint32_t)bound->dynamic_offsets.count, bound->dynamic_offsets.items);
        }
    }
}

// Descriptors that were pushed earlier stay, if the set's layout is the same.
static slot_array *get_pushed_slots(device_state *device, VkCommandBuffer commands,
                                    VkPipelineLayout layout, uint32_t set) {
    const slot_array *declared =
        &((layout_state *)map_get(&device->layouts, KEY(layout)).pointer)->sets[set % MAX_SETS];
    bound_set *bound = &get_command_state(device, commands)->sets[set % MAX_SETS];
    bool is_same = !bound->handle && bound->pushed.count == declared->count;
    for (size_t i = 0; is_same && i < declared->count; i++) {
        is_same = compare_slots(&bound->pushed.items[i], &declared->items[i]) == 0 &&
                  bound->pushed.items[i].type == declared->items[i].type;
    }
    if (!is_same) {
        clear_bound_sets(bound, 1);
        copy_slots(&bound->pushed, declared);
    }
    return &bound->pushed;
}

VKAPI_ATTR void VKAPI_CALL intercept_CmdPushDescriptorSetKHR(VkCommandBuffer commands,
                                                             VkPipelineBindPoint bind_point,
                                                             VkPipelineLayout layout, uint32_t set,
                                                             uint32_t write_count,
                                                             const VkWriteDescriptorSet *writes) {
    device_state *device = lock_device(commands);
    for (uint32_t i = 0; bind_point == VK_PIPELINE_BIND_POINT_COMPUTE && i < write_count; i++) {
        apply_write(get_pushed_slots(device, commands, layout, set), &writes[i]);
    }
    unlock_device(device);
    device->CmdPushDescriptorSetKHR(commands, bind_point, layout, set, write_count, writes);
}

VKAPI_ATTR void VKAPI_CALL intercept_CmdPushDescriptorSetWithTemplateKHR(
    VkCommandBuffer commands, VkDescriptorUpdateTemplate entries, VkPipelineLayout layout,
    uint32_t set, const void *data) {
    device_state *device = lock_device(commands);
    const template_state *state = map_get(&device->templates, KEY(entries)).pointer;
    if (state->bind_point == VK_PIPELINE_BIND_POINT_COMPUTE) {
        apply_template(get_pushed_slots(device, commands, layout, set), state, data);
    }
    unlock_device(device);
    device->CmdPushDescriptorSetWithTemplateKHR(commands, entries, layout, set, data);
}

static device_state *forget_bound_sets(VkCommandBuffer commands, const char *reason) {
    device_state *device = lock_device(commands);
    clear_bound_sets(get_command_state(device, commands)->sets, MAX_SETS);
    unlock_device(device);
    report_unchecked(reason);
    return device;
}

#define DEFINE_OPAQUE_INTERCEPTOR(name)                                             \
    void VKAPI_CALL intercept_##name(VkCommandBuffer commands, const void *info) {  \
        forget_bound_sets(commands, "aliasing between the descriptors of vk" #name) \
            ->name(commands, info);                                                 \
    }
OPAQUE_BIND_FUNCTIONS(DEFINE_OPAQUE_INTERCEPTOR)
