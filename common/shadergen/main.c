// The build tool behind vkladder_add_shader(): turns SPIR-V files into one C header.
#include "header.h"

#include <stdlib.h>

static bool write_header(const char *path, const shader_family *family) {
    FILE *out = fopen(path, "w");
    if (!out) {
        perror(path);
        return false;
    }
    fputs("// Generated from SPIR-V. To change it, change the shader.\n"
          "#pragma once\n\n#include \"gpu.h\"\n\n#include <assert.h>\n#include <string.h>\n\n",
          out);
    const bool is_consistent = write_interface(out, family);
    write_shaders(out, family);
    const bool written = !ferror(out);
    if (fclose(out) != 0 || !written) {
        perror(path);
    } else if (is_consistent) {
        return true;
    }
    remove(path);
    return false;
}

int main(int argc, char **argv) {
    if (argc < 5 || argc % 2 == 0) {
        fputs("usage: shadergen HEADER FAMILY NAME FILE.spv [NAME FILE.spv]...\n", stderr);
        return 2;
    }
    shader_family family = {.name = argv[2]};
    family.shaders = calloc((size_t)argc / 2, sizeof *family.shaders);
    bool ok = family.shaders != nullptr;
    for (int i = 3; ok && i < argc; i += 2) {
        reflection *shader = &family.shaders[family.count++];
        ok = reflect_file(argv[i + 1], shader);
        if (!ok) {
            fprintf(stderr, "%s: error: %s\n", argv[i], shader->error);
        }
        shader->shader.name = argv[i];
        shader->shader.family = family.name;
    }
    ok = ok && write_header(argv[1], &family);
    for (uint32_t i = 0; i < family.count; i++) {
        reflect_free(&family.shaders[i]);
    }
    free(family.shaders);
    return ok ? 0 : 1;
}
