// Text number files, as people, spreadsheets and data frames write them: optional titles, an
// optional header, and then rows of cells.
#define _POSIX_C_SOURCE 200809L

#include "number_formats.h"
#include "table_cell.h"

#include <ctype.h>
#include <strings.h>

constexpr int MAX_LINE_LENGTH = 32768;
constexpr int MAX_TITLE_COUNT = 32;
constexpr int MAX_QUOTED_LENGTH = 60;

typedef struct table_row {
    size_t cell_count;
    size_t used_count;       // up to the last cell that is not empty: spreadsheets pad their rows
    cell first, selected[2]; // `first` is the first that is not empty
    bool has_open_quote;
} table_row;

typedef struct table {
    number_reader *reader;
    size_t line_number;
    char delimiter;    // 0 until it is known
    size_t columns[2]; // of the number or key, and of the value
    size_t column_count;
    size_t first_text_line, header_line, text_line_count; // of titles and the header
    size_t empty_line;      // a row of empty cells, which is an error if a number follows
    bool has_missing_value; // and even if none does
    uint64_t name_columns;  // a bit per cell of the first row that holds a name
    char header[MAX_LINE_LENGTH + 1];
} table;

static table_row split_row(const table *state, const char *line, char delimiter) {
    table_row row = {.first = {""}, .selected = {{""}, {""}}};
    for (; line; row.cell_count++) {
        const cell next = cell_take(&line, delimiter);
        row.first = row.first.length ? row.first : next;
        row.used_count = next.length ? row.cell_count + 1 : row.used_count;
        row.has_open_quote = next.has_open_quote;
        for (int i = 0; i < 2; i++) {
            row.selected[i] = row.cell_count == state->columns[i] ? next : row.selected[i];
        }
    }
    return row;
}

// ---- Errors ----

static bool reject_line(const table *state, size_t line_number, const char *cause) {
    return error_message_set(state->reader->error, "%s, line %zu: %s", state->reader->name,
                             line_number, cause);
}

static bool reject_cell(const table *state, cell field, const char *cause) {
    const bool is_long = field.length > MAX_QUOTED_LENGTH;
    error_message message;
    error_message_set(&message, "'%.*s%s' %s%s", is_long ? MAX_QUOTED_LENGTH : (int)field.length,
                      field.text, is_long ? "..." : "", cause,
                      state->reader->list->count ? "" : " (to skip a line, start it with '# ')");
    return reject_line(state, state->line_number, message.text);
}

static bool reject_columns(const table *state, const char *cause) {
    error_message message;
    error_message_set(&message, "%s. The columns are", cause);
    const char *cursor = state->header;
    for (size_t i = 1; cursor; i++) {
        const cell name = cell_take(&cursor, state->delimiter);
        const size_t length = strlen(message.text);
        snprintf(message.text + length, sizeof message.text - length, "%s %zu '%.*s'",
                 i > 1 ? "," : "", i, (int)name.length, name.text);
    }
    return reject_line(state, state->header_line, message.text);
}

// ---- Titles and the header ----

// Whether `line`, which precedes the first number, is a title or a header.
static bool is_text_line(const table *state, const char *line) {
    const bool has_column = state->reader->desc->column;
    const char found = state->delimiter ? state->delimiter : cell_detect_delimiter(line, true);
    const char delimiter = found || !has_column ? found : ' ';
    const table_row row = split_row(state, line, delimiter);
    const table_row header = split_row(state, state->header, delimiter);
    const char *name =
        has_column && state->columns[0] == SIZE_MAX ? state->reader->columns[0] : nullptr;
    size_t index;
    const bool is_pandas_default =
        !state->header_line && strncmp(line, ",0", 2) == 0 && strchr(",", line[2]);
    if (is_pandas_default || (name && cell_find(line, delimiter, name, &index))) {
        return true;
    }
    if (!cell_is_name(row.first)) {
        return false;
    }
    const bool is_by_index = has_column && !name;
    if (header.used_count > 1 && row.cell_count > 1 &&
        (found || !cell_detect_delimiter(state->header, true))) {
        // The line above has columns. Only a complete row of names shows that it was a title.
        return row.used_count >= header.used_count &&
               !cell_match_all(line, delimiter, cell_is_number) &&
               (!is_by_index || cell_is_name(row.selected[0])) &&
               !(name && cell_find(state->header, delimiter, name, &index));
    }
    if (state->header_line && islower((uint8_t)*line) &&
        cell_match_all(line, ' ', cell_is_number)) {
        return false; // "about 12"
    }
    return !(is_by_index && found && row.selected[0].length && !cell_is_name(row.selected[0]));
}

