// A compute shader's interface, read from its SPIR-V by SPIRV-Cross.
#ifndef REFLECT_H
#define REFLECT_H

#include "gpu.h"

#include <spirv_cross_c.h>

enum { REFLECT_MAX_CONSTANTS = 256, REFLECT_MAX_BINDINGS = 256, REFLECT_MAX_NAME_LENGTH = 120 };

typedef struct reflect_type reflect_type;
typedef struct reflect_allocation reflect_allocation;

typedef enum reflect_number {
    REFLECT_UINT,
    REFLECT_INT,
    REFLECT_FLOAT,
    REFLECT_BOOL
} reflect_number;

typedef struct reflect_member {
    const char *name;
    uint32_t offset;
    const reflect_type *type;
} reflect_member;

// A vector is an array of scalars here, and a matrix an array of vectors.
struct reflect_type {
    enum { REFLECT_SCALAR, REFLECT_ARRAY, REFLECT_STRUCT, REFLECT_POINTER } kind;
    const char *name;      // a scalar's in C, or a struct's in GLSL
    const char *glsl;      // "vec3" and the like; NULL for what is an array in GLSL too
    uint32_t size;         // of a struct: up to the end of its last member
    reflect_number number; // of a scalar

    const reflect_type *element; // of an array; or the block that a push constant points to
    uint32_t length, stride;     // the length of an unsized array is 0
    bool row_major;              // a matrix's vectors are its rows
    gpu_access access;           // through a pointer

    reflect_member *members;
    uint32_t member_count;
};

static inline bool reflect_is_unsized(const reflect_type *type) {
    return type->kind == REFLECT_ARRAY && type->length == 0;
}

// One declaration. Several may share a binding, to see one buffer as different types.
typedef struct reflect_binding {
    gpu_resource resource;
    const char *what;          // such as "r32f 3D storage image"
    const reflect_type *block; // of a buffer
    uint32_t set, count;       // an array of descriptors that states no length has a count of 0
    bool is_array, used;
    bool is_unsupported; // resource.kind only approximates it: the helper cannot bind it
} reflect_binding;

typedef struct reflect_constant {
    const char *name;
    const reflect_type *scalar;
    uint32_t id;
    uint64_t bits;    // its default
    bool sizes_block; // it is the length of an array in a block
} reflect_constant;

typedef struct reflection {
    gpu_shader shader; // reflect_for_helper() completes it, except for a name and a family
    gpu_resource resources[GPU_MAX_RESOURCES]; // those that the shader uses, one a binding
    const char *entry_point;
    uint32_t entry_point_count;
    reflect_binding bindings[REFLECT_MAX_BINDINGS];
    uint32_t binding_count;
    const reflect_type *push; // NULL if there are no push constants
    const char *push_name;    // of their instance; NULL if it has none
    reflect_constant constants[REFLECT_MAX_CONSTANTS];
    uint32_t constant_count;
    const char **extensions;
    size_t extension_count;

    bool follows_pointers;
    bool computes_lengths; // of arrays in blocks, from specialization constants
    char error[256];

    spvc_context context;
    spvc_compiler compiler;
    reflect_allocation *last_allocation;
    uint32_t type_count;
} reflection;

// These read the interface of any compute shader. Every name comes out as a C identifier, and
// stripped ones are generated. They assume valid SPIR-V: compile.h can check that first.
// On failure, `error` holds the cause. Call reflect_free() either way.
bool reflect_code(const uint32_t *code, size_t size, reflection *result);
bool reflect_stream(FILE *file, reflection *result);
void reflect_free(reflection *result);

// Lists the resources for gpu_make_pipeline(), or sets `error` if the helper cannot run this
// shader.
bool reflect_for_helper(reflection *result);

// reflect_stream() and then reflect_for_helper(), for a .spv file.
bool reflect_file(const char *path, reflection *result);

// Puts an underscore in place of each character that C does not allow in a name.
void reflect_make_identifier(char *name);

// Sets `error`, unless it is set, and returns false.
[[gnu::format(printf, 2, 3)]] bool reflect_fail(reflection *result, const char *format, ...);

#endif
