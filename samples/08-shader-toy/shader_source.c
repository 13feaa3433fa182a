#define _POSIX_C_SOURCE 200809L // nanosleep()
#include "shader_source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

constexpr uint32_t MAX_FILES = 64;
constexpr uint32_t MAX_LINES = 100000;
constexpr size_t MAX_LINE_LENGTH = 1024;
constexpr long DEBOUNCE_NANOSECONDS = 20000000;

static const char *get_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *shader_source_get_name(const shader_source *source) {
    return get_base_name(source->path.text);
}

bool shader_source_select(shader_source *source, const char *name, error_message *error) {
    const gpu_shader *built_in = nullptr;
    source_path *path = &source->path;
    snprintf(path->text, sizeof path->text, "%s", name);
    for (const toy_scene *scene = toy_scenes; scene < toy_scenes + TOY_SCENE_COUNT; scene++) {
        if (strcmp(name, scene->name) == 0) {
            snprintf(path->text, sizeof path->text, "%.4000s/%s.comp",
                     compile_locate_directory(SHADER_DIRECTORY).text, scene->name);
            built_in = scene->shader;
        }
    }
    FILE *file = fopen(path->text, "r");
    source->built_in = file ? nullptr : built_in;
    if (file) {
        fclose(file);
    }
    return file || built_in ||
           error_message_set(error, "%.300s: %s. Give a .comp file, or sunset, flame or slime",
                             name, strerror(errno));
}

// ---- Change detection ----

// A hash of the text, reopened by path each time. Timestamps are too coarse on some file systems,
// and a watch on an open file misses editors that save by renaming a new one over it.
typedef struct content_hash {
    uint64_t hash;
    uint32_t file_count, line_count; // limited, because includes may be cyclic
} content_hash;

static bool hash_file(content_hash *state, const char *path);

// Uses the compiler's search order: the including file's directory, then the shader library.
static void hash_include(content_hash *state, const char *including_path, const char *name) {
    const int directory_length =
        name[0] == '/' ? 0 : (int)(get_base_name(including_path) - including_path);
    source_path path;
    snprintf(path.text, sizeof path.text, "%.*s%s", directory_length, including_path, name);
    if (!hash_file(state, path.text)) {
        snprintf(path.text, sizeof path.text, "%.3000s/%s", compile_get_library_directory().text,
                 name);
        hash_file(state, path.text);
    }
}

static bool hash_file(content_hash *state, const char *path) {
    FILE *file = state->file_count < MAX_FILES ? fopen(path, "r") : nullptr;
    if (!file) {
        return false;
    }
    state->file_count++;
    for (char line[MAX_LINE_LENGTH];
         state->line_count++ < MAX_LINES && fgets(line, sizeof line, file);) {
        for (const char *character = line; *character; character++) {
            state->hash = (state->hash ^ (unsigned char)*character) * 0x100000001B3u; // FNV-1a
        }
        char name[MAX_LINE_LENGTH];
        if (sscanf(line, " # include \"%[^\"]", name) == 1) {
            hash_include(state, path, name);
        }
    }
    fclose(file);
    return true;
}

static uint64_t hash_source(const shader_source *source) {
    content_hash state = {.hash = 0xCBF29CE484222325u};
    hash_file(&state, source->path.text);
    return state.hash + state.file_count;
}

bool shader_source_has_changed(const shader_source *source) {
    const uint64_t hash = hash_source(source);
    if (hash == source->loaded_hash) {
        return false;
    }
    // An editor may still be writing the file. If so, a later call reports the change.
    nanosleep(&(struct timespec){.tv_nsec = DEBOUNCE_NANOSECONDS}, nullptr);
    return hash_source(source) == hash;
}

// ---- Errors ----

static void print_source_line(const char *path, long number) {
    FILE *file = fopen(path, "r");
    if (!file) {
        return;
    }
    long line_number = 1;
    for (char line[MAX_LINE_LENGTH]; line_number <= number && fgets(line, sizeof line, file);) {
        if (line_number == number) {
            fprintf(stderr, "%5ld | %.*s\n", number, (int)strcspn(line, "\r\n"), line);
        }
        line_number += strchr(line, '\n') != nullptr;
    }
    fclose(file);
}

// Prints "ERROR: file:line: text" and that source line, and stores the first error.
static void print_message(shader_source *source, char *message) {
    fprintf(stderr, "%s\n", message);
    char *path = strchr(message, ' ') + 1;
    char *colon = strchr(path, ':');
    if (!source->error[0] && strstr(message, "ERROR") == message) {
        const char *name = colon ? colon : path;
        while (name > path && name[-1] != '/') {
            name--;
        }
        snprintf(source->error, sizeof source->error, "%s", name);
    }
    if (colon) {
        *colon = '\0';
        print_source_line(path, strtol(colon + 1, nullptr, 10));
    }
}

// ---- Loading ----

// On failure, `messages` has the reason.
static bool validate_shader(const toy_state *toy, const gpu_shader *shader, shader_trial *trial,
                            compile_messages *messages) {
    const char *error = nullptr;
    if (!toy_supports_shader(shader)) {
        error = "the toy provides only the resources and push constants of toy.glsl. Include that "
                "file, and declare no others";
    } else if (trial) {
        error = shader_trial_run(trial, toy, shader);
    }
    if (error) {
        // The message ends at its first newline: print_message() takes lines of the compiler's
        // form.
        snprintf(messages->text, sizeof messages->text, "ERROR: %.1000s: %.*s\n", shader->name,
                 (int)strcspn(error, "\n"), error);
    }
    return !error;
}

static void free_reflection(reflection *code) {
    if (code) {
        reflect_free(code);
        free(code);
    }
}

// A pipeline refers to its shader, so the old reflection is freed after the old pipeline.
static void replace_shader(shader_source *source, toy_state *toy, reflection *code) {
    toy_set_shader(toy, code ? &code->shader : source->built_in);
    free_reflection(source->active_reflection);
    source->active_reflection = code;
}

bool shader_source_load(shader_source *source, toy_state *toy, shader_trial *trial) {
    source->loaded_hash = hash_source(source); // first, or a save during the compilation is missed
    source->error[0] = '\0';
    if (source->built_in) {
        replace_shader(source, toy, nullptr);
        return true;
    }
    reflection *code = malloc(sizeof *code);
    if (!code) {
        return gpu_fail(toy->gpu, GPU_FAILED, "out of memory.");
    }
    compile_messages messages;
    bool ok = reflect_source(source->path.text, code, &messages);
    code->shader.name = shader_source_get_name(source);
    code->shader.family = toy_test_card.shader->family;
    ok = ok && validate_shader(toy, &code->shader, trial, &messages);
    for (char *line = strtok(messages.text, "\n"); line; line = strtok(nullptr, "\n")) {
        print_message(source, line);
    }
    if (ok) {
        replace_shader(source, toy, code);
    } else {
        free_reflection(code);
    }
    return ok;
}

void shader_source_close(shader_source *source) {
    free_reflection(source->active_reflection);
}
