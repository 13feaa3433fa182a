// Reads a pattern from a file, from standard input, or from the built-in table.
#include "pattern.h"

#include "file_contents.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

// docs/life-files.md describes and credits each one.
static const struct {
    const char *name, *rle;
} built_in_patterns[] = {
    {"acorn", "bo$3bo$2o2b3o!"},
    {"diehard", "6bo$2o$bo3b3o!"},
    {"glider", "bo$2bo$3o!"},
    {"gosper-gun", "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
                   "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"},
    {"lwss", "o2bo$4bo$o3bo$b4o!"},
    {"pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!"},
    {"pulsar", "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$"
               "2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"},
    {"r-pentomino", "b2o$2o$bo!"},
};
constexpr size_t BUILT_IN_COUNT = sizeof built_in_patterns / sizeof *built_in_patterns;

static bool read_built_in(const char *name, pattern *result, error_message *error) {
    for (size_t i = 0; i < BUILT_IN_COUNT; i++) {
        if (strcasecmp(name, built_in_patterns[i].name) == 0) {
            return pattern_parse(built_in_patterns[i].rle, strlen(built_in_patterns[i].rle), result,
                                 error);
        }
    }
    char names[BUILT_IN_COUNT * 24], *cursor = names;
    for (size_t i = 0; i < BUILT_IN_COUNT; i++) {
        cursor += sprintf(cursor, "%s%.20s", i ? ", " : "", built_in_patterns[i].name);
    }
    return error_message_set(error, "no such file, and not a built-in pattern (%s)", names);
}

static bool read_file(const char *path, pattern *result, error_message *error) {
    file_contents file;
    bool ok = file_read_contents(path, &file, error) &&
              pattern_parse(file.bytes, file.size, result, error);
    free(file.bytes);
    return ok;
}

bool pattern_read(const char *path, pattern *result, error_message *error) {
    bool is_standard_input = strcmp(path, "-") == 0;
    bool is_missing = !is_standard_input && access(path, F_OK) != 0 && errno == ENOENT;
    error_message cause;
    bool ok = is_missing ? read_built_in(path, result, &cause) : read_file(path, result, &cause);
    return ok || error_message_set(error, "%s: %s", is_standard_input ? "standard input" : path,
                                   cause.text);
}
