// Run-length encoding: "b" is a dead cell, "o" a live one, "$" ends a row and "!" the pattern.
// A run count repeats the tag that follows it.
//
//     x = 3, y = 3, rule = B3/S23
//     bo$2bo$3o!
#include "formats.h"

#include <inttypes.h>

// A line may break anywhere, even inside a run count, so this state persists across lines.
typedef struct rle_parser {
    bool has_header;
    int64_t header_width, header_height;
    int64_t x, y;      // of the next cell
    int64_t max_x;     // the length of the longest row so far
    int64_t run_count; // 0 until a digit is read
    bool ends_in_live_cell, has_terminator;
} rle_parser;

static bool is_header(text_span line) {
    return (span_consume(&line, "x") || span_consume(&line, "rule")) && span_consume(&line, "=");
}

static bool consume_size(text_span *text, const char *name, int64_t *size) {
    text_span rest = *text;
    if (!span_consume(&rest, name) || !span_consume(&rest, "=") ||
        !span_consume_integer(&rest, size)) {
        return false;
    }
    span_consume(&rest, ",");
    *text = rest;
    return true;
}

static bool read_header(rle_parser *parser, text_span line, pattern_builder *builder,
                        error_message *error) {
    text_span rest = line;
    parser->has_header = true;
    consume_size(&rest, "x", &parser->header_width);
    consume_size(&rest, "y", &parser->header_height);
    if (span_consume(&rest, "rule") && span_consume(&rest, "=")) {
        return builder_set_rule(builder, rest, error);
    }
    return span_is_empty(rest) ||
           error_message_set(
               error, "expected a header like \"x = 3, y = 3, rule = B3/S23\" but found \"%s\"",
               span_get_excerpt(line).text);
}

// LifeHistory's states B to E are annotated live and dead cells.
static char remove_annotation(char tag) {
    switch (tag) {
    case 'B':
    case 'D': return 'b';
    case 'C':
    case 'E': return 'o';
    default: return tag;
    }
}

static bool reject_tag(text_span text, error_message *error) {
    const char tag = *text.begin;
    if (tag >= 'B' && tag <= 'X') {
        return error_message_set(
            error, "\"%c\" is cell state %d, and only dead and live cells are supported", tag,
            tag - 'A' + 1);
    }
    return error_message_set(error, "expected RLE (b, o, $, ! and counts) but found \"%s\"",
                             span_get_excerpt(text).text);
}

// Applies the tag at the front of `text`, repeated by the preceding run count.
static bool apply_tag(rle_parser *parser, text_span text, pattern_builder *builder,
                      error_message *error) {
    const int64_t count = parser->run_count ? parser->run_count : 1;
    parser->run_count = 0;
    parser->ends_in_live_cell = false;
    switch (builder->is_life_history ? remove_annotation(*text.begin) : *text.begin) {
    case 'b':
    case '.': break;
    case 'o':
    case 'A':
    case 'x': // Pattern collections use x and y to highlight some of the live cells.
    case 'y': parser->ends_in_live_cell = true; break;
    case '$':
        parser->x = 0;
        parser->y += count;
        return true;
    case '!': parser->has_terminator = true; return true;
    default: return reject_tag(text, error);
    }
    parser->x += count;
    parser->max_x = parser->x > parser->max_x ? parser->x : parser->max_x;
    return !parser->ends_in_live_cell ||
           builder_add_run(builder, parser->x - count, parser->y, count, error);
}

static bool read_cells(rle_parser *parser, text_span line, pattern_builder *builder,
                       error_message *error) {
    for (; line.begin != line.end && !parser->has_terminator; line.begin++) {
        const char character = *line.begin;
        if (character >= '0' && character <= '9') {
            parser->run_count = parser->run_count * 10 + (character - '0');
            if (parser->run_count > INT32_MAX) {
                return error_message_set(error, "a run count is larger than %d", INT32_MAX);
            }
        } else if (character != ' ' && character != '\t' &&
                   !apply_tag(parser, line, builder, error)) {
            return false;
        }
    }
    return true;
}

// Without "!", only the header's size shows that the pattern is complete. With "!" that size is
// ignored, because it is often wrong.
static bool validate_unterminated(const rle_parser *parser, bool has_line_break,
                                  error_message *error) {
    if (parser->run_count != 0) {
        return error_message_set(error, "the file is truncated in the middle of a run");
    }
    if (!parser->has_header) { // it could also be plaintext with unknown symbols
        return error_message_set(error, "RLE needs a header (x = ...) or a terminator (!)");
    }
    const int64_t row_count = parser->y + (parser->x > 0);
    if (row_count != parser->header_height || parser->max_x != parser->header_width) {
        return error_message_set(error,
                                 "the file is truncated: it has %" PRId64 " x %" PRId64
                                 " cells, its header says %" PRId64 " x %" PRId64
                                 ", and there is no \"!\". If it is complete, append \"!\"",
                                 parser->max_x, row_count, parser->header_width,
                                 parser->header_height);
    }
    // Dead cells at the end of a row may be omitted, so a short last row ends in a live cell.
    if (parser->x > 0 && parser->x < parser->header_width &&
        !(parser->ends_in_live_cell && has_line_break)) {
        return error_message_set(error,
                                 "the file may be truncated: its last row stops after %" PRId64
                                 " of %" PRId64 " cells, and there is no \"!\". If it is complete, "
                                 "append \"!\"",
                                 parser->x, parser->header_width);
    }
    return true;
}

bool format_read_rle(line_reader *reader, pattern_builder *builder, error_message *error) {
    rle_parser parser = {};
    bool ok = true, has_started = false;
    for (text_span line; ok && !parser.has_terminator && line_reader_read(reader, &line);) {
        // After the header or the first cell, "!" is the terminator and not a comment.
        if (has_started ? span_starts_with(line, "#") : format_is_comment(line)) {
            ok = builder_add_comment(builder, line, reader->line_number, error);
        } else if (!span_is_empty(line)) {
            ok = !has_started && is_header(line) ? read_header(&parser, line, builder, error)
                                                 : read_cells(&parser, line, builder, error);
            has_started = true;
        }
    }
    return ok &&
           (parser.has_terminator || validate_unterminated(&parser, reader->has_line_break, error));
}
