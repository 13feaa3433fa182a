#include "c_types.h"

#include <ctype.h>
#include <string.h>

c_name c_get_member_name(const char *glsl) {
    static const char *const reserved[] = {
        "auto",      "char",    "register",  "signed",   "new",    "delete",
        "this",      "private", "try",       "and",      "or",     "xor",
        "reachable", "not",     "operator",  "errno",    "catch",  "throw",
        "friend",    "virtual", "protected", "explicit", "export", "mutable",
        "typename",  "concept", "requires",  "compl",    "bitand", "bitor"};
    bool clashes = false;
    for (size_t i = 0; i < sizeof reserved / sizeof *reserved; i++) {
        clashes = clashes || strcmp(glsl, reserved[i]) == 0;
    }
    c_name name;
    snprintf(name.text, sizeof name.text, "%s%s", glsl, clashes ? "_" : "");
    return name;
}

c_name c_get_global_name(const char *prefix, const char *glsl, const char *suffix) {
    c_name name;
    snprintf(name.text, sizeof name.text, "%s_%s%s", prefix, glsl, suffix);
    for (size_t i = strlen(prefix); i < sizeof name.text && name.text[i]; i++) {
        name.text[i] = (char)tolower((unsigned char)name.text[i]);
    }
    return name;
}

bool c_has_same_layout(const reflect_type *a, const reflect_type *b) {
    bool same = a->kind == b->kind && a->size == b->size && a->stride == b->stride &&
                a->member_count == b->member_count;
    if (same && a->kind == REFLECT_ARRAY) {
        return c_has_same_layout(a->element, b->element);
    }
    for (uint32_t i = 0; same && i < a->member_count; i++) {
        same = a->members[i].offset == b->members[i].offset &&
               strcmp(a->members[i].name, b->members[i].name) == 0 &&
               c_has_same_layout(a->members[i].type, b->members[i].type);
    }
    return same && (a->kind != REFLECT_SCALAR || strcmp(a->name, b->name) == 0);
}

// The index of the typedef with this name, or the count if there is none.
static uint32_t find_typedef(const c_types *types, c_name name) {
    uint32_t i = 0;
    while (i < types->count && strcmp(types->written[i].name.text, name.text) != 0) {
        i++;
    }
    return i;
}

static bool has_layout(const c_types *types, uint32_t i, const reflect_type *type, uint32_t size) {
    return types->written[i].size == size && c_has_same_layout(types->written[i].type, type);
}

// Returns whether the typedef is new, and so must be written now.
static bool register_typedef(c_types *types, c_name name, const reflect_type *type, uint32_t size) {
    const uint32_t i = find_typedef(types, name);
    if (i == sizeof types->written / sizeof *types->written ||
        (i < types->count && !has_layout(types, i, type, size))) {
        types->conflicting_name = name;
    } else if (i == types->count) {
        types->written[i].name = name;
        types->written[i].type = type;
        types->written[i].size = size;
        types->count++;
        return true;
    }
    return false;
}

// One GLSL struct can have several layouts (std140 and std430, alone and in an array). The first
// keeps the plain name, and the others are numbered.
static c_name get_struct_name(const c_types *types, const reflect_type *type, uint32_t size) {
    c_name name = c_get_global_name(types->prefix, type->name, "");
    for (uint32_t number = 2;; number++) {
        const uint32_t i = find_typedef(types, name);
        if (i == types->count || has_layout(types, i, type, size)) {
            return name;
        }
        char suffix[16];
        snprintf(suffix, sizeof suffix, "_%u", number);
        name = c_get_global_name(types->prefix, type->name, suffix);
    }
}

static void write_struct(c_types *types, c_name name, const reflect_type *type, uint32_t size);

// `size` is the bytes that the type must occupy: an array's stride may exceed its element's size.
static void write_structs_within(c_types *types, const reflect_type *type, uint32_t size) {
    if (type->kind == REFLECT_ARRAY) {
        write_structs_within(types, type->element, type->stride);
    } else if (type->kind == REFLECT_STRUCT) {
        write_struct(types, get_struct_name(types, type, size), type, size);
    }
}

