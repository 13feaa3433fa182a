// What the reflect*.c files share.
#ifndef REFLECT_INTERNAL_H
#define REFLECT_INTERNAL_H

#include "reflect.h"

typedef struct declarations {
    const spvc_reflected_resource *items;
    size_t count;
} declarations;

declarations reflect_list_resources(spvc_resources resources, spvc_resource_type type);
void reflect_bindings(reflection *result, spvc_resources all, spvc_resources used);

const reflect_type *reflect_scalar(reflection *result, spvc_type type);
const reflect_type *reflect_block(reflection *result, spvc_type_id id, bool follow_pointers);

// A specialization constant counts with its default. Returns 0 for an unsized array, or a
// length computed from such constants.
uint32_t reflect_get_length(const reflection *result, spvc_type array, unsigned dimension);

// Zeroed memory, and text, that last until reflect_free().
void *reflect_allocate(reflection *result, size_t size);
[[gnu::format(printf, 2, 3)]] char *reflect_format_text(reflection *result, const char *format,
                                                        ...);

// `source_name` as an identifier, or where names were stripped, `stem` and `number`: "member2".
const char *reflect_make_name(reflection *result, const char *source_name, const char *stem,
                              uint32_t number);

#endif
