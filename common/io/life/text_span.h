// A view of text that is consumed from the front, and a reader that splits text into lines.
// "Blanks" are spaces and tabs.
#ifndef TEXT_SPAN_H
#define TEXT_SPAN_H

#include <stddef.h>
#include <stdint.h>

typedef struct text_span {
    const char *begin, *end; // `end` is exclusive
} text_span;

bool span_is_empty(text_span text);
bool span_contains(text_span text, char character);
bool span_contains_only(text_span text, const char *characters);
bool span_starts_with(text_span text, const char *prefix); // matches as span_consume() does

// The text before the first `delimiter`, or all of it.
text_span span_get_prefix(text_span text, char delimiter);

text_span span_trim(text_span text); // removes the blanks at both ends
void span_skip_blanks(text_span *text);

// Each skips blanks and consumes one token, or returns false and leaves `text` unchanged.
bool span_consume(text_span *text, const char *prefix);           // case-insensitive
bool span_consume_integer(text_span *text, int64_t *value);       // magnitude up to INT32_MAX
bool span_consume_point(text_span *text, int64_t *x, int64_t *y); // "3 -4" or "3,-4"

typedef struct span_excerpt {
    char text[44];
} span_excerpt;

// The start of the text as a string, with '?' for each unprintable character.
span_excerpt span_get_excerpt(text_span text);

typedef struct line_reader {
    text_span rest;

    // Of the line last read:
    size_t line_number, indent;
    bool has_line_break;
} line_reader;

// Reads the next line, trimmed. LF, CRLF and CR all end a line. Returns false at the end.
bool line_reader_read(line_reader *reader, text_span *line);

#endif
