// The generated header of a family of shaders: their code, and the typed C that drives them.
#ifndef HEADER_H
#define HEADER_H

#include "c_types.h"

typedef struct shader_family {
    const char *name;
    reflection *shaders; // consecutive shaders that share a name are the builds of one source file
    uint32_t count;
} shader_family;

// Prints an error, and returns false, if the shaders cannot share one argument type.
bool write_interface(FILE *out, const shader_family *family);

void write_shaders(FILE *out, const shader_family *family);

#endif
