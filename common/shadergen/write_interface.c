// The typed half of a generated header: block layouts, the argument struct, the dispatch functions
// and a function for each specialization constant. They cover what any shader of the family has.
#include "header.h"

#include <string.h>

enum { MAX_ITEMS = 256 };

typedef struct interface {
    const char *name;
    gpu_resource resources[MAX_ITEMS];
    reflect_constant constants[MAX_ITEMS];
    uint32_t resource_count, constant_count;
    const reflect_type *push;
    bool follows_pointers;
} interface;

static bool report_conflict(const reflection *shader, const char *what) {
    fprintf(stderr, "%s: error: %s must be declared identically in all shaders of the family %s\n",
            shader->shader.name, what, shader->shader.family);
    return false;
}

static bool merge_resource(interface *merged, const gpu_resource *resource) {
    for (uint32_t i = 0; i < merged->resource_count; i++) {
        if (strcmp(merged->resources[i].name, resource->name) == 0) {
            return merged->resources[i].kind == resource->kind;
        }
    }
    merged->resources[merged->resource_count++] = *resource;
    return merged->resource_count < MAX_ITEMS;
}

// Names that differ only in case, such as WORKGROUP_SIZE and workgroup_size, are one name in C.
static bool merge_constant(interface *merged, const reflect_constant *constant) {
    for (uint32_t i = 0; i < merged->constant_count; i++) {
        const reflect_constant *known = &merged->constants[i];
        if (strcmp(c_get_global_name("", known->name, "").text,
                   c_get_global_name("", constant->name, "").text) == 0) {
            return known->id == constant->id && c_has_same_layout(known->scalar, constant->scalar);
        }
    }
    merged->constants[merged->constant_count++] = *constant;
    return merged->constant_count < MAX_ITEMS;
}

static bool merge_shader(interface *merged, const reflection *shader) {
    for (uint32_t i = 0; i < shader->shader.resource_count; i++) {
        if (!merge_resource(merged, &shader->resources[i])) {
            return report_conflict(shader, shader->resources[i].name);
        }
    }
    for (uint32_t i = 0; i < shader->constant_count; i++) {
        if (shader->constants[i].scalar->size != sizeof(uint32_t)) { // as gpu_constant holds
            fprintf(stderr, "%s: error: %s must be a bool, int, uint or float\n",
                    shader->shader.name, shader->constants[i].name);
            return false;
        }
        if (!merge_constant(merged, &shader->constants[i])) {
            return report_conflict(shader, shader->constants[i].name);
        }
    }
    if (shader->push && merged->push && !c_has_same_layout(shader->push, merged->push)) {
        return report_conflict(shader, "the push constants");
    }
    merged->push = shader->push ? shader->push : merged->push;
    merged->follows_pointers = merged->follows_pointers || shader->follows_pointers;
    return true;
}

// How each kind of resource appears in the argument struct, and where a gpu_argument takes it.
static const struct {
    const char *type, *field;
} arguments[] = {
    [GPU_STORAGE_BUFFER] = {"gpu_buffer *", "buffer"},
    [GPU_UNIFORM_BUFFER] = {"gpu_buffer *", "buffer"},
    [GPU_STORAGE_IMAGE] = {"gpu_image *", "image"},
    [GPU_TEXTURE] = {"gpu_texture ", nullptr},
    [GPU_SAMPLED_IMAGE] = {"gpu_image *", "image"},
    [GPU_SAMPLER] = {"gpu_sampler *", "sampler"},
    [GPU_ADDRESS] = {"gpu_buffer *", "buffer"},
};

static void write_argument_struct(const c_types *types, const interface *merged) {
    FILE *out = types->out;
    fprintf(out, "typedef struct %s_args {\n", merged->name);
    for (uint32_t i = 0; i < merged->resource_count; i++) {
        fprintf(out, "    %s%s;\n", arguments[merged->resources[i].kind].type,
                c_get_member_name(merged->resources[i].name).text);
    }
    for (uint32_t i = 0; merged->push && i < merged->push->member_count; i++) {
        const reflect_member *member = &merged->push->members[i];
        if (member->type->kind != REFLECT_POINTER) {
            fputs("    ", out);
            c_write_declaration(types, member->type, c_get_member_name(member->name).text);
            fputs(";\n", out);
        }
    }
    if (merged->follows_pointers) {
        fputs("    gpu_buffer *reachable[GPU_MAX_REACHABLE]; // through stored pointers\n", out);
    } else if (merged->resource_count == 0 && !merged->push) {
        fputs("    char unused;\n", out);
    }
    fprintf(out, "} %s_args;\n\n", merged->name);
}

