// NumPy's .npy format: a magic string, a version, a header length, a header that is a Python
// dictionary such as {'descr': '<f4', 'fortran_order': False, 'shape': (3, 2), }, and the elements.
#include "number_formats.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

constexpr size_t VERSION_OFFSET = 6;
constexpr size_t LENGTH_OFFSET = 8;
constexpr size_t MAX_HEADER_SIZE = 4096;

typedef struct npy_array {
    char byte_order, kind; // '<', '>' or '|'; 'b', 'i', 'u' or 'f'
    size_t element_size;
    bool is_fortran_order;
    char shape[64];        // as text, for messages
    uint64_t count;        // of elements
    uint64_t column_count; // the last extent if there are several, or else 1
    int long_extent_count; // how many extents exceed 1
} npy_array;

// The text after `key` and its colon, or an empty string.
static const char *find_value(const char *header, const char *key) {
    const char *found = strstr(header, key);
    return found ? found + strlen(key) + strspn(found + strlen(key), "'\": ") : "";
}

static bool parse_shape(const char *text, npy_array *array) {
    snprintf(array->shape, sizeof array->shape, "%.*s)", (int)strcspn(text, ")"), text);
    if (*text++ != '(') {
        return false;
    }
    array->count = array->column_count = 1;
    for (int axis = 0; isdigit((unsigned char)*text); axis++) {
        char *end;
        const uint64_t extent = strtoull(text, &end, 10);
        if (__builtin_mul_overflow(array->count, extent, &array->count)) {
            return false;
        }
        array->column_count = axis > 0 ? extent : 1;
        array->long_extent_count += extent > 1;
        text = end + strspn(end, "L, "); // Python 2 wrote 3L
    }
    return *text == ')';
}

static bool parse_dtype(const char *text, npy_array *array) {
    if (!*text || !strchr("<>|", text[0]) || !text[1] || !text[2] || !text[3] ||
        !strchr("'\"", text[3])) {
        return false;
    }
    array->byte_order = text[0];
    array->kind = text[1];
    array->element_size = (size_t)(text[2] - '0');
    return strchr("biuf", text[1]) && strchr(text[1] == 'f' ? "248" : "1248", text[2]);
}

static bool read_header(number_reader *reader, npy_array *array) {
    buffer_input(reader, BLOCK_SIZE);
    const int version = (uint8_t)reader->next[VERSION_OFFSET];
    const size_t length_size = version == 1 ? 2 : 4, offset = LENGTH_OFFSET + length_size;
    uint32_t length = 0;
    memcpy(&length, reader->next + LENGTH_OFFSET, length_size);
    if (version < 1 || version > 3 || length > MAX_HEADER_SIZE ||
        !buffer_input(reader, offset + length)) {
        return error_message_set(reader->error,
                                 "%s: the .npy header is truncated, over %zu bytes long, or not of "
                                 "version 1, 2 or 3",
                                 reader->name, MAX_HEADER_SIZE);
    }
    char header[MAX_HEADER_SIZE + 1] = {};
    memcpy(header, reader->next + offset, length);
    reader->next += offset + length;

    const char *dtype = find_value(header, "descr"), *order = find_value(header, "fortran_order");
    if (*dtype && !parse_dtype(dtype, array)) {
        return error_message_set(
            reader->error,
            "%s: the dtype is %.*s, not bool, an integer, float16, float32 or float64%s",
            reader->name, *dtype == '[' ? 32 : (int)strcspn(dtype, "'\""),
            *dtype == '[' ? "structured" : dtype,
            *dtype == '[' ? ". Save one field, or numpy.column_stack() of two" : "");
    }
    array->is_fortran_order = *order == 'T';
    return (*dtype && (*order == 'T' || *order == 'F') &&
            parse_shape(find_value(header, "shape"), array)) ||
           error_message_set(reader->error,
                             "%s: the .npy header lacks a valid descr, fortran_order or shape",
                             reader->name);
}