// Padding becomes extra components: each vec3 of an array is a float[4].
static void write_declarator(const c_types *types, const reflect_type *type, uint32_t size,
                             const char *name) {
    const reflect_type *base = type;
    uint32_t base_size = size;
    for (; base->kind == REFLECT_ARRAY; base = base->element) {
        base_size = base->stride;
    }
    const bool is_struct = base->kind == REFLECT_STRUCT;
    fprintf(types->out, "%s %s",
            is_struct ? get_struct_name(types, base, base_size).text : base->name, name);
    for (; type->kind == REFLECT_ARRAY; size = type->stride, type = type->element) {
        fprintf(types->out, "[%u]", size / type->stride);
    }
    if (!is_struct && size > type->size) {
        fprintf(types->out, "[%u]", size / type->size);
    }
}

void c_write_declaration(const c_types *types, const reflect_type *type, const char *name) {
    write_declarator(types, type, type->size, name);
}

// The size of the widest number inside. C pads a struct at its end to a multiple of that.
static uint32_t get_alignment(const reflect_type *type) {
    if (type->kind == REFLECT_ARRAY) {
        return get_alignment(type->element);
    }
    uint32_t max_alignment = type->kind == REFLECT_STRUCT ? 1 : type->size;
    for (uint32_t i = 0; i < type->member_count; i++) {
        const uint32_t member = get_alignment(type->members[i].type);
        max_alignment = member > max_alignment ? member : max_alignment;
    }
    return max_alignment;
}

static void write_padding(const c_types *types, uint32_t from, uint32_t to) {
    if (to > from) {
        fprintf(types->out, "    uint8_t padding_at_%u[%u];\n", from, to - from);
    }
}

// Writes a struct, after those that it contains, padded to `size` bytes.
static void write_struct(c_types *types, c_name name, const reflect_type *type, uint32_t size) {
    if (!register_typedef(types, name, type, size)) {
        return;
    }
    const reflect_member *end = type->members + type->member_count;
    end -= type->member_count > 0 && reflect_is_unsized(end[-1].type);
    for (const reflect_member *member = type->members; member < end; member++) {
        write_structs_within(types, member->type, member->type->size);
    }
    fprintf(types->out, "typedef struct %s {\n", name.text);
    uint32_t end_offset = 0;
    for (const reflect_member *member = type->members; member < end; member++) {
        write_padding(types, end_offset, member->offset);
        fputs("    ", types->out);
        c_write_declaration(types, member->type, c_get_member_name(member->name).text);
        fputs(";\n", types->out);
        const uint32_t unit = get_alignment(member->type);
        end_offset = member->offset + gpu_divide_up(member->type->size, unit) * unit;
    }
    write_padding(types, end_offset, size);
    fprintf(types->out, "} %s;\n", name.text);
    for (const reflect_member *member = type->members; member < end; member++) {
        fprintf(types->out, "static_assert(offsetof(%s, %s) == %u, \"as in the shader\");\n",
                name.text, c_get_member_name(member->name).text, member->offset);
    }
    fputs("\n", types->out);
}

static void write_buffer(c_types *types, const char *name, const reflect_type *block) {
    if (block->member_count == 0) {
        return;
    }
    const reflect_type *last = block->members[block->member_count - 1].type;
    if (block->member_count > 1 || !reflect_is_unsized(last)) {
        write_struct(types, c_get_global_name(types->prefix, name, "_block"), block, block->size);
    }
    const c_name element = c_get_global_name(types->prefix, name, "_element");
    if (reflect_is_unsized(last) && register_typedef(types, element, last->element, last->stride)) {
        write_structs_within(types, last->element, last->stride);
        fputs("typedef ", types->out);
        write_declarator(types, last->element, last->stride, element.text);
        fprintf(types->out, ";\nstatic_assert(sizeof(%s) == %u, \"as in the shader\");\n\n",
                element.text, last->stride);
    }
}

void c_write_blocks(c_types *types, const reflection *shader) {
    for (uint32_t i = 0; i < shader->binding_count; i++) {
        if (shader->bindings[i].block) {
            write_buffer(types, shader->bindings[i].resource.name, shader->bindings[i].block);
        }
    }
    for (uint32_t i = 0; shader->push && i < shader->push->member_count; i++) {
        const reflect_member *member = &shader->push->members[i];
        if (member->type->kind == REFLECT_POINTER && member->type->element) {
            write_buffer(types, member->name, member->type->element);
        }
    }
    if (shader->push) {
        write_struct(types, c_get_global_name(types->prefix, "push", ""), shader->push,
                     shader->shader.push_size);
    }
}
