// Number files: text, NumPy's .npy, and raw little-endian words in .bin. docs/number-files.md
// specifies them.
#ifndef NUMBER_FILE_H
#define NUMBER_FILE_H

#include "error_message.h"
#include "number_text.h"

#include <stdio.h>

// 32-bit numbers of any type, stored as their bit patterns.
typedef struct number_list {
    number_type type;
    bool pairs;       // each number is a key, with a u32 value
    uint32_t *words;  // the numbers, or the keys
    uint32_t *values; // used by pairs only
    size_t count;
    const number_type *field_types; // if set, these repeat in place of `type`: an array of structs
    size_t field_count;
} number_list;

// Describes the titles and the header that the reader skipped: "lines 1 to 3". Empty if none.
typedef struct number_skipped_lines {
    char text[56];
} number_skipped_lines;

typedef struct number_file_desc {
    const char *path;   // "-" is standard input
    const char *column; // a name or an index from 1, or "KEY,VALUE" for pairs; may be nullptr
    size_t max_count;   // of numbers or pairs
    number_skipped_lines *skipped_lines; // receives the description
} number_file_desc;

typedef enum number_file_status {
    NUMBER_FILE_OK,
    NUMBER_FILE_INVALID,
    NUMBER_FILE_TOO_LARGE, // more than max_count
} number_file_status;

// The caller sets the types in `list` first, and calls number_list_free() after success.
[[nodiscard]] number_file_status number_file_read(const number_file_desc *desc, number_list *list,
                                                  error_message *error);
void number_list_free(number_list *list);

// Fails if the extension of `path` belongs to a format that is not written, such as ".png".
[[nodiscard]] bool number_file_validate_name(const char *path, error_message *error);

// Both write to an open `file`, in the format that `path` names. The caller checks ferror().
void number_file_write(FILE *file, const char *path, const number_list *list);
void number_file_write_u64(FILE *file, const char *path, const uint64_t *numbers, size_t count);

#endif
