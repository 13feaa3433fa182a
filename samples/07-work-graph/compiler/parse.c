// Parses `#pragma node`, `#pragma output` and the structs that they name.
#include "graph.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define SCAN_NAME "%63[A-Za-z0-9_]" // a scanf() conversion for a char[NAME_SIZE]

static char *read_source(const char *path) {
    constexpr size_t MAX_FILE_SIZE = 1 << 20;
    FILE *file = fopen(path, "rb");
    char *text = calloc(MAX_FILE_SIZE + 1, 1);
    const size_t size = file && text ? fread(text, 1, MAX_FILE_SIZE, file) : 0;
    if (!file || !text || ferror(file) || size == MAX_FILE_SIZE) {
        exit_with_error((source_location){path, 1}, "%s",
                        strerror(size == MAX_FILE_SIZE ? EFBIG : errno));
    }
    fclose(file);
    return text;
}

// Replaces comments with spaces, which preserves line numbers.
static void strip_comments(char *text) {
    for (; (text = strchr(text, '/')); text++) {
        if (text[1] == '/' || text[1] == '*') {
            const char *terminator = text[1] == '*' ? strstr(text + 2, "*/") : nullptr;
            const size_t length =
                terminator ? (size_t)(terminator + 2 - text) : strcspn(text, "\n");
            for (size_t i = 0; i < length; i++) {
                text[i] = text[i] == '\n' ? '\n' : ' ';
            }
        }
    }
}

// ---- Pragmas: lists of attributes of the form key(value) ----

// Set either `identifier` or `number`, which receives the value.
typedef struct attribute_spec {
    const char *key;
    char *identifier;
    unsigned *number, min, max;
    bool is_required, is_present;
} attribute_spec;

static void parse_value(source_location location, attribute_spec *spec, const char *value) {
    spec->is_present = true;
    if (spec->identifier) {
        snprintf(spec->identifier, NAME_SIZE, "%s", value);
        return;
    }
    char *end;
    const unsigned long number = strtoul(value, &end, 10);
    if (*end || number < spec->min || number > spec->max) {
        exit_with_error(location, "%s() takes a number from %u to %u, not %s", spec->key, spec->min,
                        spec->max, value);
    }
    *spec->number = (unsigned)number;
}

// The last element of `specs` has no key.
static void parse_attributes(source_location location, const char *text, attribute_spec *specs) {
    for (int length; *(text += strspn(text, " \t\r")); text += length) {
        char key[NAME_SIZE], value[NAME_SIZE];
        length = 0;
        if (sscanf(text, SCAN_NAME " ( " SCAN_NAME " )%n", key, value, &length) != 2 ||
            length == 0) {
            exit_with_error(location, "expected key(value) at \"%.20s\"", text);
        }
        attribute_spec *spec = specs;
        while (spec->key && strcmp(spec->key, key) != 0) {
            spec++;
        }
        if (!spec->key) {
            exit_with_error(location, "this pragma has no attribute %s()", key);
        }
        parse_value(location, spec, value);
    }
    for (const attribute_spec *spec = specs; spec->key; spec++) {
        if (spec->is_required && !spec->is_present) {
            exit_with_error(location, "this pragma requires %s()", spec->key);
        }
    }
}

// `size` is the value of size(), or 0 if the pragma has none.
static void set_launch_mode(graph_node *node, const char *mode, unsigned size) {
    if (strcmp(mode, "grid") == 0) {
        node->grid_size = size ? size : 1;
        return;
    }
    if (strcmp(mode, "batch") == 0) {
        node->launch_mode = LAUNCH_BATCH;
    } else if (strcmp(mode, "invocation") == 0) {
        node->launch_mode = LAUNCH_INVOCATION;
    } else {
        exit_with_error(node->location, "launch() takes grid, batch or invocation, not %s", mode);
    }
    if (node->grid_size_member[0]) {
        exit_with_error(node->location, "launch(%s) takes no sized_by()", mode);
    }
    if (node->launch_mode == LAUNCH_INVOCATION && size) {
        exit_with_error(node->location, "launch(invocation) takes no size()");
    }
    if (size > GRAPH_WORKGROUP_SIZE) {
        exit_with_error(node->location, "size(%u) of launch(batch) exceeds %d", size,
                        GRAPH_WORKGROUP_SIZE);
    }
    node->batch_size = size ? size : GRAPH_WORKGROUP_SIZE;
}

static graph_node parse_node_pragma(source_location location, const char *text) {
    graph_node node = {.location = location, .batch_size = 1, .grid_size = 1};
    char mode[NAME_SIZE] = "";
    unsigned size = 0;
    attribute_spec specs[] = {
        {"name", .is_required = true, .identifier = node.name},
        {"record", .is_required = true, .identifier = node.record_name},
        {"launch", .is_required = true, .identifier = mode},
        {"index", .number = &node.index, .max = GRAPH_MAX_NODES - 1},
        {"size", .number = &size, .min = 1, .max = GRAPH_MAX_GRID},
        {"sized_by", .identifier = node.grid_size_member},
        {"recursion", .number = &node.max_recursion, .max = GRAPH_MAX_RECURSION},
        {},
    };
    parse_attributes(location, text, specs);
    set_launch_mode(&node, mode, size);
    return node;
}

