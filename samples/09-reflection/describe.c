#include "describe.h"

#include "c_types.h"
#include "scalar.h"

#include <inttypes.h>
#include <string.h>

static const char *const accesses[] = {
    [GPU_READ] = "read", [GPU_WRITE] = "write", [GPU_READ_WRITE] = "read and write"};

// To reflection a vector or a matrix is an array too, but one with a name in GLSL.
static bool is_array(const reflect_type *type) {
    return type->kind == REFLECT_ARRAY && !type->glsl;
}

static void describe_members(const reflect_type *block, int depth);

// Offsets within a struct count from its start, and are marked with a plus.
static void describe_member(const reflect_member *member, int depth) {
    constexpr int NOTES_COLUMN = 36;
    const reflect_type *base = member->type;
    while (is_array(base)) {
        base = base->element;
    }
    printf(depth ? "  %+7.0f" : "  %7.0f", (double)member->offset);
    if (reflect_is_unsized(member->type)) {
        printf("%7s  ", "");
    } else {
        printf("%7u  ", member->type->size);
    }
    int width = printf("%*s%s %s", 2 * depth, "", base->glsl, member->name);
    for (const reflect_type *type = member->type; is_array(type); type = type->element) {
        width += printf("[%.0u]", type->length);
    }

    int gap = width < NOTES_COLUMN ? NOTES_COLUMN - width : 1;
    for (const reflect_type *type = member->type; is_array(type); type = type->element, gap = 2) {
        printf("%*sstride %u", gap, "", type->stride);
    }
    if (base->kind == REFLECT_ARRAY && base->element->kind == REFLECT_ARRAY) {
        printf("%*s%s stride %u", gap, "", base->row_major ? "row" : "column", base->stride);
    }
    putchar('\n');
    describe_members(base, depth + 1);
}

static void describe_members(const reflect_type *block, int depth) {
    for (uint32_t i = 0; i < block->member_count; i++) {
        describe_member(&block->members[i], depth);
    }
}

static void describe_block(const reflect_type *block) {
    puts("   offset   size  member");
    describe_members(block, 0);
}

static void describe_binding(const reflect_binding *binding) {
    const gpu_resource *resource = &binding->resource;
    printf("\nset %u, binding %u: %s", binding->set, resource->slot, resource->name);
    if (binding->is_array) {
        printf("[%.0u]", binding->count);
    }
    printf(", %s, %s%s\n", binding->what, accesses[resource->access],
           binding->used ? "" : ", unused");
    if (binding->block) {
        describe_block(binding->block);
    }
}

static bool is_ordered_before(const reflect_binding *left, const reflect_binding *right) {
    return left->set != right->set ? left->set < right->set
                                   : left->resource.slot < right->resource.slot;
}

static void describe_bindings(const reflection *shader) {
    const reflect_binding *sorted[REFLECT_MAX_BINDINGS];
    for (uint32_t i = 0; i < shader->binding_count; i++) {
        uint32_t index = i;
        for (; index > 0 && is_ordered_before(&shader->bindings[i], sorted[index - 1]); index--) {
            sorted[index] = sorted[index - 1];
        }
        sorted[index] = &shader->bindings[i];
    }
    for (uint32_t i = 0; i < shader->binding_count; i++) {
        describe_binding(sorted[i]);
    }
}

static void describe_push_constants(const reflection *shader) {
    const char *name = shader->push_name;
    printf("\npush constants: %s%s%u bytes\n", name ? name : "", name ? ", " : "",
           shader->shader.push_size);
    describe_block(shader->push);
    for (uint32_t i = 0; i < shader->push->member_count; i++) {
        const reflect_member *member = &shader->push->members[i];
        if (member->type->kind == REFLECT_POINTER && member->type->element) {
            printf("\nat the address %s: buffer, %s\n", member->name,
                   accesses[member->type->access]);
            describe_block(member->type->element);
        }
    }
}

static void describe_constants(const reflection *shader) {
    if (shader->constant_count > 0 || shader->shader.fixed_subgroups) {
        puts("\nspecialization constants\n       id  constant");
    }
    for (uint32_t i = 0; i < shader->constant_count; i++) {
        const reflect_constant *constant = &shader->constants[i];
        printf("  %7u  %s %s = %s\n", constant->id, constant->scalar->glsl, constant->name,
               scalar_to_text(constant->scalar, (const uint8_t *)&constant->bits).text);
    }
    if (shader->shader.fixed_subgroups) {
        printf("  %7d  the helper sets this one to the subgroup size\n", GPU_SUBGROUP_SIZE_ID);
    }
}

void describe_interface(const reflection *shader) {
    const uint32_t version = shader->shader.code[1];
    const uint32_t *size = shader->shader.workgroup_size;
    printf("%s: SPIR-V %u.%u, entry point %s", shader->shader.name, version >> 16,
           version >> 8 & 0xFF, shader->entry_point);
    if (shader->entry_point_count > 1) {
        printf(" (one of %u)", shader->entry_point_count);
    }
    printf("\nworkgroup: %u x %u x %u\n", size[0], size[1], size[2]);
    const uint64_t shared_size = gpu_get_shared_memory_size(&(gpu_pipeline_desc){&shader->shader});
    if (shared_size > 0) {
        printf("shared memory: %" PRIu64 " bytes\n", shared_size);
    }
    for (size_t i = 0; i < shader->extension_count; i++) {
        printf("extension: %s\n", shader->extensions[i]);
    }
    describe_bindings(shader);
    if (shader->push) {
        describe_push_constants(shader);
    }
    describe_constants(shader);
}

// Each SPIR-V instruction starts with its length in words and its opcode.
static bool declares_float16(const gpu_shader *shader) {
    constexpr size_t HEADER_WORDS = 5;
    const uint32_t *code = shader->code;
    for (size_t i = HEADER_WORDS; i < shader->code_size / sizeof *code; i += code[i] >> 16) {
        if ((code[i] & SpvOpCodeMask) == SpvOpTypeFloat && code[i + 2] == 16) {
            return true;
        }
    }
    return false;
}

bool describe_in_c(const reflection *shader) {
    const char *slash = strrchr(shader->shader.name, '/');
    const char *file = slash ? slash + 1 : shader->shader.name;
    char prefix[64];
    snprintf(prefix, sizeof prefix, "%.*s", (int)strcspn(file, "."), file);
    reflect_make_identifier(prefix);

    puts("#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>");
    puts(shader->follows_pointers ? "#include <vulkan/vulkan_core.h>\n" : "");
    if (declares_float16(&shader->shader)) {
        puts("__extension__ typedef _Float16 gpu_float16;\n");
    }
    c_types types = {.out = stdout, .prefix = prefix};
    c_write_blocks(&types, shader);
    return !types.conflicting_name.text[0];
}
