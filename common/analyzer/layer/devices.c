// Finds the layer's state from a handle.
#include "layer.h"

#include <stdlib.h>

static pthread_mutex_t devices_mutex = PTHREAD_MUTEX_INITIALIZER;
static hash_map devices;

// A dispatchable object begins with a pointer to the loader's table, which it shares with its
// device.
static uint64_t get_dispatch_key(const void *handle) {
    return *(const uintptr_t *)handle;
}

void register_device(const void *handle, device_state *device) {
    pthread_mutex_lock(&devices_mutex);
    map_insert(&devices, get_dispatch_key(handle))->pointer = device;
    pthread_mutex_unlock(&devices_mutex);
}

device_state *get_device(const void *handle) {
    pthread_mutex_lock(&devices_mutex);
    device_state *device = map_get(&devices, get_dispatch_key(handle)).pointer;
    pthread_mutex_unlock(&devices_mutex);
    return device;
}

device_state *lock_device(const void *handle) {
    device_state *device = get_device(handle);
    pthread_mutex_lock(&device->mutex);
    return device;
}

void unlock_device(device_state *device) {
    pthread_mutex_unlock(&device->mutex);
}

void *take_pointer(hash_map *map, uint64_t key) {
    map_value *value = map_insert(map, key);
    void *pointer = value->pointer;
    *value = (map_value){};
    return pointer;
}

void store_state(device_state *device, hash_map *map, uint64_t key, void *state) {
    pthread_mutex_lock(&device->mutex);
    map_insert(map, key)->pointer = state;
    unlock_device(device);
}

void *take_state(device_state *device, hash_map *map, uint64_t key) {
    pthread_mutex_lock(&device->mutex);
    void *state = take_pointer(map, key);
    unlock_device(device);
    return state;
}

void *get_or_create(hash_map *map, uint64_t key, size_t size) {
    map_value *value = map_insert(map, key);
    return value->pointer = value->pointer ? value->pointer : allocate_zeroed(1, size);
}

void free_map(hash_map *map, void (*free_value)(void *)) {
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].value.pointer) {
            free_value(map->entries[i].value.pointer);
        }
    }
    free(map->entries);
}

const void *find_in_chain(const void *chain, VkStructureType type) {
    const VkBaseInStructure *item = chain;
    while (item && item->sType != type) {
        item = item->pNext;
    }
    return item;
}

command_state *get_command_state(device_state *device, VkCommandBuffer commands) {
    return get_or_create(&device->commands, KEY(commands), sizeof(command_state));
}
