#define _XOPEN_SOURCE 700 // realpath()

#include "compile.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

compile_directory compile_locate_directory(const char *build_path) {
    compile_directory directory;
    char path[PATH_MAX];
    if (realpath("/proc/self/exe", path)) {
        *strrchr(path, '/') = '\0';
        snprintf(directory.text, sizeof directory.text, "%.3500s/../share/vkladder/shaders%s", path,
                 strrchr(build_path, '/'));
        build_path = realpath(directory.text, path) ? path : build_path;
    }
    snprintf(directory.text, sizeof directory.text, "%s", build_path);
    return directory;
}

compile_directory compile_get_library_directory() {
    return compile_locate_directory(SHADER_LIBRARY);
}

// On another machine than the build's, a tool is searched for on the PATH.
static char *find_tool(char *build_path, char *name) {
    return access(build_path, X_OK) == 0 ? build_path : name;
}

enum { PREFIX_WORD_COUNT = 64 };

// Distinguishes SPIR-V from source. glslang would report a missing file with its usage, a directory
// as an empty shader, and other binary data as syntax errors.
static bool detect_format(const char *path, bool *binary, reflection *result) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
        return reflect_fail(result, "not a regular file. Save the shader to one");
    }
    uint32_t start[PREFIX_WORD_COUNT] = {};
    FILE *file = fopen(path, "rb");
    const size_t size = file ? fread(start, 1, sizeof start, file) : 0;
    const char *extension = strrchr(path, '.');
    *binary = start[0] == SpvMagicNumber;
    if (!file || ferror(file)) {
        reflect_fail(result, "%s", strerror(errno));
    } else if (size == 0) {
        reflect_fail(result, "the file is empty");
    } else if (!*binary && extension && strcmp(extension, ".spv") == 0) {
        reflect_fail(result, "not SPIR-V, which starts with the bytes 03 02 23 07");
    } else if (!*binary && memchr(start, '\0', size)) {
        reflect_fail(result, "neither SPIR-V nor UTF-8 text");
    } else if (memcmp(start, "\xEF\xBB\xBF", 3) == 0) {
        reflect_fail(result, "GLSL cannot start with a byte order mark. Save it without one");
    }
    if (file) {
        fclose(file);
    }
    return !result->error[0];
}

// No shell is involved, so a path may hold any character.
static bool run_tool(char *const arguments[], const char *package, FILE *log, reflection *result) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(log), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(log), STDERR_FILENO);
    pid_t child;
    const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error) {
        return reflect_fail(result, "cannot run %s (Debian: %s): %s", arguments[0], package,
                            strerror(error));
    }
    int status;
    return waitpid(child, &status, 0) == child && status == 0;
}

static bool run_glslang(const compile_desc *desc, char *source, char *binary, FILE *log,
                        reflection *result) {
    char library[sizeof(compile_directory) + 2], include[sizeof library];
    snprintf(library, sizeof library, "-I%s", compile_get_library_directory().text);
    snprintf(include, sizeof include, "-I%s",
             desc->include ? desc->include : compile_get_library_directory().text);
    char *const arguments[] = {find_tool(GLSLANG, "glslangValidator"),
                               "--target-env",
                               "vulkan1.2",
                               "-S",
                               "comp",
                               library,
                               include,
                               "-o",
                               binary,
                               source,
                               "-g",
                               nullptr};
    if (!run_tool(arguments, "glslang-tools", log, result)) {
        return reflect_fail(result, "does not compile");
    }
    struct stat status; // glslang ignores a write error
    return (stat(binary, &status) == 0 && status.st_size > 0) ||
           reflect_fail(result, "cannot write its SPIR-V to a temporary file; is the disk full?");
}

