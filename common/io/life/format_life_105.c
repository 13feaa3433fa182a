// Life 1.05: blocks of plaintext rows, each under the position of its top left cell.
//
//     #Life 1.05
//     #P -1 -1
//     .*
//     ..*
//     ***
#include "formats.h"

// A bare "#P" stands for the origin.
static bool read_position(text_span text, int64_t *x, int64_t *y, error_message *error) {
    text_span rest = text;
    *x = *y = 0;
    span_consume_point(&rest, x, y);
    return span_is_empty(rest) ||
           error_message_set(error, "expected \"x y\" after #P but found \"%s\"",
                             span_get_excerpt(text).text);
}

bool format_read_life_105(line_reader *reader, pattern_builder *builder, error_message *error) {
    int64_t x = 0, y = 0;
    bool ok = true, has_started = false;
    for (text_span line; ok && line_reader_read(reader, &line);) {
        if (span_consume(&line, "#P")) {
            has_started = true;
            ok = read_position(line, &x, &y, error);
        } else if (format_is_comment(line) && !(has_started && format_is_cell_row(line))) {
            ok = builder_add_comment(builder, line, reader->line_number, error);
        } else if (!span_is_empty(line)) {
            has_started = true;
            ok = format_read_cell_row(line, FORMAT_LIVE_SYMBOLS, x, y++, builder, error);
        }
    }
    return ok;
}
