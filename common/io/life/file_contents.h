// Reads a file into memory, and decompresses it if it is gzipped.
#ifndef FILE_CONTENTS_H
#define FILE_CONTENTS_H

#include "error_message.h"

#include <stddef.h>

// Bounds endless input and gzip bombs. The RLE of a 16384 x 16384 grid takes at most 260 MiB.
constexpr int FILE_CONTENTS_MAX_MIB = 512;

typedef struct file_contents {
    char *bytes;
    size_t size;
} file_contents;

// path: "-" is standard input. The caller frees file->bytes, even after a failure.
[[nodiscard]] bool file_read_contents(const char *path, file_contents *file, error_message *error);

#endif
