// One reader per format. After a failure, reader->line_number is the line that caused it.
#ifndef FORMATS_H
#define FORMATS_H

#include "pattern_builder.h"

typedef bool format_function(line_reader *reader, pattern_builder *builder, error_message *error);

format_function format_read_rle, format_read_plaintext, format_read_life_105, format_read_life_106;

static inline bool format_is_comment(text_span line) {
    return span_starts_with(line, "#") || span_starts_with(line, "!");
}

// ---- Rows with one character per cell, such as "..O.O", in plaintext and Life 1.05 ----

#define FORMAT_LIVE_SYMBOLS "Oo*X"

// Whether `line` has only symbols for cells. Such a line may start with '#', like a comment.
static inline bool format_is_cell_row(text_span line) {
    return !span_is_empty(line) && span_contains_only(line, FORMAT_LIVE_SYMBOLS "#. \t");
}

// Adds the live cells of `row`, whose first character is the cell (x, y).
// live_symbols: the characters for a live cell. A dead cell is '.', and all else is an error.
bool format_read_cell_row(text_span row, const char *live_symbols, int64_t x, int64_t y,
                          pattern_builder *builder, error_message *error);

#endif
