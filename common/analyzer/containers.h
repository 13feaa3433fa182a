// A growing array and a hash map. Both start zeroed, and abort when memory runs out.
#ifndef CONTAINERS_H
#define CONTAINERS_H

#include <stddef.h>
#include <stdint.h>

// Zeroed memory, to be freed with free().
[[gnu::returns_nonnull]] void *allocate_zeroed(size_t count, size_t size);

[[gnu::returns_nonnull]] void *grow_array(void *items, size_t count, size_t *capacity,
                                          size_t item_size);

#define ARRAY(type)             \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

// Appends a value, which must not refer to the array.
#define APPEND(array, ...)                                                                   \
    ((array).items =                                                                         \
         grow_array((array).items, (array).count, &(array).capacity, sizeof *(array).items), \
     (array).items[(array).count++] = (__VA_ARGS__))

// A key that is absent has the value 0, so storing 0 removes a key.
typedef union map_value {
    uint64_t number;
    void *pointer;
} map_value;

typedef struct map_entry {
    uint64_t key;
    map_value value;
    bool is_used;
} map_entry;

typedef struct hash_map {
    map_entry *entries; // free() this
    size_t used_count, capacity;
} hash_map;

map_value map_get(const hash_map *map, uint64_t key);

// The pointer is valid until the next call.
map_value *map_insert(hash_map *map, uint64_t key);

#endif
