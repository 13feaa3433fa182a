// Hot reload: a shader's source file, and the last version of it that compiled.
#ifndef SHADER_SOURCE_H
#define SHADER_SOURCE_H

#include "compile.h"
#include "error_message.h"
#include "toy.h"
#include "trial.h"

typedef struct source_path {
    char text[4096];
} source_path;

// Zero-initialize it.
typedef struct shader_source {
    source_path path;
    const gpu_shader *built_in; // the fallback, set only if the file does not exist
    uint64_t loaded_hash;       // of the file and its includes, at the last load
    reflection *active_reflection;
    char error[200]; // the last load's first error; empty if it succeeded
} shader_source;

// `name` is that of one of toy_scenes, or a path. The toy does not change until
// shader_source_load().
bool shader_source_select(shader_source *source, const char *name, error_message *error);

// Returns the file's name without its directory.
const char *shader_source_get_name(const shader_source *source);

// Compiles the file and makes it the toy's shader. On failure, prints the errors and leaves the toy
// unchanged.
// - trial: if set, the shader must first run for one frame there.
bool shader_source_load(shader_source *source, toy_state *toy, shader_trial *trial);

// Whether the file, or any that it includes, has changed since the last load.
bool shader_source_has_changed(const shader_source *source);

// Frees the compiled shader. Call toy_free() first.
void shader_source_close(shader_source *source);

#endif
