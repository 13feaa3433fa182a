// Reads Life patterns: RLE, plaintext, Life 1.05 and 1.06, optionally gzipped.
// docs/life-files.md specifies what is accepted.
#ifndef PATTERN_H
#define PATTERN_H

#include "pattern_rule.h"

#include <stddef.h>

constexpr int PATTERN_MAX_SIDE = 131072; // of a pattern's bounding box, and of its grid

typedef enum pattern_topology : uint8_t {
    PATTERN_UNBOUNDED, // the file names no grid
    PATTERN_TORUS,
    PATTERN_DEAD_EDGES,
} pattern_topology;

// `length` consecutive live cells in one row. x increases to the right and y downwards.
typedef struct pattern_run {
    uint32_t x, y, length;
} pattern_run;

// The rule and the geometry of a pattern.
typedef struct pattern_header {
    pattern_rule rule; // B3/S23 unless the file names another
    pattern_topology topology;
    uint32_t grid_width, grid_height; // 0 if unbounded

    // A rectangle that contains all live cells. On a grid, (0, 0) is the grid's top left cell.
    int64_t left, top;
    uint32_t width, height;
} pattern_header;

typedef struct pattern {
    pattern_header header; // its rectangle is the bounding box of the live cells
    pattern_run *runs;     // relative to that box, in any order; they may overlap
    size_t run_count;
} pattern;

// path: a file, "-" for standard input, or the name of a built-in pattern if no such file exists.
// result: on success, to be released with pattern_free().
[[nodiscard]] bool pattern_read(const char *path, pattern *result, error_message *error);

// Like pattern_read(), for `size` bytes of uncompressed `text`, which need no terminator.
[[nodiscard]] bool pattern_parse(const char *text, size_t size, pattern *result,
                                 error_message *error);

void pattern_free(pattern *loaded);

#endif
