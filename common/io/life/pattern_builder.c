#include "pattern_builder.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Enough for any state of a 16384 x 16384 grid, of which a checkerboard has the most runs.
constexpr int MAX_RUN_COUNT = 16384 * 16384 / 2;

static int64_t get_min(int64_t first, int64_t second) {
    return first < second ? first : second;
}

static int64_t get_max(int64_t first, int64_t second) {
    return first > second ? first : second;
}

// ---- Cells ----

static bool grow_runs(pattern_builder *builder, error_message *error) {
    if (builder->run_capacity >= MAX_RUN_COUNT) {
        return error_message_set(error, "more than %d runs of live cells, which is the limit",
                                 MAX_RUN_COUNT);
    }
    const size_t capacity = builder->run_capacity ? 2 * builder->run_capacity : 256;
    pattern_run *runs = realloc(builder->result.runs, capacity * sizeof *runs);
    if (!runs) {
        return error_message_set(error, "out of memory for %zu runs of live cells", capacity);
    }
    builder->result.runs = runs;
    builder->run_capacity = capacity;
    return true;
}

bool builder_add_run(pattern_builder *builder, int64_t x, int64_t y, int64_t length,
                     error_message *error) {
    pattern *result = &builder->result;
    if (result->run_count == builder->run_capacity && !grow_runs(builder, error)) {
        return false;
    }
    const bool is_first = result->run_count == 0;
    builder->left = is_first ? x : get_min(builder->left, x);
    builder->top = is_first ? y : get_min(builder->top, y);
    builder->right = is_first ? x + length : get_max(builder->right, x + length);
    builder->bottom = is_first ? y + 1 : get_max(builder->bottom, y + 1);

    // Coordinates are stored modulo 2^32, which is exact once builder_finish() subtracts the
    // corner.
    result->runs[result->run_count++] = (pattern_run){(uint32_t)x, (uint32_t)y, (uint32_t)length};
    return true;
}

// ---- The rule and the grid ----

static bool reject_grid(text_span grid, const char *reason, error_message *error) {
    return error_message_set(error,
                             "the grid \":%s\" %s; only a torus (:Tw,h) or a plane (:Pw,h) of 1 to "
                             "%d cells per side is supported",
                             span_get_excerpt(grid).text, reason, PATTERN_MAX_SIDE);
}

static const char *describe_topology(text_span grid) {
    return span_starts_with(grid, "K")   ? "is a Klein bottle"
           : span_starts_with(grid, "C") ? "is a cross-surface"
           : span_starts_with(grid, "S") ? "is a sphere"
                                         : "is unknown";
}

// Parses Golly's notation: "T64,48" is a torus, "P64,48" has dead edges, and "T64" is square.
static bool parse_grid(text_span grid, pattern_header *header, error_message *error) {
    if (span_contains(grid, '+') || span_contains(grid, '-')) {
        return reject_grid(grid, "has shifted edges", error);
    }
    text_span rest = grid;
    const bool is_torus = span_consume(&rest, "T");
    int64_t width = 0;
    if (!(is_torus || span_consume(&rest, "P")) || !span_consume_integer(&rest, &width)) {
        return reject_grid(grid, describe_topology(grid), error);
    }
    int64_t height = width;
    if ((span_consume(&rest, ",") && !span_consume_integer(&rest, &height)) ||
        !span_is_empty(rest)) {
        return reject_grid(grid, "is unknown", error);
    }
    if (width == 0 || height == 0) {
        return reject_grid(grid, "has an infinite side", error);
    }
    if (get_max(width, height) > PATTERN_MAX_SIDE) {
        return reject_grid(grid, "is too large", error);
    }
    header->grid_width = (uint32_t)width;
    header->grid_height = (uint32_t)height;
    header->topology = is_torus ? PATTERN_TORUS : PATTERN_DEAD_EDGES;
    return true;
}

bool builder_set_rule(pattern_builder *builder, text_span text, error_message *error) {
    const text_span rule = span_get_prefix(text, ':');
    text_span grid = {rule.end, text.end};

    // Every supported rule is shorter than an excerpt.
    if (!pattern_parse_rule(span_get_excerpt(rule).text, &builder->result.header.rule, error)) {
        return false;
    }
    builder->has_rule = true;
    builder->is_life_history = span_starts_with(rule, "LifeHistory");
    return !span_consume(&grid, ":") || parse_grid(grid, &builder->result.header, error);
}

// ---- Comments ----

