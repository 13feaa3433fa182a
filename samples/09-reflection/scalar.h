// One number of any type that a shader can hold, to and from text.
#ifndef SCALAR_H
#define SCALAR_H

#include "number_text.h"
#include "reflect.h"

typedef struct scalar_text {
    char text[32];
} scalar_text;

scalar_text scalar_to_text(const reflect_type *type, const uint8_t *bytes);

// Parses the first `length` characters of `text`. Fails unless they are a number that fits.
bool scalar_from_text(const reflect_type *type, const char *text, size_t length, uint8_t *bytes);

// The type of a 32-bit scalar in a number file.
number_type scalar_get_number_type(const reflect_type *type);

#endif
