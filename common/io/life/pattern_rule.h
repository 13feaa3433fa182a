// The notation of Life-like rules: the neighbour counts at which a cell is born or survives.
#ifndef PATTERN_RULE_H
#define PATTERN_RULE_H

#include "error_message.h"

#include <stdint.h>

// Bit n of each mask stands for n live neighbours, 0 to 8.
typedef struct pattern_rule {
    uint32_t birth, survival;
} pattern_rule;

constexpr pattern_rule PATTERN_DEFAULT_RULE = {.birth = 1u << 3, .survival = 1u << 2 | 1u << 3};

// text: "B36/S23", "23/36" (survival first) or a name such as "HighLife", without a grid suffix.
[[nodiscard]] bool pattern_parse_rule(const char *text, pattern_rule *rule, error_message *error);

typedef struct pattern_rule_string {
    char text[24];
} pattern_rule_string;

// Returns the rule in the form "B36/S23".
pattern_rule_string pattern_format_rule(pattern_rule rule);

#endif
