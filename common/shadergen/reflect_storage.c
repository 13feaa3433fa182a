// The memory, names and error text that a reflection owns.
#include "reflect_internal.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct reflect_allocation {
    reflect_allocation *previous;
    max_align_t contents[];
};

void *reflect_allocate(reflection *result, size_t size) {
    reflect_allocation *allocation = calloc(1, sizeof *allocation + size);
    if (!allocation) {
        perror("reflection");
        exit(1);
    }
    allocation->previous = result->last_allocation;
    result->last_allocation = allocation;
    return allocation->contents;
}

void reflect_free(reflection *result) {
    for (reflect_allocation *allocation = result->last_allocation, *previous; allocation;
         allocation = previous) {
        previous = allocation->previous;
        free(allocation);
    }
    spvc_context_destroy(result->context);
}

char *reflect_format_text(reflection *result, const char *format, ...) {
    char text[REFLECT_MAX_NAME_LENGTH + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const size_t size = strlen(text) + 1;
    return memcpy(reflect_allocate(result, size), text, size);
}

void reflect_make_identifier(char *name) {
    for (char *c = name; *c; c++) {
        if (!(c == name ? isalpha((unsigned char)*c) : isalnum((unsigned char)*c))) {
            *c = '_';
        }
    }
}

// SPIR-V allows any text as a name, and compilers of other languages use that: "type.$Globals".
const char *reflect_make_name(reflection *result, const char *source_name, const char *stem,
                              uint32_t number) {
    char *name = *source_name ? reflect_format_text(result, "%s", source_name)
                              : reflect_format_text(result, "%s%u", stem, number);
    reflect_make_identifier(name);
    return name;
}

bool reflect_fail(reflection *result, const char *format, ...) {
    if (!result->error[0]) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(result->error, sizeof result->error, format, arguments);
        va_end(arguments);
    }
    return false;
}
