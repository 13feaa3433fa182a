// The data half of a generated header: each shader's SPIR-V and its gpu_shader.
#include "header.h"

#include <string.h>

static void write_code(FILE *out, const gpu_shader *shader, uint32_t index) {
    fprintf(out, "static const uint32_t %s_code_%u[] = {", shader->name, index);
    for (size_t i = 0; i < shader->code_size / sizeof *shader->code; i++) {
        fprintf(out, "%s%u,", i % 16 ? "" : "\n    ", shader->code[i]);
    }
    fputs("\n};\n", out);
}

static void write_resources(FILE *out, const gpu_shader *shader, uint32_t index) {
    static const char *const kinds[] = {
        "GPU_STORAGE_BUFFER", "GPU_UNIFORM_BUFFER", "GPU_STORAGE_IMAGE", "GPU_TEXTURE",
        "GPU_SAMPLED_IMAGE",  "GPU_SAMPLER",        "GPU_ADDRESS"};
    static const char *const accesses[] = {"", "GPU_READ", "GPU_WRITE", "GPU_READ_WRITE"};
    fprintf(out, "static const gpu_resource %s_resources_%u[] = {\n", shader->name, index);
    for (uint32_t i = 0; i < shader->resource_count; i++) {
        const gpu_resource *resource = &shader->resources[i];
        fprintf(out, "    {\"%s\", %s, %s, %u, %u, (VkFormat)%d},\n", resource->name,
                kinds[resource->kind], accesses[resource->access], resource->slot,
                resource->min_size, (int)resource->format);
    }
    fputs(shader->resource_count ? "};\n" : "    {0},\n};\n", out);
}

static void write_initializer(FILE *out, const gpu_shader *shader, uint32_t index) {
    const uint32_t *size = shader->workgroup_size;
    const int32_t *ids = shader->workgroup_size_ids;
    fprintf(out, "{\n    .name = \"%s\",\n    .family = \"%s\",\n", shader->name, shader->family);
    fprintf(out, "    .code = %s_code_%u,\n    .code_size = %u,\n", shader->name, index,
            (unsigned)shader->code_size);
    fprintf(out, "    .resources = %s_resources_%u,\n    .resource_count = %u,\n", shader->name,
            index, shader->resource_count);
    fprintf(out, "    .push_size = %u,\n", shader->push_size);
    fprintf(out, "    .workgroup_size = {%u, %u, %u},\n", size[0], size[1], size[2]);
    fprintf(out, "    .workgroup_size_ids = {%d, %d, %d},\n", ids[0], ids[1], ids[2]);
    fprintf(out, "    .folds = %d,\n    .fixed_subgroups = %d,\n}", shader->folds,
            shader->fixed_subgroups);
}

void write_shaders(FILE *out, const shader_family *family) {
    for (uint32_t first = 0, end = 0; first < family->count; first = end) {
        const char *name = family->shaders[first].shader.name;
        for (; end < family->count && strcmp(family->shaders[end].shader.name, name) == 0; end++) {
            write_code(out, &family->shaders[end].shader, end);
            write_resources(out, &family->shaders[end].shader, end);
        }
        const bool builds = end - first > 1;
        fprintf(out, "static const gpu_shader %s%s", name, builds ? "_builds[] = {" : "_shader = ");
        for (uint32_t i = first; i < end; i++) {
            fputs(i > first ? ", " : "", out);
            write_initializer(out, &family->shaders[i].shader, i);
        }
        fputs(builds ? "};\n\n" : ";\n\n", out);
    }
}
