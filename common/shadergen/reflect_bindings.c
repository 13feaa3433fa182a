// Every descriptor that a shader declares, whether or not the helper could bind it.
#include "reflect_internal.h"

#include "formats.h"

static gpu_access restrict_access(gpu_access access, SpvDecoration decoration) {
    if (decoration == SpvDecorationNonWritable) {
        return GPU_READ;
    }
    return decoration == SpvDecorationNonReadable && access != GPU_READ ? GPU_WRITE : access;
}

// `readonly` and `writeonly` may stand on the variable, on the block or on all its members.
static gpu_access get_access(const reflection *result, SpvId id, gpu_resource_kind kind) {
    gpu_access access = GPU_READ_WRITE;
    if (kind == GPU_STORAGE_BUFFER) {
        const SpvDecoration *decorations = nullptr;
        size_t count = 0;
        spvc_compiler_get_buffer_block_decorations(result->compiler, id, &decorations, &count);
        for (size_t i = 0; i < count; i++) {
            access = restrict_access(access, decorations[i]);
        }
    } else if (kind != GPU_STORAGE_IMAGE ||
               spvc_compiler_has_decoration(result->compiler, id, SpvDecorationNonWritable)) {
        access = GPU_READ;
    } else if (spvc_compiler_has_decoration(result->compiler, id, SpvDecorationNonReadable)) {
        access = GPU_WRITE;
    }
    return access;
}

static VkFormat get_format(spvc_type image) {
#define FORMAT_CASE(vulkan, spirv, size) \
    case SpvImageFormat##spirv: return VK_FORMAT_##vulkan;
    switch (spvc_type_get_image_storage_format(image)) {
        GPU_FORMATS(FORMAT_CASE)
    default: return VK_FORMAT_UNDEFINED;
    }
}

// GLSL's name for each SpvImageFormat.
static const char *get_format_name(spvc_type image) {
    static const char *const names[] = {"",          "rgba32f",      "rgba16f",
                                        "r32f",      "rgba8",        "rgba8_snorm",
                                        "rg32f",     "rg16f",        "r11f_g11f_b10f",
                                        "r16f",      "rgba16",       "rgb10_a2",
                                        "rg16",      "rg8",          "r16",
                                        "r8",        "rgba16_snorm", "rg16_snorm",
                                        "rg8_snorm", "r16_snorm",    "r8_snorm",
                                        "rgba32i",   "rgba16i",      "rgba8i",
                                        "r32i",      "rg32i",        "rg16i",
                                        "rg8i",      "r16i",         "r8i",
                                        "rgba32ui",  "rgba16ui",     "rgba8ui",
                                        "r32ui",     "rgb10_a2ui",   "rg32ui",
                                        "rg16ui",    "rg8ui",        "r16ui",
                                        "r8ui",      "r64ui",        "r64i"};
    const size_t format = spvc_type_get_image_storage_format(image);
    return format < sizeof names / sizeof *names ? names[format] : "";
}

static void describe_image(reflection *result, spvc_type image, reflect_binding *binding) {
    static const char *const shapes[] = {
        [SpvDim1D] = "1D", [SpvDim2D] = "2D", [SpvDim3D] = "3D", [SpvDimCube] = "cube"};
    const SpvDim shape = spvc_type_get_image_dimension(image);
    const bool storage = binding->resource.kind == GPU_STORAGE_IMAGE;
    const bool layers = spvc_type_get_image_arrayed(image);
    const bool samples = spvc_type_get_image_multisampled(image);
    const char *format = get_format_name(image);
    const char *space = *format ? " " : "";
    if (shape == SpvDimBuffer) {
        binding->what = reflect_format_text(result, "%s%s%s texel buffer", format, space,
                                            storage ? "storage" : "uniform");
    } else {
        binding->what = reflect_format_text(
            result, "%s%s%s%s%s %s", format, space, shape <= SpvDimCube ? shapes[shape] : "unusual",
            samples ? " multisampled" : "", layers ? " layered" : "", binding->what);
    }
    binding->resource.format = storage ? get_format(image) : VK_FORMAT_UNDEFINED;
    binding->is_unsupported = shape != SpvDim2D || layers || samples;
}

