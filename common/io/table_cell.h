// Internal: splits a line of text into cells, and classifies them. A `delimiter` of ' ' is any run
// of spaces and tabs, and one of 0 makes the whole line one cell.
#ifndef TABLE_CELL_H
#define TABLE_CELL_H

#include <stddef.h>
#include <stdint.h>

typedef struct cell {
    const char *text; // without quotes and padding
    size_t length;
    bool has_open_quote;
} cell;

// The delimiter that `line` uses outside quotes, or 0. A semicolon wins, because it goes with
// decimal commas. Unless `allows_tab`, a tab counts as a space.
char cell_detect_delimiter(const char *line, bool allows_tab);

// Returns the cell at `*cursor`, and advances that to the next cell, or to nullptr after the last.
cell cell_take(const char **cursor, char delimiter);

// How many cells of `line` are `name`. `index` receives the index of the last.
size_t cell_find(const char *line, char delimiter, const char *name, size_t *index);

// Whether `field` is `word`, ignoring case.
bool cell_is_word(cell field, const char *word);

bool cell_is_number(cell field);

// "V1", "(m)" and "2024 sales" are names. Numbers, mistyped numbers ("12x", "lO", "$5") and the
// markers of a missing value are not, so that none is skipped as a header.
bool cell_is_name(cell field);

// A bit for each of the first 64 cells of `line` that meets `predicate`.
uint64_t cell_match_all(const char *line, char delimiter, bool (*predicate)(cell));

#endif
