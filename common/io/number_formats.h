// Internal: the buffered input and the growing list that the readers of all formats share.
#ifndef NUMBER_FORMATS_H
#define NUMBER_FORMATS_H

#include "number_file.h"

#include <stdlib.h>
#include <string.h>

constexpr size_t BLOCK_SIZE = 1 << 16;

typedef struct number_reader {
    const number_file_desc *desc;
    const char *name; // for messages
    FILE *file;
    number_list *list;
    size_t capacity;
    bool is_too_large;
    error_message *error;
    char columns[2][256]; // desc->column, split for pairs; empty without one
    char *next, *end;     // the unread part of `block`, which is followed by a terminator
    char block[BLOCK_SIZE + 1];
} number_reader;

// Buffers at least `size` bytes, up to BLOCK_SIZE. Returns false if the file ends before that.
static inline bool buffer_input(number_reader *reader, size_t size) {
    const size_t buffered = (size_t)(reader->end - reader->next);
    if (buffered < size && !feof(reader->file) && !ferror(reader->file)) {
        reader->next = memmove(reader->block, reader->next, buffered);
        reader->end = reader->block + buffered;
        reader->end += fread(reader->end, 1, BLOCK_SIZE - buffered, reader->file);
        *reader->end = '\0';
    }
    return (size_t)(reader->end - reader->next) >= size;
}

// Makes the list's capacity at least `count` rows, within the limit.
static inline bool reserve_rows(number_reader *reader, uint64_t count) {
    number_list *list = reader->list;
    if (count > reader->desc->max_count) {
        reader->is_too_large = true;
        return error_message_set(reader->error, "%s has more than the limit of %zu %s",
                                 reader->name, reader->desc->max_count,
                                 list->pairs ? "pairs" : "numbers");
    }
    if (count > reader->capacity || !list->words) {
        reader->capacity = count > 2 * reader->capacity ? count + 1 : 2 * reader->capacity + 1;
        uint32_t **const arrays[] = {&list->words, &list->values};
        for (int i = 0; i <= list->pairs; i++) {
            uint32_t *resized = realloc(*arrays[i], reader->capacity * sizeof(uint32_t));
            if (!resized) {
                return error_message_set(reader->error, "%s: out of memory after %zu numbers",
                                         reader->name, list->count);
            }
            *arrays[i] = resized;
        }
    }
    return true;
}

static inline bool append_row(number_reader *reader, const uint32_t row[2]) {
    number_list *list = reader->list;
    if (!reserve_rows(reader, list->count + 1)) {
        return false;
    }
    list->words[list->count] = row[0];
    if (list->pairs) {
        list->values[list->count] = row[1];
    }
    list->count++;
    return true;
}

static inline number_type get_number_type(const number_list *list, size_t index) {
    return list->field_types ? list->field_types[index % list->field_count] : list->type;
}

// The index from 0 that a --column of digits selects, or SIZE_MAX.
static inline size_t parse_column_index(const char *column) {
    return column[strspn(column, "0123456789")] ? SIZE_MAX : strtoul(column, nullptr, 10) - 1;
}

bool number_table_read(number_reader *reader);

constexpr char NPY_MAGIC[] = "\x93NUMPY";
bool npy_read(number_reader *reader); // from the start of the magic string
void npy_write_header(FILE *file, const char *dtype, size_t row_count, bool pairs);

#endif