// Vulkan 1.3 takes every version of SPIR-V, and the scalar layout is the most permissive.
static bool run_validator(char *binary, FILE *log, reflection *result) {
    char *const arguments[] = {find_tool(SPIRV_VAL, "spirv-val"), "--target-env", "vulkan1.3",
                               "--scalar-block-layout",           binary,         nullptr};
    fseek(log, 0, SEEK_END);
    const long start = ftell(log);
    if (run_tool(arguments, "spirv-tools", log, result)) {
        return true;
    }
    char diagnostic[200] = "no diagnostic";
    if (fseek(log, start, SEEK_SET) == 0 && fgets(diagnostic, sizeof diagnostic, log)) {
        diagnostic[strcspn(diagnostic, "\n")] = '\0';
    }
    for (char *c = diagnostic; *c; c++) { // it may quote the file
        *c = isprint((unsigned char)*c) ? *c : '?';
    }
    return reflect_fail(result, "not valid SPIR-V. spirv-val says: %s", diagnostic);
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// glslang prints several summary lines. After a compile error it also links what it has parsed, and
// reports the rest as missing.
static bool is_redundant(const char *line, const compile_messages *messages) {
    return strstr(line, "compilation terminated") || strstr(line, "No code generated") ||
           (starts_with(line, "ERROR: Linking") && strstr(messages->text, "ERROR: "));
}

// A diagnostic continues up to the next one, or to an empty line. Its lines are joined.
static void read_messages(FILE *log, compile_messages *messages) {
    if (fseek(log, 0, SEEK_SET) != 0) {
        return;
    }
    char *line = nullptr;
    size_t capacity = 0, used = 0;
    for (bool is_copying = false; getline(&line, &capacity, log) > 0;) {
        const char *text = line + strspn(line, " ");
        size_t length = strlen(text);
        while (length > 0 && isspace((unsigned char)text[length - 1])) {
            length--;
        }
        const bool is_first_line = starts_with(line, "ERROR: ") || starts_with(line, "WARNING: ");
        is_copying = (is_first_line ? !is_redundant(line, messages) : is_copying && length > 0) &&
                     used + length + 1 < sizeof messages->text;
        if (is_copying) {
            if (!is_first_line) {
                messages->text[used - 1] = ' ';
            }
            used += (size_t)sprintf(messages->text + used, "%.*s\n", (int)length, text);
        }
    }
    free(line);
}

// `compiled` is an empty file for the compiler to fill.
static bool load_shader(const compile_desc *desc, FILE *compiled, FILE *log, reflection *result) {
    char source_path[PATH_MAX + 2];
    char binary_path[32];
    snprintf(source_path, sizeof source_path, "%s%s", desc->path[0] == '-' ? "./" : "", desc->path);
    snprintf(binary_path, sizeof binary_path, "/dev/fd/%d", fileno(compiled));
    bool binary = false;
    if (!detect_format(source_path, &binary, result) ||
        !(binary || run_glslang(desc, source_path, binary_path, log, result)) ||
        !run_validator(binary ? source_path : binary_path, log, result)) {
        return false;
    }
    FILE *file = fopen(binary ? source_path : binary_path, "rb");
    if (!file) {
        return reflect_fail(result, "%s", strerror(errno));
    }
    const bool ok = reflect_stream(file, result);
    fclose(file);
    return ok;
}

static bool report_error(const char *path, const reflection *result, compile_messages *messages) {
    if (!strstr(messages->text, "ERROR: ")) {
        snprintf(messages->text, sizeof messages->text, "ERROR: %.1000s: %s\n", path,
                 result->error);
    }
    return false;
}

bool reflect_any(const compile_desc *desc, reflection *result, compile_messages *messages) {
    *result = (reflection){};
    messages->text[0] = '\0';

    // These files have no names, so nothing is left behind however the program ends.
    FILE *log = tmpfile();
    FILE *compiled = tmpfile();
    bool ok = log && compiled;
    if (ok) {
        ok = load_shader(desc, compiled, log, result);
        read_messages(log, messages);
    } else {
        reflect_fail(result, "cannot make a temporary file: %s", strerror(errno));
    }
    if (log) {
        fclose(log);
    }
    if (compiled) {
        fclose(compiled);
    }
    return ok || report_error(desc->path, result, messages);
}

bool reflect_source(const char *path, reflection *result, compile_messages *messages) {
    return reflect_any(&(compile_desc){.path = path}, result, messages) &&
           (reflect_for_helper(result) || report_error(path, result, messages));
}