// A block without an instance name goes by its only member, or else by its type.
static const char *get_binding_name(reflection *result, const spvc_reflected_resource *declared,
                                    const reflect_binding *binding) {
    const char *name = spvc_compiler_get_name(result->compiler, declared->id);
    if (!*name && binding->block) {
        name = binding->block->member_count == 1
                   ? spvc_compiler_get_member_name(result->compiler, declared->base_type_id, 0)
                   : spvc_compiler_get_name(result->compiler, declared->base_type_id);
    }
    uint32_t aliases = 0;
    for (const reflect_binding *other = result->bindings; other < binding; other++) {
        aliases += other->set == binding->set && other->resource.slot == binding->resource.slot;
    }
    const char *stem =
        binding->set ? reflect_format_text(result, "set%u_binding", binding->set) : "binding";
    return aliases && !*name
               ? reflect_format_text(result, "%s%u_%u", stem, binding->resource.slot, aliases + 1)
               : reflect_make_name(result, name, stem, binding->resource.slot);
}

typedef struct category {
    spvc_resource_type type;
    gpu_resource_kind kind;
    const char *what;
} category;

static void add_binding(reflection *result, const spvc_reflected_resource *declared,
                        const category *resource_category, declarations used) {
    if (result->binding_count == REFLECT_MAX_BINDINGS) {
        reflect_fail(result, "more than %d declared resources", REFLECT_MAX_BINDINGS);
        return;
    }
    spvc_compiler compiler = result->compiler;
    spvc_type type = spvc_compiler_get_type_handle(compiler, declared->type_id);
    reflect_binding *binding = &result->bindings[result->binding_count++];
    *binding = (reflect_binding){
        .resource = {.kind = resource_category->kind,
                     .access = get_access(result, declared->id, resource_category->kind),
                     .slot = spvc_compiler_get_decoration(compiler, declared->id,
                                                          SpvDecorationBinding)},
        .what = resource_category->what,
        .set = spvc_compiler_get_decoration(compiler, declared->id, SpvDecorationDescriptorSet),
        .count = 1,
        .is_unsupported = resource_category->type == SPVC_RESOURCE_TYPE_ACCELERATION_STRUCTURE,
    };
    for (unsigned i = 0; i < spvc_type_get_num_array_dimensions(type); i++) {
        binding->is_array = true;
        binding->count *= reflect_get_length(result, type, i);
    }
    for (size_t i = 0; i < used.count; i++) {
        binding->used = binding->used || used.items[i].id == declared->id;
    }
    if (resource_category->kind == GPU_STORAGE_BUFFER ||
        resource_category->kind == GPU_UNIFORM_BUFFER) {
        binding->block = reflect_block(result, declared->base_type_id, false);
        binding->resource.min_size = binding->block->size;
    } else if (resource_category->kind != GPU_SAMPLER) {
        describe_image(result, type, binding);
    }
    binding->resource.name = get_binding_name(result, declared, binding);
}

void reflect_bindings(reflection *result, spvc_resources all, spvc_resources used) {
    static const category categories[] = {
        {SPVC_RESOURCE_TYPE_STORAGE_BUFFER, GPU_STORAGE_BUFFER, "storage buffer"},
        {SPVC_RESOURCE_TYPE_UNIFORM_BUFFER, GPU_UNIFORM_BUFFER, "uniform buffer"},
        {SPVC_RESOURCE_TYPE_STORAGE_IMAGE, GPU_STORAGE_IMAGE, "storage image"},
        {SPVC_RESOURCE_TYPE_SAMPLED_IMAGE, GPU_TEXTURE, "image with sampler"},
        {SPVC_RESOURCE_TYPE_SEPARATE_IMAGE, GPU_SAMPLED_IMAGE, "sampled image"},
        {SPVC_RESOURCE_TYPE_SEPARATE_SAMPLERS, GPU_SAMPLER, "sampler"},
        // Like a sampler, it is a handle with no more to tell.
        {SPVC_RESOURCE_TYPE_ACCELERATION_STRUCTURE, GPU_SAMPLER, "acceleration structure"},
    };
    for (size_t c = 0; c < sizeof categories / sizeof *categories; c++) {
        const declarations declared = reflect_list_resources(all, categories[c].type);
        for (size_t i = 0; i < declared.count; i++) {
            add_binding(result, &declared.items[i], &categories[c],
                        reflect_list_resources(used, categories[c].type));
        }
    }
}
