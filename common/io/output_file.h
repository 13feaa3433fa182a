// Atomic output files: each is written under a temporary name, and renamed when all are complete.
// If the program exits or is interrupted before that, the old files stay as they were.
#ifndef OUTPUT_FILE_H
#define OUTPUT_FILE_H

#include "error_message.h"

#include <stdio.h>

// Call this before opening any file. It keeps a file from receiving the descriptor of a closed
// standard stream, and with that the stream's text. Such a stream still fails with EBADF.
void output_file_reserve_standard_streams(void);

// Opens `path` for binary writing, or returns nullptr. Devices, pipes and inherited descriptors
// ("-", /dev/stdout, /dev/fd/N) are written directly. A file may be open only once.
[[nodiscard]] FILE *output_file_open(const char *path, error_message *error);

// Whether an open output goes to `stream`, which is stdout or stderr.
bool output_file_uses_stream(const FILE *stream);

// Closes every open output and then renames it. If any write failed, no file is replaced.
[[nodiscard]] bool output_file_commit_all(error_message *error);

// Whether `path` ends in `extension` (".gif"), ignoring case.
bool path_has_extension(const char *path, const char *extension);

#endif
