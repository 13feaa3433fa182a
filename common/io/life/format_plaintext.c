// Plaintext (.cells): one character per cell. A row may end at its last live cell, so an empty line
// is a dead row.
//
//     !Name: Glider
//     .O
//     ..O
//     OOO
//
// '#' starts a comment, but it is also the live cell of a file that has no other symbol for one.
#include "formats.h"

#include <string.h>

bool format_read_cell_row(text_span row, const char *live_symbols, int64_t x, int64_t y,
                          pattern_builder *builder, error_message *error) {
    for (const char *cell = row.begin; cell != row.end;) {
        const char *run = cell;
        while (cell != row.end && *cell == *run) {
            cell++;
        }
        if (*run == '.') {
            continue;
        }
        if (*run == '\0' || !strchr(live_symbols, *run)) {
            return error_message_set(
                error, "expected a row of dead (.) and live (%s) cells but found \"%s\"",
                *live_symbols == '#' ? "#" : "O or *", span_get_excerpt(row).text);
        }
        if (!builder_add_run(builder, x + (run - row.begin), y, cell - run, error)) {
            return false;
        }
    }
    return true;
}

static bool uses_hash_for_live_cells(line_reader reader) {
    bool has_hash = false;
    for (text_span line; line_reader_read(&reader, &line);) {
        if (!format_is_comment(line) && !span_contains_only(line, "#. \t")) {
            return false;
        }
        has_hash |= format_is_cell_row(line) && span_contains(line, '#');
    }
    return has_hash;
}

static bool is_hash_comment(text_span line) {
    return span_starts_with(line, "#") && !format_is_cell_row(line);
}

// "###" beside "# Glider" could be three live cells or part of the comment.
static bool is_ambiguous(text_span line, text_span previous_line, line_reader reader) {
    text_span next_line;
    return span_contains_only(line, "#") &&
           (is_hash_comment(previous_line) ||
            (line_reader_read(&reader, &next_line) && is_hash_comment(next_line)));
}

bool format_read_plaintext(line_reader *reader, pattern_builder *builder, error_message *error) {
    const bool hash_is_live = uses_hash_for_live_cells(*reader);
    const char *live_symbols = hash_is_live ? "#" : FORMAT_LIVE_SYMBOLS;
    int64_t y = 0;
    bool has_rows = false;
    size_t first_indent = 0;
    bool ok = true;
    for (text_span line, previous = {}; ok && line_reader_read(reader, &line); previous = line) {
        // Where '#' is not a live cell, "#" or "#####" above the rows is part of a comment.
        const bool is_row =
            format_is_cell_row(line) && (hash_is_live || has_rows || span_contains(line, '.'));
        if (span_is_empty(line)) {
            y++;
        } else if (format_is_comment(line) && !is_row) {
            ok = builder_add_comment(builder, line, reader->line_number, error);
        } else if (hash_is_live && is_ambiguous(line, previous, *reader)) {
            ok = error_message_set(error,
                                   "\"%s\" could be live cells or part of the adjacent comment; "
                                   "start comments with \"!\"",
                                   span_get_excerpt(line).text);
        } else if (has_rows && reader->indent != first_indent) {
            // The blanks could be dead cells or accidental indentation.
            ok = error_message_set(
                error, "this row is indented unlike the first; write dead cells as \".\"");
        } else {
            has_rows = true;
            first_indent = reader->indent;
            ok = format_read_cell_row(line, live_symbols, 0, y++, builder, error);
        }
    }
    return ok;
}
