// Chooses a number file's format, reads raw words, and writes every format. Like Vulkan's hosts,
// binary files are little-endian.
#define _POSIX_C_SOURCE 200809L

#include "number_formats.h"
#include "output_file.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

// ---- Reading ----

void number_list_free(number_list *list) {
    free(list->words);
    free(list->values);
    list->words = list->values = nullptr;
    list->count = 0;
}

static bool read_raw_words(number_reader *reader) {
    const number_list *list = reader->list;
    const size_t row_size = (list->pairs ? 2 : 1) * sizeof(uint32_t);
    if (reader->desc->column) {
        return error_message_set(reader->error, "%s holds raw words, which have no --column",
                                 reader->name);
    }
    struct stat status;
    if (fstat(fileno(reader->file), &status) == 0 &&
        !reserve_rows(reader, (uint64_t)status.st_size / row_size)) {
        return false;
    }
    for (; buffer_input(reader, row_size); reader->next += row_size) {
        uint32_t row[2];
        memcpy(&row[0], reader->next, sizeof *row);
        memcpy(&row[1], reader->next + row_size - sizeof *row, sizeof *row);
        if (!append_row(reader, row)) {
            return false;
        }
    }
    return reader->next == reader->end ||
           error_message_set(reader->error, "%s has %zu bytes, not a whole number of %zu-byte %s",
                             reader->name,
                             list->count * row_size + (size_t)(reader->end - reader->next),
                             row_size, list->pairs ? "pairs" : "words");
}

static bool read_any_format(number_reader *reader) {
    const char *column = reader->desc->column;
    if (column) {
        const int length = (int)strcspn(column, reader->list->pairs ? "," : "");
        snprintf(reader->columns[0], sizeof *reader->columns, "%.*s", length, column);
        snprintf(reader->columns[1], sizeof *reader->columns, "%s",
                 column[length] ? column + length + 1 : "");
        if (!reader->columns[0][0] || !reader->columns[reader->list->pairs][0]) {
            return error_message_set(reader->error, "--column takes %s, not \"%s\"",
                                     reader->list->pairs ? "KEY,VALUE for pairs" : "NAME or INDEX",
                                     column);
        }
    }
    if (buffer_input(reader, strlen(NPY_MAGIC)) &&
        memcmp(reader->next, NPY_MAGIC, strlen(NPY_MAGIC)) == 0) {
        return npy_read(reader);
    }
    if (path_has_extension(reader->name, ".npy")) {
        return error_message_set(reader->error, "%s lacks the signature that numpy.save() writes",
                                 reader->name);
    }
    return path_has_extension(reader->name, ".bin") ? read_raw_words(reader)
                                                    : number_table_read(reader);
}

number_file_status number_file_read(const number_file_desc *desc, number_list *list,
                                    error_message *error) {
    const bool is_stdin = strcmp(desc->path, "-") == 0;
    FILE *file = is_stdin ? stdin : fopen(desc->path, "rb");
    number_reader reader = {.desc = desc,
                            .name = is_stdin ? "standard input" : desc->path,
                            .file = file,
                            .list = list,
                            .error = error};
    reader.next = reader.end = reader.block;
    list->words = list->values = nullptr;
    list->count = 0;
    *desc->skipped_lines = (number_skipped_lines){};
    bool success = file && reserve_rows(&reader, 0) && read_any_format(&reader);
    if (!file || ferror(file)) {
        success = error_message_set(error, "cannot read %s: %s", reader.name, strerror(errno));
    }
    if (file && !is_stdin) {
        fclose(file);
    }
    if (success) {
        return NUMBER_FILE_OK;
    }
    number_list_free(list);
    return reader.is_too_large ? NUMBER_FILE_TOO_LARGE : NUMBER_FILE_INVALID;
}

// ---- Writing ----

