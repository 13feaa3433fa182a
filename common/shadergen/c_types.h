// C types with the same layout as a shader's blocks, padding included.
#ifndef C_TYPES_H
#define C_TYPES_H

#include "reflect.h"

typedef struct c_name {
    char text[256];
} c_name;

// The typedefs written so far, so that each is written once.
typedef struct c_types {
    FILE *out;
    const char *prefix;
    struct {
        c_name name;
        const reflect_type *type;
        uint32_t size;
    } written[256];
    uint32_t count;
    c_name conflicting_name; // a name that two different layouts both map to
} c_types;

// A GLSL name as a C member: itself, or with an underscore if C reserves it.
c_name c_get_member_name(const char *glsl);

// PREFIX_name_suffix, with the name in lower case.
c_name c_get_global_name(const char *prefix, const char *glsl, const char *suffix);

bool c_has_same_layout(const reflect_type *a, const reflect_type *b);

// For each buffer, writes PREFIX_name_block for its fixed members and PREFIX_name_element for the
// elements of its unsized array. The push constants become PREFIX_push.
void c_write_blocks(c_types *types, const reflection *shader);

// Writes "float name[3]" and the like. Any struct in it must have been written.
void c_write_declaration(const c_types *types, const reflect_type *type, const char *name);

#endif