static void write_argument_list(FILE *out, const interface *merged) {
    fputs("    const gpu_argument arguments[] = {\n", out);
    for (uint32_t i = 0; i < merged->resource_count; i++) {
        const gpu_resource *resource = &merged->resources[i];
        const c_name name = c_get_member_name(resource->name);
        fprintf(out, "        {.name = \"%s\", ", resource->name);
        if (resource->kind == GPU_TEXTURE) {
            fprintf(out, ".image = args->%s.image, .sampler = args->%s.sampler},\n", name.text,
                    name.text);
        } else {
            fprintf(out, ".%s = args->%s},\n", arguments[resource->kind].field, name.text);
        }
    }
    fprintf(out, "    };\n    desc.arguments = arguments;\n    desc.argument_count = %u;\n",
            merged->resource_count);
}

static void write_push_list(FILE *out, const interface *merged) {
    fprintf(out, "    %s_push push = {0};\n", merged->name);
    for (uint32_t i = 0; i < merged->push->member_count; i++) {
        const c_name name = c_get_member_name(merged->push->members[i].name);
        if (merged->push->members[i].type->kind != REFLECT_POINTER) {
            fprintf(out, "    memcpy(&push.%s, &args->%s, sizeof push.%s);\n", name.text, name.text,
                    name.text);
        }
    }
    fputs("    desc.push = (const uint8_t *)&push;\n", out);
}

static void write_dispatch_functions(FILE *out, const interface *merged) {
    const char *name = merged->name;
    fprintf(out,
            "static inline void %s_dispatch_desc(gpu_pipeline *pipeline, gpu_dispatch_desc desc,\n"
            "        const %s_args *args) {\n",
            name, name);
    fprintf(out, "    static const %s_args defaults = {0};\n    args = args ? args : &defaults;\n",
            name);
    if (merged->resource_count > 0) {
        write_argument_list(out, merged);
    }
    if (merged->push) {
        write_push_list(out, merged);
    }
    if (merged->follows_pointers) {
        fputs("    desc.reachable = args->reachable;\n", out);
    }
    fprintf(out, "    desc.family = \"%s\";\n    gpu_dispatch(pipeline, &desc);\n}\n\n", name);
    fprintf(out,
            "static inline void %s_dispatch(gpu_pipeline *pipeline, gpu_extent invocations,\n"
            "        const %s_args *args) {\n"
            "    const gpu_dispatch_desc desc = {.invocations = invocations};\n"
            "    %s_dispatch_desc(pipeline, desc, args);\n}\n\n",
            name, name, name);
    fprintf(out,
            "static inline void %s_dispatch_indirect(gpu_pipeline *pipeline, gpu_buffer *groups,\n"
            "        uint64_t offset, const %s_args *args) {\n"
            "    const gpu_dispatch_desc desc = {\n"
            "        .indirect = groups, .indirect_offset = offset, .must_be_indirect = true};\n"
            "    %s_dispatch_desc(pipeline, desc, args);\n}\n\n",
            name, name, name);
}

static void write_constant(FILE *out, const char *family, const reflect_constant *constant) {
    c_name prefix = c_get_global_name(family, "with", "");
    fprintf(out, "static inline gpu_constant %s(%s value) {\n",
            c_get_global_name(prefix.text, constant->name, "").text, constant->scalar->name);
    fprintf(out, "    gpu_constant constant = {true, %u, 0};\n", constant->id);
    fputs(constant->scalar->number == REFLECT_FLOAT
              ? "    memcpy(&constant.bits, &value, sizeof value);\n"
              : "    constant.bits = (uint32_t)value;\n",
          out);
    fputs("    return constant;\n}\n\n", out);
}

bool write_interface(FILE *out, const shader_family *family) {
    interface merged = {.name = family->name};
    c_types types = {.out = out, .prefix = family->name};
    for (uint32_t i = 0; i < family->count; i++) {
        if (!merge_shader(&merged, &family->shaders[i])) {
            return false;
        }
        c_write_blocks(&types, &family->shaders[i]);
        if (types.conflicting_name.text[0]) {
            return report_conflict(&family->shaders[i], types.conflicting_name.text);
        }
    }
    write_argument_struct(&types, &merged);
    write_dispatch_functions(out, &merged);
    for (uint32_t i = 0; i < merged.constant_count; i++) {
        write_constant(out, merged.name, &merged.constants[i]);
    }
    return true;
}
