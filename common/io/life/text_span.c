#include "text_span.h"

#include <ctype.h>
#include <string.h>

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

// Consumes `character`, in either case, without skipping blanks.
static bool consume_character(text_span *text, char character) {
    if (span_is_empty(*text) ||
        tolower((unsigned char)*text->begin) != tolower((unsigned char)character)) {
        return false;
    }
    text->begin++;
    return true;
}

bool span_is_empty(text_span text) {
    return text.begin == text.end;
}

bool span_contains(text_span text, char character) {
    return memchr(text.begin, character, (size_t)(text.end - text.begin)) != nullptr;
}

bool span_contains_only(text_span text, const char *characters) {
    while (!span_is_empty(text) && *text.begin && strchr(characters, *text.begin)) {
        text.begin++;
    }
    return span_is_empty(text);
}

text_span span_get_prefix(text_span text, char delimiter) {
    const char *end = memchr(text.begin, delimiter, (size_t)(text.end - text.begin));
    return (text_span){text.begin, end ? end : text.end};
}

text_span span_trim(text_span text) {
    span_skip_blanks(&text);
    while (!span_is_empty(text) && is_blank(text.end[-1])) {
        text.end--;
    }
    return text;
}

void span_skip_blanks(text_span *text) {
    while (!span_is_empty(*text) && is_blank(*text->begin)) {
        text->begin++;
    }
}

bool span_consume(text_span *text, const char *prefix) {
    text_span rest = *text;
    span_skip_blanks(&rest);
    for (; *prefix; prefix++) {
        if (!consume_character(&rest, *prefix)) {
            return false;
        }
    }
    *text = rest;
    return true;
}

bool span_starts_with(text_span text, const char *prefix) {
    return span_consume(&text, prefix);
}

bool span_consume_integer(text_span *text, int64_t *value) {
    text_span rest = *text;
    span_skip_blanks(&rest);
    const bool is_negative = !consume_character(&rest, '+') && consume_character(&rest, '-');

    const char *digits = rest.begin;
    int64_t magnitude = 0;
    while (!span_is_empty(rest) && isdigit((unsigned char)*rest.begin) && magnitude <= INT32_MAX) {
        magnitude = magnitude * 10 + (*rest.begin++ - '0');
    }
    if (rest.begin == digits || magnitude > INT32_MAX) {
        return false;
    }
    *value = is_negative ? -magnitude : magnitude;
    *text = rest;
    return true;
}

bool span_consume_point(text_span *text, int64_t *x, int64_t *y) {
    text_span rest = *text;
    if (!span_consume_integer(&rest, x)) {
        return false;
    }
    span_consume(&rest, ",");
    if (!span_consume_integer(&rest, y)) {
        return false;
    }
    *text = rest;
    return true;
}

span_excerpt span_get_excerpt(text_span text) {
    span_excerpt excerpt = {};
    size_t length = 0;
    span_skip_blanks(&text);
    for (; !span_is_empty(text) && length < sizeof excerpt.text - sizeof "..."; text.begin++) {
        excerpt.text[length++] = isprint((unsigned char)*text.begin) ? *text.begin : (char)'?';
    }
    if (!span_is_empty(text)) {
        memcpy(excerpt.text + length, "...", sizeof "...");
    }
    return excerpt;
}

bool line_reader_read(line_reader *reader, text_span *line) {
    text_span *rest = &reader->rest;
    if (span_is_empty(*rest)) {
        return false;
    }
    const char *start = rest->begin;
    while (!span_is_empty(*rest) && *rest->begin != '\r' && *rest->begin != '\n') {
        rest->begin++;
    }
    *line = span_trim((text_span){start, rest->begin});
    reader->has_line_break = !span_is_empty(*rest);
    consume_character(rest, '\r');
    consume_character(rest, '\n');
    reader->line_number++;
    reader->indent = (size_t)(line->begin - start);
    return true;
}
