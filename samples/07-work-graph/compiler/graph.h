// The graph compiler's representation of a graph. The compiler is a build tool: it parses the
// declarations in the nodes' GLSL, links outputs to nodes by name, and generates GLSL and C.
#ifndef GRAPH_H
#define GRAPH_H

#include "graph_limits.h"

#include <stdio.h>

constexpr unsigned MAX_FILES = 64;
constexpr unsigned MAX_OUTPUTS = 16;
constexpr unsigned NAME_SIZE = 64;

typedef struct source_location {
    const char *path;
    unsigned line;
} source_location;

typedef struct record_member {
    char type[NAME_SIZE], name[NAME_SIZE];
} record_member;

typedef struct record_type {
    record_member members[GRAPH_MAX_RECORD_WORDS];
    unsigned member_count;
} record_type;

typedef struct node_output {
    source_location location;
    char name[NAME_SIZE], record_name[NAME_SIZE];
    unsigned max_records;

    // Set by link_graph(): the IDs of the nodes with this name, in the order of their index().
    unsigned target_ids[GRAPH_MAX_NODES], target_count;
} node_output;

// Direct3D 12 calls these broadcasting, coalescing and thread launch.
typedef enum launch_mode { LAUNCH_GRID, LAUNCH_BATCH, LAUNCH_INVOCATION } launch_mode;

// A node's ID is its index in shader_graph.nodes[].
typedef struct graph_node {
    source_location location;
    char name[NAME_SIZE], record_name[NAME_SIZE], grid_size_member[NAME_SIZE];
    unsigned index, max_recursion;
    launch_mode launch_mode;
    unsigned batch_size, grid_size;
    node_output outputs[MAX_OUTPUTS];
    unsigned output_count;

    // Set by link_graph(). NodeInfo in graph_records.glsl describes the numbers.
    record_type input_record;
    unsigned grid_size_word, target_mask, output_offset, output_capacity;
    bool is_entry; // no other node has an output to it
} graph_node;

typedef struct shader_graph {
    const char *name;
    const char *paths[MAX_FILES];
    char *sources[MAX_FILES]; // with comments replaced by spaces
    unsigned file_count;
    graph_node nodes[GRAPH_MAX_NODES];
    unsigned node_count;

    // Set by link_graph().
    unsigned topological_order[GRAPH_MAX_NODES]; // node IDs, producers first
    unsigned record_words, output_capacity;
} shader_graph;

// Prints "PATH:LINE: error: MESSAGE", and exits with status 1.
[[noreturn, gnu::format(printf, 2, 3)]] void exit_with_error(source_location location,
                                                             const char *format, ...);

void parse_file(shader_graph *graph, const char *path);
record_type parse_input_record(const shader_graph *graph, const graph_node *node);
void link_graph(shader_graph *graph);

// `scheduler` is "levels" or "queue".
void write_shader(FILE *file, const shader_graph *graph, const char *scheduler);
void write_header(FILE *file, const shader_graph *graph);

#endif
