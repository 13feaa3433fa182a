// Prints a test case as a table: one column per 1D array, and up to MAX_COLUMNS per 2D array.
#include "test_case.h"

#include <stdio.h>

constexpr uint32_t MAX_ROWS = 8;
constexpr uint32_t MAX_COLUMNS = 4;

typedef struct table_view {
    uint32_t top, left;
    int column_count, cell_width; // columns per array, and characters per column
} table_view;

static void print_cell(const test_case *test, const guarded_array *array, uint32_t index,
                       int cell_width) {
    const uint32_t word = array->words[index];
    const char mark = array == &test->actual && word != test->expected.words[index] ? '*' : ' ';
    char text[16];
    const bool fits = snprintf(text, sizeof text, "%u", word) <= cell_width;
    printf("%*s%c", cell_width,
           word == UNWRITTEN_WORD                        ? "-"
           : word == GUARD_WORD && index >= array->count ? "end"
           : fits                                        ? text
                                                         : "big",
           mark);
}

// Of the guard words, only the first and those that were overwritten are shown.
static bool is_visible(const test_case *test, const guarded_array *array, uint32_t index) {
    const bool is_result = array == &test->expected || array == &test->actual;
    return index < array->count + !array->width ||
           (is_result && index < array->count + GUARD_WORD_COUNT &&
            test->actual.words[index] != GUARD_WORD);
}

static void print_array_row(const test_case *test, const guarded_array *array, uint32_t row,
                            const table_view *view) {
    const uint32_t width = array->width ? array->width : 1;
    for (uint32_t x = view->left; x < view->left + (uint32_t)view->column_count; x++) {
        if (x < width && is_visible(test, array, row * width + x)) {
            print_cell(test, array, row * width + x, view->cell_width);
        } else {
            printf("%*s", view->cell_width + 1, "");
        }
    }
}

void test_case_print_table(const test_case *test, uint32_t center_index) {
    const guarded_array *const arrays[] = {&test->values, &test->others, &test->expected,
                                           &test->actual};
    static const char *const names[] = {"values", "others", "expected", "actual"};
    const bool is_2d = test->expected.width > 0;
    const uint32_t width = is_2d ? test->expected.width : 1, row = center_index / width;
    const table_view view = {.top = row < MAX_ROWS ? 0 : row - MAX_ROWS / 2,
                             .left = center_index % width / MAX_COLUMNS * MAX_COLUMNS,
                             .column_count = is_2d ? MAX_COLUMNS : 1,
                             .cell_width = is_2d ? 4 : 10};

    printf("  %5s", is_2d ? "row" : "index");
    for (int i = 0; i < 4; i++) {
        if (arrays[i]->count > 0) {
            printf(" |%*s ", view.column_count * (view.cell_width + 1) - 1, names[i]);
        }
    }
    putchar('\n');
    for (uint32_t y = view.top; y < view.top + MAX_ROWS; y++) {
        if (!is_visible(test, &test->actual, y * width + view.left) && y > row &&
            !is_visible(test, &test->values, y * (is_2d ? test->values.width : 1))) {
            break;
        }
        printf("  %5u", y);
        for (int i = 0; i < 4; i++) {
            if (arrays[i]->count > 0) {
                fputs(" |", stdout);
                print_array_row(test, arrays[i], y, &view);
            }
        }
        putchar('\n');
    }
    printf("  (* wrong, - never written%s",
           test->puzzle->allows_any_order ? ", both results sorted" : "");
    if (width > MAX_COLUMNS) {
        printf(", from column %u", view.left);
    }
    puts(")");
}