static node_output parse_output_pragma(source_location location, const char *text) {
    node_output output = {.location = location};
    attribute_spec specs[] = {
        {"name", .is_required = true, .identifier = output.name},
        {"record", .is_required = true, .identifier = output.record_name},
        {"max", .is_required = true, .number = &output.max_records, .min = 1, .max = 4096},
        {},
    };
    parse_attributes(location, text, specs);
    return output;
}

// GLSL lets two declarations share a binding, so a node could overwrite the runtime's buffers.
static void validate_bindings(source_location location, const char *line) {
    for (; (line = strstr(line, "binding")); line++) {
        char value[NAME_SIZE] = "", next = '\0';
        sscanf(line, "binding = " SCAN_NAME " %c", value, &next);
        const unsigned long binding = strtoul(value, nullptr, 0);
        if ((next == ')' || next == ',') &&
            (binding == GRAPH_STATE_BINDING || binding == GRAPH_WORDS_BINDING)) {
            exit_with_error(location, "binding %lu is reserved for the runtime; use 0 to %d",
                            binding, GRAPH_STATE_BINDING - 1);
        }
    }
}

void parse_file(shader_graph *graph, const char *path) {
    source_location location = {path, 1};
    if (graph->file_count == MAX_FILES) {
        exit_with_error(location, "a graph has at most %u files", MAX_FILES);
    }
    char *text = read_source(path);
    strip_comments(text);
    graph->paths[graph->file_count] = path;
    graph->sources[graph->file_count++] = text;

    graph_node *node = nullptr;
    for (; *text; location.line++) {
        char line[1024], pragma[NAME_SIZE] = "";
        const int length = (int)strcspn(text, "\n");
        snprintf(line, sizeof line, "%.*s", length, text);
        text += length + (text[length] == '\n');
        validate_bindings(location, line);
        int attributes_offset = 0;
        sscanf(line, " # pragma " SCAN_NAME "%n", pragma, &attributes_offset);
        if (strcmp(pragma, "node") == 0) {
            if (node) {
                exit_with_error(location, "this file already declares the node %s", node->name);
            }
            if (graph->node_count == GRAPH_MAX_NODES) {
                exit_with_error(location, "a graph has at most %d nodes", GRAPH_MAX_NODES);
            }
            node = &graph->nodes[graph->node_count++];
            *node = parse_node_pragma(location, line + attributes_offset);
        } else if (strcmp(pragma, "output") == 0) {
            if (!node) {
                exit_with_error(location, "#pragma output must follow a #pragma node");
            }
            if (node->output_count == MAX_OUTPUTS) {
                exit_with_error(location, "a node has at most %u outputs", MAX_OUTPUTS);
            }
            node->outputs[node->output_count++] =
                parse_output_pragma(location, line + attributes_offset);
        }
    }
}

// ---- Records ----

// Returns the text after "struct STRUCT_NAME {" in the files before the first node, or nullptr.
static const char *find_struct_body(const shader_graph *graph, const char *struct_name) {
    for (unsigned i = 0; graph->paths[i] != graph->nodes[0].location.path; i++) {
        for (const char *text = graph->sources[i]; (text = strstr(text, "struct")); text++) {
            char name[NAME_SIZE] = "";
            int length = 0;
            sscanf(text, "struct " SCAN_NAME " {%n", name, &length);
            if (length > 0 && strcmp(name, struct_name) == 0) {
                return text + length;
            }
        }
    }
    return nullptr;
}

static bool is_word_type(const char *type) {
    return strcmp(type, "uint") == 0 || strcmp(type, "int") == 0 || strcmp(type, "float") == 0;
}

record_type parse_input_record(const shader_graph *graph, const graph_node *node) {
    const char *text = find_struct_body(graph, node->record_name);
    if (!text) {
        exit_with_error(node->location, "no file before the first node's declares struct %s",
                        node->record_name);
    }
    record_type record = {};
    record_member member = {};
    for (char separator = ';'; *(text += strspn(text, " \t\r\n")) != '}';) {
        int length = 0;
        if (separator == ';') { // after a comma, a member has the previous member's type
            sscanf(text, SCAN_NAME "%n", member.type, &length);
            text += length;
        }
        if (sscanf(text, " " SCAN_NAME " %c%n", member.name, &separator, &length) != 2 ||
            !strchr(",;", separator) || !is_word_type(member.type)) {
            exit_with_error(node->location,
                            "member %u of the record %s must be a scalar uint, int or float",
                            record.member_count + 1, node->record_name);
        }
        if (record.member_count == GRAPH_MAX_RECORD_WORDS) {
            exit_with_error(node->location, "the record %s has more than %d members",
                            node->record_name, GRAPH_MAX_RECORD_WORDS);
        }
        text += length;
        record.members[record.member_count++] = member;
    }
    return record;
}
