#define _POSIX_C_SOURCE 200809L

#include "table_cell.h"

#include "number_text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

char cell_detect_delimiter(const char *line, bool allows_tab) {
    for (const char *delimiter = allows_tab ? ";\t," : ";,"; *delimiter; delimiter++) {
        bool is_quoted = false;
        for (const char *next = line; *next; next++) {
            is_quoted ^= *next == '"';
            if (*next == *delimiter && !is_quoted) {
                return *delimiter;
            }
        }
    }
    return 0;
}

cell cell_take(const char **cursor, char delimiter) {
    const char *padding = delimiter == '\t' ? " " : " \t";
    const char *start = *cursor + strspn(*cursor, padding), *end = start;
    bool is_quoted = false;
    for (; *end &&
           (is_quoted || (delimiter == ' ' ? !isblank((unsigned char)*end) : *end != delimiter));
         end++) {
        is_quoted ^= *end == '"' && *start == '"';
    }
    *cursor = *end && (delimiter != ' ' || end[strspn(end, padding)]) ? end + 1 : nullptr;
    for (int pass = 0; pass < 2; pass++) { // trims outside the quotes, and then inside
        while (end > start && isblank((unsigned char)end[-1])) {
            end--;
        }
        if (pass == 0 && end - start >= 2 && *start == '"' && end[-1] == '"') {
            start += 1 + strspn(start + 1, " \t");
            end--;
        }
    }
    return (cell){start, (size_t)(end - start), is_quoted};
}

size_t cell_find(const char *line, char delimiter, const char *name, size_t *index) {
    size_t match_count = 0;
    for (size_t i = 0; line; i++) {
        const cell next = cell_take(&line, delimiter);
        if (next.length == strlen(name) && strncmp(next.text, name, next.length) == 0) {
            *index = i;
            match_count++;
        }
    }
    return match_count;
}

bool cell_is_word(cell field, const char *word) {
    return field.length == strlen(word) && strncasecmp(field.text, word, field.length) == 0;
}

bool cell_is_number(cell field) {
    uint32_t word;
    return number_from_text(NUMBER_F32, field.text, field.length, &word) != NUMBER_MALFORMED;
}

bool cell_is_name(cell field) {
    static const char *const markers[] = {"na",        "n/a",  "<na>", "#n/a",    "null",
                                          "none",      "nil",  "\\n",  "missing", "unknown",
                                          "undefined", "true", "false"};
    for (size_t i = 0; i < sizeof markers / sizeof *markers; i++) {
        if (cell_is_word(field, markers[i])) {
            return false;
        }
    }
    const bool resembles_digits =
        field.length != 1 && strspn(field.text, "0123456789.OoIl") >= field.length;
    if (resembles_digits || cell_is_number(field) ||
        (field.text[0] == '#' && strchr("!?", field.text[field.length - 1]))) { // #DIV/0!
        return false;
    }
    const bool has_year = strspn(field.text, "0123456789") == 4 && field.text[4] == ' ';
    for (size_t i = has_year ? 4 : 0; i < field.length && !isdigit((uint8_t)field.text[i]); i++) {
        // In UTF-8, E2 and EF start symbols, such as the minus sign and the full-width digits.
        const uint8_t byte = (uint8_t)field.text[i];
        if (isalpha(byte) || (byte >= 0xC3 && byte != 0xE2 && byte != 0xEF)) {
            return true;
        }
    }
    return false;
}

uint64_t cell_match_all(const char *line, char delimiter, bool (*predicate)(cell)) {
    uint64_t mask = 0;
    for (int i = 0; line && i < 64; i++) {
        mask |= (uint64_t)predicate(cell_take(&line, delimiter)) << i;
    }
    return mask;
}
