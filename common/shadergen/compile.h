// Compiles GLSL while a program runs, with the build's compiler and options. Link vkladder_compile.
#ifndef COMPILE_H
#define COMPILE_H

#include "reflect.h"

// The compiler's errors and warnings, one per line: "ERROR: file:line: text". A long list is
// truncated.
typedef struct compile_messages {
    char text[4096];
} compile_messages;

typedef struct compile_directory {
    char text[4096];
} compile_directory;

// The current path of a directory of shaders/, given its path at build time. An installed program
// has its own copy, which moves with it.
compile_directory compile_locate_directory(const char *build_path);

// The include path after the including file's directory: shaders/lib.
compile_directory compile_get_library_directory();

// Like reflect_file(), for a compute shader's source. After a failure of any kind, `messages` holds
// the cause in whole lines, ready to print. Call reflect_free() either way.
bool reflect_source(const char *path, reflection *result, compile_messages *messages);

typedef struct compile_desc {
    const char *path;    // of GLSL or SPIR-V: detected from the contents
    const char *include; // a directory to search before the library, or NULL
} compile_desc;

// Like reflect_source(), for any compute shader from anywhere. SPIRV-Tools' validator sees the code
// before SPIRV-Cross does. To run the shader, call reflect_for_helper() next.
bool reflect_any(const compile_desc *desc, reflection *result, compile_messages *messages);

#endif
