#include "containers.h"

#include <stdio.h>
#include <stdlib.h>

static void *require_memory(void *memory) {
    if (!memory) {
        fputs("vkladder analyzer: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *allocate_zeroed(size_t count, size_t size) {
    return require_memory(calloc(count ? count : 1, size));
}

void *grow_array(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (items && count < *capacity) {
        return items;
    }
    *capacity = 2 * count + 8;
    return require_memory(realloc(items, *capacity * item_size));
}

// Linear probing. The capacity is a power of two.
static map_entry *find_entry(const hash_map *map, uint64_t key) {
    size_t index = (size_t)((key ^ key >> 29) * 0x9E3779B97F4A7C15u >> 32) & (map->capacity - 1);
    while (map->entries[index].is_used && map->entries[index].key != key) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->entries[index];
}

map_value map_get(const hash_map *map, uint64_t key) {
    return map->capacity ? find_entry(map, key)->value : (map_value){};
}

// Drops the removed keys, and leaves the map at most a quarter full.
static void rehash_map(hash_map *map) {
    hash_map grown = {.capacity = 64};
    for (size_t i = 0; i < map->capacity; i++) {
        grown.used_count += map->entries[i].value.number != 0;
    }
    while (grown.capacity < 4 * grown.used_count) {
        grown.capacity *= 2;
    }
    grown.entries = allocate_zeroed(grown.capacity, sizeof *grown.entries);
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].value.number) {
            *find_entry(&grown, map->entries[i].key) = map->entries[i];
        }
    }
    free(map->entries);
    *map = grown;
}

map_value *map_insert(hash_map *map, uint64_t key) {
    if (2 * map->used_count >= map->capacity) {
        rehash_map(map);
    }
    map_entry *entry = find_entry(map, key);
    map->used_count += !entry->is_used;
    entry->key = key;
    entry->is_used = true;
    return &entry->value;
}