// Records `line` if it is a title, a header or Excel's "sep=;", and returns whether it is.
static bool skip_text_line(table *state, const char *line) {
    const char *hint = line + (*line == '"');
    if (!state->first_text_line && strncasecmp(hint, "sep=", 4) == 0 && hint[4]) {
        state->delimiter = hint[4];
    } else if (is_text_line(state, line)) {
        snprintf(state->header, sizeof state->header, "%s", line);
        state->header_line = state->line_number;
        state->text_line_count++;
    } else {
        return false;
    }
    state->first_text_line = state->first_text_line ? state->first_text_line : state->line_number;
    state->empty_line = 0;
    state->has_missing_value = false;
    return true;
}

static bool resolve_column(table *state, int side, size_t cell_count) {
    const char *name = state->reader->columns[side];
    const size_t match_count =
        state->columns[side] < cell_count
            ? 1
            : cell_find(state->header, state->delimiter, name, &state->columns[side]);
    error_message cause;
    error_message_set(&cause, "%s column is '%s'", match_count ? "more than one" : "no", name);
    if (match_count != 1 && !state->header_line) {
        return error_message_set(state->reader->error,
                                 "%s: %s. It has no header, and columns 1 to %zu",
                                 state->reader->name, cause.text, cell_count);
    }
    return match_count == 1 || reject_columns(state, cause.text);
}

// Fixes the delimiter and the columns, from the header and from the first row, `line`.
static bool start_rows(table *state, const char *line) {
    const number_reader *reader = state->reader;
    const bool pairs = reader->list->pairs, has_column = reader->desc->column;
    state->delimiter =
        state->delimiter ? state->delimiter : cell_detect_delimiter(state->header, true);
    state->delimiter =
        state->delimiter ? state->delimiter : cell_detect_delimiter(line, has_column);
    if (!state->delimiter && split_row(state, line, ' ').used_count > 1) {
        state->delimiter = ' ';
    }
    const table_row header =
        split_row(state, state->header_line ? state->header : line, state->delimiter);
    state->column_count = has_column ? header.cell_count : 1u + pairs;
    for (int i = 0; has_column && i <= pairs; i++) {
        if (!resolve_column(state, i, header.cell_count)) {
            return false;
        }
    }
    if (!state->header_line) {
        state->name_columns = cell_match_all(line, state->delimiter, cell_is_name);
        return true;
    }
    const char *cursor = state->header;
    const bool has_index = cell_take(&cursor, state->delimiter).length == 0;
    if (!has_column && has_index && header.used_count == state->column_count + 1) {
        state->columns[0]++; // pandas and R write their row labels under an empty name
        state->columns[1]++;
        state->column_count++;
    }
    if ((pairs || has_column) && !has_index && cell_is_number(header.selected[pairs])) {
        return reject_line(state, state->header_line,
                           "this has a name and a number, so it is neither a header nor a row");
    }
    const cell second = split_row(state, state->header, state->delimiter).selected[1];
    if (pairs && !has_column && (cell_is_word(second, "key") || cell_is_word(second, "keys"))) {
        return reject_columns(state, "the header names the key second: give --column KEY,VALUE");
    }
    return true;
}

// ---- Rows ----

