// Life 1.06: the x and y of one live cell per line, in any order.
//
//     #Life 1.06
//     0 -1
//     1 0
#include "formats.h"

static bool read_cell(text_span line, pattern_builder *builder, error_message *error) {
    text_span rest = line;
    int64_t x, y;
    if (!span_consume_point(&rest, &x, &y) || !span_is_empty(rest)) {
        return error_message_set(error,
                                 "expected \"x y\", each within %d of zero, but found \"%s\"",
                                 INT32_MAX, span_get_excerpt(line).text);
    }
    return builder_add_run(builder, x, y, 1, error);
}

bool format_read_life_106(line_reader *reader, pattern_builder *builder, error_message *error) {
    bool ok = true;
    for (text_span line; ok && line_reader_read(reader, &line);) {
        if (format_is_comment(line)) {
            ok = builder_add_comment(builder, line, reader->line_number, error);
        } else if (!span_is_empty(line)) {
            ok = read_cell(line, builder, error);
        }
    }
    return ok;
}