// Parses "Pos=-3,4 Gen=100", in either order.
static bool set_position(pattern_builder *builder, text_span fields, error_message *error) {
    for (text_span rest = fields; !span_is_empty(rest); rest.begin++) {
        if (*rest.begin == 'P' && span_consume(&rest, "Pos")) {
            builder->has_position =
                span_consume(&rest, "=") &&
                span_consume_point(&rest, &builder->position_x, &builder->position_y);
            return builder->has_position ||
                   error_message_set(error, "expected \"Pos=x,y\" but found \"%s\"",
                                     span_get_excerpt(fields).text);
        }
    }
    return true;
}

// Extracts the rule from "!Rule: R", "# rule = R (remark)", "#C Rule B36/S23" and the like.
static bool find_comment_rule(text_span line, text_span *rule) {
    if (!span_consume(&line, "#C") && !span_consume(&line, "#D")) {
        while (span_consume(&line, "#") || span_consume(&line, "!")) {
        }
    }
    if (!span_consume(&line, "Rulestring") && !span_consume(&line, "Rules") &&
        !span_consume(&line, "Rule")) {
        return false;
    }
    const bool has_separator = span_consume(&line, ":") || span_consume(&line, "=");
    *rule = span_trim(span_get_prefix(line, '('));

    // Without a separator, the line may be prose that begins with the word.
    pattern_rule parsed;
    error_message ignored;
    return has_separator || span_contains(span_get_prefix(*rule, ' '), '/') ||
           pattern_parse_rule(span_get_excerpt(*rule).text, &parsed, &ignored);
}

bool builder_add_comment(pattern_builder *builder, text_span line, size_t line_number,
                         error_message *error) {
    if (span_consume(&line, "#CXRLE")) {
        return set_position(builder, line, error);
    }
    if (span_consume(&line, "#R ") || span_consume(&line, "#R\t")) {
        // Old RLE files use #R for a position on the screen, which is ignored.
        int64_t x, y;
        return span_consume_point(&line, &x, &y) || builder_set_rule(builder, line, error);
    }
    text_span rule;
    if (!find_comment_rule(line, &rule)) {
        return true;
    }
    if (builder->comment_rule_line_number &&
        strcmp(span_get_excerpt(rule).text, span_get_excerpt(builder->comment_rule).text) != 0) {
        builder->conflicting_rule_line_number = line_number;
    } else {
        builder->comment_rule = rule;
        builder->comment_rule_line_number = line_number;
    }
    return true;
}

static bool apply_comment_rule(pattern_builder *builder, error_message *error) {
    if (builder->has_rule || !builder->comment_rule_line_number) {
        return true;
    }
    if (builder->conflicting_rule_line_number) {
        return error_message_set(error, "lines %zu and %zu name different rules",
                                 builder->comment_rule_line_number,
                                 builder->conflicting_rule_line_number);
    }
    error_message cause;
    return builder_set_rule(builder, builder->comment_rule, &cause) ||
           error_message_set(error, "line %zu: %s", builder->comment_rule_line_number, cause.text);
}

// ---- The result ----

// Converts the position from Golly's coordinates, whose origin is the centre of the grid.
static bool position_on_grid(pattern_header *header, bool has_position, error_message *error) {
    const int64_t width = header->width, height = header->height;
    header->left = header->grid_width / 2 + (has_position ? header->left : -(width / 2));
    header->top = header->grid_height / 2 + (has_position ? header->top : -(height / 2));
    if (header->left < 0 || header->top < 0 || header->left + width > header->grid_width ||
        header->top + height > header->grid_height) {
        return error_message_set(
            error,
            "the pattern, %" PRId64 " x %" PRId64 " cells from column %" PRId64 " and row %" PRId64
            ", does not fit its own grid of %" PRIu32 " x %" PRIu32,
            width, height, header->left, header->top, header->grid_width, header->grid_height);
    }
    return true;
}

bool builder_finish(pattern_builder *builder, error_message *error) {
    if (!apply_comment_rule(builder, error)) {
        return false;
    }
    const int64_t width = builder->right - builder->left, height = builder->bottom - builder->top;
    if (get_max(width, height) > PATTERN_MAX_SIDE) {
        return error_message_set(error,
                                 "the pattern is %" PRId64 " x %" PRId64
                                 " cells, and the largest grid is %d x %d",
                                 width, height, PATTERN_MAX_SIDE, PATTERN_MAX_SIDE);
    }
    pattern *result = &builder->result;
    if (result->run_count == 0) {
        return true;
    }
    for (size_t i = 0; i < result->run_count; i++) {
        result->runs[i].x -= (uint32_t)builder->left;
        result->runs[i].y -= (uint32_t)builder->top;
    }
    pattern_header *header = &result->header;
    header->width = (uint32_t)width;
    header->height = (uint32_t)height;
    if (builder->has_position) {
        header->left = builder->position_x + builder->left;
        header->top = builder->position_y + builder->top;
    }
    return header->topology == PATTERN_UNBOUNDED ||
           position_on_grid(header, builder->has_position, error);
}
