#include "pattern_rule.h"

#include "text_span.h"

#include <ctype.h>
#include <string.h>

static const struct {
    const char *name, *counts;
} named_rules[] = {
    {"Life", "B3/S23"},
    {"Conway", "B3/S23"},
    {"Conway's Life", "B3/S23"},
    {"LifeHistory", "B3/S23"},
    {"HighLife", "B36/S23"},
    {"Seeds", "B2/S"},
    {"Day & Night", "B3678/S34678"},
    {"DayAndNight", "B3678/S34678"},
};

static text_span make_span(const char *text) {
    return (text_span){text, text + strlen(text)};
}

// Returns the notation of a named rule, or `text` itself if it is not a name.
static text_span resolve_name(const char *text) {
    for (size_t i = 0; i < sizeof named_rules / sizeof *named_rules; i++) {
        text_span rest = make_span(text);
        if (span_consume(&rest, named_rules[i].name) && span_is_empty(rest)) {
            return make_span(named_rules[i].counts);
        }
    }
    return make_span(text);
}

static uint32_t consume_counts(text_span *text) {
    uint32_t mask = 0;
    span_skip_blanks(text);
    while (!span_is_empty(*text) && *text->begin >= '0' && *text->begin <= '8') {
        mask |= 1u << (*text->begin++ - '0');
    }
    span_skip_blanks(text);
    return mask;
}

// Other families extend this notation, so the character at which parsing stopped identifies them.
static const char *describe_family(text_span parsed, char next) {
    if (parsed.end - parsed.begin < 2 || next == '\0') {
        return "is unknown";
    }
    switch (tolower((unsigned char)next)) {
    case '/': return "has more than two states";
    case 'h': return "is for a hexagonal grid";
    case 'v': return "uses the von Neumann neighbourhood";
    case '9': return "counts more than 8 neighbours";
    case ':': return "names a grid, which only a pattern file can do";
    default: break;
    }
    bool has_configuration =
        isdigit((unsigned char)parsed.end[-1]) && strchr("-aceijknqrtwyz", next);
    return has_configuration ? "is non-totalistic (it depends on where the neighbours are)"
                             : "is unknown";
}

bool pattern_parse_rule(const char *text, pattern_rule *rule, error_message *error) {
    const text_span notation = resolve_name(text);
    text_span rest = notation;

    // Without letters, survival comes first.
    bool birth_first = span_consume(&rest, "B");
    bool has_letters = birth_first || span_consume(&rest, "S");
    uint32_t first_mask = consume_counts(&rest);
    bool has_separator = span_consume(&rest, "/") || span_consume(&rest, "_");
    span_consume(&rest, birth_first ? "S" : "B");
    uint32_t second_mask = consume_counts(&rest);

    if (!span_is_empty(rest) || !(has_letters || has_separator)) {
        return error_message_set(
            error,
            "the rule \"%s\" %s; only Life-like rules are supported, such as B3/S23 or "
            "B36/S23",
            span_get_excerpt(notation).text,
            describe_family((text_span){notation.begin, rest.begin}, *rest.begin));
    }
    *rule = birth_first ? (pattern_rule){.birth = first_mask, .survival = second_mask}
                        : (pattern_rule){.birth = second_mask, .survival = first_mask};
    return true;
}

static char *append_counts(char *cursor, char letter, uint32_t mask) {
    *cursor++ = letter;
    for (int count = 0; count <= 8; count++) {
        if (mask >> count & 1) {
            *cursor++ = (char)('0' + count);
        }
    }
    return cursor;
}

pattern_rule_string pattern_format_rule(pattern_rule rule) {
    pattern_rule_string result = {};
    char *cursor = append_counts(result.text, 'B', rule.birth);
    *cursor++ = '/';
    append_counts(cursor, 'S', rule.survival);
    return result;
}
