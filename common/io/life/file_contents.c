#define _POSIX_C_SOURCE 200809L

#include "file_contents.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef HAVE_ZLIB
#include <zlib.h>

// zlib passes a file that is not gzipped through unchanged.
typedef gzFile stream;
#define stream_open gzopen
#define stream_adopt gzdopen
#define stream_read gzfread
#define stream_close gzclose

static const char *stream_get_error(stream input) {
    int error;
    gzerror(input, &error);
    switch (error) {
    case Z_OK: return nullptr;
    case Z_ERRNO: return strerror(errno);
    case Z_BUF_ERROR: return "the gzip data is truncated";
    case Z_MEM_ERROR: return "out of memory";
    default: return "the gzip data is corrupt";
    }
}
#else
typedef FILE *stream;
#define stream_open fopen
#define stream_adopt fdopen
#define stream_read fread
#define stream_close fclose

static const char *stream_get_error(stream input) {
    return ferror(input) ? strerror(errno) : nullptr;
}
#endif

static bool read_to_end(stream input, file_contents *file, error_message *error) {
    // Each read requests `capacity` + 1 bytes, so that a file of exactly that size ends the loop.
    for (size_t capacity = 1 << 16; capacity <= (size_t)FILE_CONTENTS_MAX_MIB << 20;
         capacity *= 2) {
        char *bytes = realloc(file->bytes, capacity + 1);
        if (!bytes) {
            return error_message_set(error, "out of memory for %zu bytes of text", capacity);
        }
        file->bytes = bytes;
        file->size += stream_read(bytes + file->size, 1, capacity + 1 - file->size, input);
        if (file->size <= capacity) {
            const char *reason = stream_get_error(input);
            return !reason || error_message_set(error, "%s", reason);
        }
    }
    return error_message_set(error, "more than %d MiB of text, which is the limit",
                             FILE_CONTENTS_MAX_MIB);
}

bool file_read_contents(const char *path, file_contents *file, error_message *error) {
    *file = (file_contents){};
    stream input =
        strcmp(path, "-") == 0 ? stream_adopt(dup(STDIN_FILENO), "rb") : stream_open(path, "rb");
    if (!input) {
        return error_message_set(error, "%s", strerror(errno));
    }
    bool ok = read_to_end(input, file, error);
    stream_close(input);
    return ok;
}
