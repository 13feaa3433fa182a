// Accumulates the cells, the rule and the position that a format's reader finds.
#ifndef PATTERN_BUILDER_H
#define PATTERN_BUILDER_H

#include "pattern.h"
#include "text_span.h"

// Initialize `result.header.rule` and zero the rest. Coordinates are the file's own until
// builder_finish().
typedef struct pattern_builder {
    pattern result;
    size_t run_capacity;
    int64_t left, top, right, bottom; // the bounding box; `right` and `bottom` are exclusive

    bool has_rule;                   // from a header or a #R line, which override `comment_rule`
    bool is_life_history;            // that rule is LifeHistory, whose extra states annotate Life
    text_span comment_rule;          // from a comment such as "# Rule: B36/S23"
    size_t comment_rule_line_number; // 0 if there is no such comment
    size_t conflicting_rule_line_number; // of a comment with another rule, or 0

    bool has_position; // a #CXRLE line gives the position of the file's (0, 0)
    int64_t position_x, position_y;
} pattern_builder;

bool builder_add_run(pattern_builder *builder, int64_t x, int64_t y, int64_t length,
                     error_message *error);

// text: a rule with an optional grid suffix, such as "B3/S23:T64,48".
bool builder_set_rule(pattern_builder *builder, text_span text, error_message *error);

// line: starts with '#' or '!'. Only a rule or a position in it has an effect.
bool builder_add_comment(pattern_builder *builder, text_span line, size_t line_number,
                         error_message *error);

// Validates the pattern's size and position, and makes the runs relative to the bounding box.
bool builder_finish(pattern_builder *builder, error_message *error);

#endif
