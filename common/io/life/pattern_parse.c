// Detects a pattern's format from its content. The extension is not enough: .lif covers two
// formats.
#include "formats.h"

#include <stdlib.h>

// File types that are often mistaken for a supported one.
static const struct {
    const char *signature, *message;
} unsupported_formats[] = {
    {"[M2]", "this is a macrocell file; save it from Golly as RLE"},
    {"#MCell", "this is an MCell file; save it from Golly as RLE"},
    {"<", "this is a web page (HTML), not a pattern; download the raw file"},
    {"PK\3\4", "this is a zip archive; extract it first"},
#ifndef HAVE_ZLIB
    {"\x1f\x8b", "a gzipped file needs zlib, which this build lacks; decompress it with gunzip"},
#endif
};

static bool validate_file_type(text_span line, error_message *error) {
    for (size_t i = 0; i < sizeof unsupported_formats / sizeof *unsupported_formats; i++) {
        if (span_starts_with(line, unsupported_formats[i].signature)) {
            return error_message_set(error, "%s", unsupported_formats[i].message);
        }
    }
    return !span_contains(line, '\0') ||
           error_message_set(error, "this is not ASCII or UTF-8 text: it has zero bytes");
}

// For a file that does not name its format. RLE has #P lines too, so they alone prove nothing.
static format_function *detect_format_of_line(text_span line, bool has_position_line) {
    if (format_is_cell_row(line)) {
        return has_position_line ? format_read_life_105 : format_read_plaintext;
    }
    int64_t x, y;
    return span_consume_point(&line, &x, &y) ? format_read_life_106 : format_read_rle;
}

// Reads up to the first line that cannot be a comment. Returns nullptr if no format matches.
static format_function *detect_format(line_reader reader, error_message *error) {
    bool has_position_line = false;
    format_function *fallback = nullptr; // for a file whose rows all start with '#'
    for (text_span line; line_reader_read(&reader, &line);) {
        if (!validate_file_type(line, error)) {
            return nullptr;
        }
        if (span_starts_with(line, "#Life 1.05")) {
            return format_read_life_105;
        }
        if (span_starts_with(line, "#Life 1.06")) {
            return format_read_life_106;
        }
        if (!span_is_empty(line) && !format_is_comment(line)) {
            return detect_format_of_line(line, has_position_line);
        }
        if (format_is_cell_row(line)) {
            fallback = detect_format_of_line(line, has_position_line);
        }
        has_position_line |= span_starts_with(line, "#P");
    }
    if (!fallback) {
        error_message_set(error, "there is no pattern: the file is empty or has only comments");
    }
    return fallback;
}

static bool read_lines(line_reader reader, pattern_builder *builder, error_message *error) {
    format_function *read_format = detect_format(reader, error);
    error_message cause;
    return read_format &&
           (read_format(&reader, builder, &cause) ||
            error_message_set(error, "line %zu: %s", reader.line_number, cause.text));
}

bool pattern_parse(const char *text, size_t size, pattern *result, error_message *error) {
    line_reader reader = {.rest = {text, text + size}};
    span_consume(&reader.rest, "\xef\xbb\xbf"); // a byte order mark

    pattern_builder builder = {.result.header.rule = PATTERN_DEFAULT_RULE};
    bool ok = read_lines(reader, &builder, error) && builder_finish(&builder, error);
    *result = builder.result;
    if (!ok) {
        pattern_free(result);
    }
    return ok;
}

void pattern_free(pattern *loaded) {
    free(loaded->runs);
    *loaded = (pattern){};
}