bool number_file_validate_name(const char *path, error_message *error) {
    static const char *const other_formats[] = {
        ".png",  ".jpg", ".jpeg", ".gif", ".bmp",  ".tif",     ".tiff",  ".webp",    ".svg",
        ".pdf",  ".rle", ".gz",   ".bz2", ".xz",   ".zst",     ".lz4",   ".zip",     ".7z",
        ".tar",  ".tgz", ".npz",  ".xls", ".xlsx", ".ods",     ".json",  ".xml",     ".html",
        ".hdf5", ".h5",  ".mat",  ".pkl", ".pt",   ".parquet", ".arrow", ".feather", ".wav"};
    for (size_t i = 0; i < sizeof other_formats / sizeof *other_formats; i++) {
        if (path_has_extension(path, other_formats[i])) {
            return error_message_set(error,
                                     "cannot write %.300s: numbers are written as text (.txt, "
                                     ".csv, .tsv), .npy or .bin, not as %s",
                                     path, other_formats[i]);
        }
    }
    return true;
}

// TEXT and WORD keep each number's type. The others hold a mix of types in one .npy array.
typedef enum encoding { ENCODING_TEXT, ENCODING_WORD, ENCODING_I64, ENCODING_F64 } encoding;

// Returns the end of the number. Text is followed by `separator`.
static char *encode_number(char *next, encoding format, number_type type, uint32_t word,
                           char separator) {
    if (format == ENCODING_TEXT) {
        next = number_format(next, type, word);
        *next = separator;
        return next + 1;
    }
    if (format == ENCODING_WORD) {
        return (char *)memcpy(next, &word, sizeof word) + sizeof word;
    }
    float single;
    memcpy(&single, &word, sizeof single);
    const int64_t integer = type == NUMBER_I32 ? (int32_t)word : (int64_t)word;
    const double real = type == NUMBER_F32 ? single : (double)integer;
    memcpy(next, format == ENCODING_I64 ? (const void *)&integer : &real, sizeof real);
    return next + sizeof real;
}

static encoding start_npy(FILE *file, const number_list *list) {
    static const char *const dtypes[] = {
        [NUMBER_U32] = "<u4", [NUMBER_I32] = "<i4", [NUMBER_F32] = "<f4"};
    const number_type first_type = get_number_type(list, 0);
    bool is_mixed = list->pairs && first_type != NUMBER_U32, has_float = first_type == NUMBER_F32;
    for (size_t i = 1; i < list->field_count; i++) {
        is_mixed |= list->field_types[i] != first_type;
        has_float |= list->field_types[i] == NUMBER_F32;
    }
    const char *mixed_dtype = has_float ? "<f8" : "<i8";
    npy_write_header(file, is_mixed ? mixed_dtype : dtypes[first_type], list->count, list->pairs);
    return !is_mixed ? ENCODING_WORD : has_float ? ENCODING_F64 : ENCODING_I64;
}

void number_file_write(FILE *file, const char *path, const number_list *list) {
    const encoding format = path_has_extension(path, ".npy")   ? start_npy(file, list)
                            : path_has_extension(path, ".bin") ? ENCODING_WORD
                                                               : ENCODING_TEXT;
    const char separator = *(!list->pairs ? "\n" : path_has_extension(path, ".tsv") ? "\t" : ",");
    char block[BLOCK_SIZE + 2 * sizeof(number_text)]; // the last row may extend past BLOCK_SIZE
    for (size_t i = 0; i < list->count;) {
        char *next = block;
        for (; i < list->count && next < block + BLOCK_SIZE; i++) {
            next = encode_number(next, format, get_number_type(list, i), list->words[i], separator);
            if (list->pairs) {
                next = encode_number(next, format, NUMBER_U32, list->values[i], '\n');
            }
        }
        fwrite(block, 1, (size_t)(next - block), file);
    }
}

void number_file_write_u64(FILE *file, const char *path, const uint64_t *numbers, size_t count) {
    if (path_has_extension(path, ".npy")) {
        npy_write_header(file, "<u8", count, false);
    } else if (!path_has_extension(path, ".bin")) {
        for (size_t i = 0; i < count; i++) {
            fprintf(file, "%" PRIu64 "\n", numbers[i]);
        }
        return;
    }
    fwrite(numbers, sizeof *numbers, count, file);
}