static bool parse_cell(const table *state, cell field, number_type type, uint32_t *word) {
    const number_status status = number_from_text(type, field.text, field.length, word);
    if (field.length == 0) {
        return reject_line(state, state->line_number, "a cell is empty");
    }
    if (status == NUMBER_MALFORMED && memchr(field.text, ',', field.length)) {
        return reject_cell(state, field,
                           "has a comma that could be a decimal mark or a thousands separator; "
                           "write numbers like 1234.5");
    }
    const char *end = field.text + field.length; // much of Europe writes a thousand as 1.000
    if (type != NUMBER_F32 && status != NUMBER_MALFORMED && field.length >= strlen("1.000") &&
        field.length <= strlen("-999.000") && end[-4] == '.' && field.text[0] != '0' &&
        strspn(end - 3, "0123456789") == 3) {
        return reject_cell(state, field,
                           "has a point that could be a decimal mark or a thousands separator; "
                           "write whole numbers like 1234");
    }
    return status == NUMBER_OK || reject_cell(state, field, number_describe_status(status, type));
}

static bool validate_cell_count(const table *state, cell whole, const table_row *row) {
    const bool pairs = state->reader->list->pairs;
    if (state->reader->desc->column) { // between spaces, a missing cell would shift the others
        return (row->used_count <= state->column_count &&
                (state->delimiter != ' ' || row->cell_count == state->column_count)) ||
               reject_cell(state, whole, "has a different number of cells from the first line");
    }
    if (row->used_count <= state->column_count) {
        return !pairs || row->used_count > 1 || memchr(row->first.text, ',', row->first.length) ||
               reject_cell(state, whole, "needs both a key and a value, like 12,7");
    }
    if (split_row(state, state->header, state->delimiter).used_count >= row->used_count) {
        return reject_columns(state, pairs ? "choose two columns with --column KEY,VALUE"
                                           : "choose a column with --column NAME or INDEX");
    }
    return reject_cell(state, whole,
                       strchr(whole.text, ',') && !strchr(whole.text, ';')
                           ? "has a comma that could be a decimal mark, a thousands separator or a "
                             "delimiter; write numbers like 1234.5, or give --column"
                       : pairs ? "is not one key and one value; --column selects from a table"
                               : "is not one number; --column selects from a table");
}

// Until the file has shown its delimiter, each line has its own.
static char get_delimiter(const table *state, const char *line) {
    const char delimiter = state->delimiter ? state->delimiter : cell_detect_delimiter(line, false);
    return delimiter ? delimiter : ' ';
}

static bool read_row(const table *state, const char *line, const table_row *row) {
    const number_list *list = state->reader->list;
    const cell whole = {line, strlen(line)};
    if (state->empty_line) {
        return reject_line(state, state->empty_line, "a cell is empty");
    }
    if (row->has_open_quote) {
        return reject_line(state, state->line_number, "a quoted cell continues on the next line");
    }
    if (cell_is_word(row->first, "total") || cell_is_word(row->first, "subtotal") ||
        cell_is_word(row->first, "grand total")) {
        return reject_cell(state, whole,
                           "is a total of other rows; delete it or start it with '# '");
    }
    if (list->count == 1 &&
        (state->name_columns & cell_match_all(line, state->delimiter, cell_is_number))) {
        return reject_cell(state, whole,
                           "has a number under a name, so the line above may be a header. Give "
                           "--column a name, or start that line with '# '");
    }
    uint32_t words[2] = {};
    return validate_cell_count(state, whole, row) &&
           parse_cell(state, row->selected[0], get_number_type(list, list->count), &words[0]) &&
           (!list->pairs || parse_cell(state, row->selected[1], NUMBER_U32, &words[1])) &&
           append_row(state->reader, words);
}

