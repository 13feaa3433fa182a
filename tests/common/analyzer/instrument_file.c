// instrument_file sanitize|profile <INPUT.spv >OUTPUT.spv
#include "analyzer.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    static uint32_t code[1 << 20];
    const size_t code_size = fread(code, 1, sizeof code, stdin);
    if (argc != 2 || code_size == 0 || code_size == sizeof code) {
        return 2;
    }
    instrumented_shader *shader = instrument_shader(
        &(instrument_desc){code, code_size, .entry_point = "main",
                           .mode = strcmp(argv[1], "profile") == 0 ? MODE_PROFILE : MODE_SANITIZE,
                           .set = 7, .record_capacity = 1024});
    const bool is_written = shader && fwrite(shader->code, shader->code_size, 1, stdout) == 1;
    free_instrumented_shader(shader);
    return is_written ? 0 : 1;
}