// Views the array as a table, and finds the columns of the numbers and of the pairs' values.
static bool select_columns(const number_reader *reader, npy_array *array, size_t columns[2]) {
    const number_list *list = reader->list;
    const char *cause = nullptr;
    if (reader->desc->column || list->pairs) {
        for (int i = 0; i <= list->pairs; i++) {
            columns[i] = reader->desc->column ? parse_column_index(reader->columns[i]) : (size_t)i;
            if (columns[i] >= array->column_count && reader->desc->column) {
                cause = "--column takes an index from 1 to the number of columns";
            }
        }
        if (!reader->desc->column && array->column_count != 2 && array->count > 0) {
            cause = "pairs need the shape (N, 2), or --column KEY,VALUE";
        } else if (array->long_extent_count > 1 + (array->column_count > 1)) {
            cause = "a table has only two dimensions";
        }
        return !cause || error_message_set(reader->error, "%s has the shape %s: %s", reader->name,
                                           array->shape, cause);
    }
    // An array of structs is filled in C order from any shape.
    array->column_count = 1;
    return array->long_extent_count <= 1 || (list->field_types && !array->is_fortran_order) ||
           error_message_set(reader->error, "%s has the shape %s%s: %s", reader->name, array->shape,
                             array->is_fortran_order ? " in Fortran order" : "",
                             list->field_types ? "save array.ravel()"
                                               : "choose a --column, or save array.ravel()");
}

static long double decode_element(const npy_array *array, uint64_t bits) {
    const union {
        uint64_t bits;
        number_f16 f16;
        float f32;
        double f64;
    } element = {bits};
    const uint64_t sign_bit = UINT64_C(1) << (8 * array->element_size - 1) % 64;
    if (array->kind != 'f') {
        return array->kind == 'i' ? (int64_t)((bits ^ sign_bit) - sign_bit) : (long double)bits;
    }
    return array->element_size == 2   ? (float)element.f16
           : array->element_size == 4 ? element.f32
                                      : element.f64;
}

// Converts the element at reader->next, which is in `row`, without rounding.
static bool convert_element(const number_reader *reader, const npy_array *array, uint64_t row,
                            number_type type, uint32_t *word) {
    static const char kinds[] = {[NUMBER_U32] = 'u', [NUMBER_I32] = 'i', [NUMBER_F32] = 'f'};
    uint64_t bits = 0;
    for (size_t i = 0; i < array->element_size; i++) {
        const size_t byte = array->byte_order == '>' ? i : array->element_size - 1 - i;
        bits = bits << 8 | (uint8_t)reader->next[byte];
    }
    if (array->kind == kinds[type] && array->element_size == sizeof *word) {
        *word = (uint32_t)bits;
        return true;
    }
    const long double value = decode_element(array, bits);
    const number_status status = number_from_double(type, (double)value, word);
    if (status == NUMBER_OK && (type != NUMBER_F32 || (float)value == value || isnan(value))) {
        return true;
    }
    return error_message_set(
        reader->error, "%s, index %" PRIu64 ": %.20Lg %s", reader->name, row, value,
        status == NUMBER_OK ? "is not exactly an f32. Save array.astype('float32') to round it"
                            : number_describe_status(status, type));
}

bool npy_read(number_reader *reader) {
    number_list *list = reader->list;
    npy_array array = {};
    size_t columns[2] = {};
    if (!read_header(reader, &array) || !select_columns(reader, &array, columns)) {
        return false;
    }
    const uint64_t row_count = array.count ? array.count / array.column_count : 0;
    if (!reserve_rows(reader, row_count)) {
        return false;
    }
    for (uint64_t index = 0, row = 0, column = 0; index < array.count; index++) {
        if (!buffer_input(reader, array.element_size)) {
            return error_message_set(reader->error,
                                     "%s is truncated: it has %" PRIu64 " elements of the shape %s",
                                     reader->name, index, array.shape);
        }
        if ((column == columns[0] &&
             !convert_element(reader, &array, row, get_number_type(list, row),
                              &list->words[row])) ||
            (list->pairs && column == columns[1] &&
             !convert_element(reader, &array, row, NUMBER_U32, &list->values[row]))) {
            return false;
        }
        reader->next += array.element_size;
        if (array.is_fortran_order && ++row == row_count) {
            row = 0;
            column++;
        } else if (!array.is_fortran_order && ++column == array.column_count) {
            column = 0;
            row++;
        }
    }
    list->count = row_count;
    return !buffer_input(reader, 1) ||
           error_message_set(reader->error, "%s has data after its array of the shape %s",
                             reader->name, array.shape);
}

void npy_write_header(FILE *file, const char *dtype, size_t row_count, bool pairs) {
    constexpr int LENGTH = 128 - LENGTH_OFFSET - 2; // the elements start at a multiple of 64 bytes
    char header[LENGTH];
    snprintf(header, sizeof header, "{'descr': '%s', 'fortran_order': False, 'shape': (%zu,%s), }",
             dtype, row_count, pairs ? " 2" : "");
    fprintf(file, "%s%c%c%c%c%-*s\n", NPY_MAGIC, 1, 0, LENGTH, 0, LENGTH - 1, header);
}