static bool read_line(table *state, const char *line) {
    line += strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; // the byte order mark
    // A comment needs its space, or a spreadsheet's #N/A would be taken for one.
    const char *text = line + strspn(line, state->delimiter == '\t' ? " " : " \t");
    if (!text[0] || (text[0] == '#' && strchr(" \t", text[1]))) {
        return true;
    }
    table_row row = split_row(state, line, get_delimiter(state, line));
    if (row.used_count == 0) { // pandas writes a missing value as "", and spreadsheets pad with ,,
        state->empty_line = state->empty_line ? state->empty_line : state->line_number;
        state->has_missing_value |= row.cell_count == 1;
        return true;
    }
    if (state->reader->list->count == 0) {
        if (skip_text_line(state, line)) {
            return true;
        }
        if (!start_rows(state, line)) {
            return false;
        }
        row = split_row(state, line, get_delimiter(state, line));
    }
    return read_row(state, line, &row);
}

// ---- Lines ----

// The fast path: most lines are a plain integer, or two with the delimiter between them.
static bool take_plain_row(const table *state, uint32_t words[2]) {
    number_reader *reader = state->reader;
    const number_list *list = reader->list;
    if (list->count < 2 || state->empty_line || reader->desc->column || state->columns[0] > 0) {
        return false;
    }
    const char *end = number_parse_digits(get_number_type(list, list->count), reader->next, words);
    if (end && list->pairs) {
        end = *end == state->delimiter ? number_parse_digits(NUMBER_U32, end + 1, &words[1])
                                       : nullptr;
    }
    if (!end || end[*end == '\r'] != '\n') {
        return false;
    }
    reader->next += end - reader->next + 1 + (*end == '\r');
    return true;
}

// Terminates the next line in the block and returns it, or returns nullptr if it is not text.
static const char *take_line(const table *state) {
    number_reader *reader = state->reader;
    char *line = reader->next, *end = line;
    while (((unsigned char)*end >= ' ' || *end == '\t') && end <= line + MAX_LINE_LENGTH) {
        end++;
    }
    if (end > line + MAX_LINE_LENGTH) {
        reject_line(state, state->line_number, "longer than 32768 bytes; write one row per line");
        return nullptr;
    }
    if (end < reader->end && *end != '\n' && *end != '\r') {
        reject_line(state, state->line_number,
                    "this is UTF-16, compressed or binary data. Save text as UTF-8, extract an "
                    "archive such as .gz or .npz, and name a file of raw words *.bin");
        return nullptr;
    }
    reader->next = end + (end < reader->end) + (*end == '\r' && end[1] == '\n');
    *end = '\0';
    return line;
}

bool number_table_read(number_reader *reader) {
    table state = {.reader = reader, .columns = {0, 1}};
    for (int i = 0; reader->desc->column && i < 2; i++) {
        state.columns[i] = parse_column_index(reader->columns[i]);
    }
    while ((buffer_input(reader, MAX_LINE_LENGTH + 2) || reader->next < reader->end) &&
           state.text_line_count <= MAX_TITLE_COUNT + 1) {
        state.line_number++;
        uint32_t words[2] = {};
        const bool is_plain = take_plain_row(&state, words);
        const char *line = is_plain ? nullptr : take_line(&state);
        if (is_plain ? !append_row(reader, words) : !line || !read_line(&state, line)) {
            return false;
        }
    }
    if (state.has_missing_value) {
        return reject_line(&state, state.empty_line, "a cell is empty");
    }
    if (reader->list->count == 0 && state.text_line_count > 1) {
        return error_message_set(reader->error, "%s: no line from %zu to %zu is a row of numbers%s",
                                 reader->name, state.first_text_line, state.header_line,
                                 reader->desc->column ? "" : "; --column selects from a table");
    }
    if (state.first_text_line) {
        snprintf(reader->desc->skipped_lines->text, sizeof(number_skipped_lines),
                 state.header_line > state.first_text_line ? "lines %zu to %zu" : "line %zu",
                 state.first_text_line, state.header_line);
    }
    return reader->list->count > 0 || !state.header_line || start_rows(&state, "");
}
