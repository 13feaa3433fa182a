// Generates the C header: the graph's work_graph_program, and a typed start function per entry
// node.
#include "graph.h"

#include <string.h>

static void write_program(FILE *file, const shader_graph *graph) {
    const char *name = graph->name;
    fprintf(file, "static const work_graph_program %s_program = {\n", name);
    fprintf(file, "    .name = \"%s\",\n", name);
    fprintf(file, "    .levels_shader = &%s_levels_shader,\n", name);
    fprintf(file, "    .queue_shader = &%s_queue_shader,\n", name);
    fprintf(file, "    .record_words = %u,\n", graph->record_words);
    fprintf(file, "    .node_count = %u,\n    .nodes = {\n", graph->node_count);
    for (const graph_node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        fprintf(file, "        {\"%s\", %u, %u, %u, %u, %u, %d, %d},\n", node->name, node->index,
                node->batch_size, node->grid_size, node->grid_size_word, node->max_recursion,
                node->output_capacity > 0, node->is_entry);
    }
    fputs("    },\n    .topological_order = {", file);
    for (unsigned i = 0; i < graph->node_count; i++) {
        fprintf(file, "%u, ", graph->topological_order[i]);
    }
    fputs("},\n};\n", file);
}

static void write_start_function(FILE *file, const shader_graph *graph, unsigned id) {
    const graph_node *node = &graph->nodes[id];
    char name[2 * NAME_SIZE];
    node->index ? snprintf(name, sizeof name, "%s_%u", node->name, node->index)
                : snprintf(name, sizeof name, "%s", node->name);
    fputs("\ntypedef struct {\n", file);
    for (unsigned i = 0; i < node->input_record.member_count; i++) {
        const record_member *member = &node->input_record.members[i];
        const char *type_suffix = strcmp(member->type, "float") == 0 ? "" : "32_t";
        fprintf(file, "    %s%s %s;\n", member->type, type_suffix, member->name);
    }
    fprintf(file, "} %s_%s_record;\n\n", graph->name, name);
    fprintf(file,
            "static inline void %s_start_%s(work_graph *graph, %s_%s_record record) {\n"
            "    uint32_t words[GRAPH_MAX_RECORD_WORDS] = {0};\n"
            "    memcpy(words, &record, sizeof record);\n"
            "    work_graph_start(graph, \"%s\", %u, words);\n}\n",
            graph->name, name, graph->name, name, graph->name, id);
}

void write_header(FILE *file, const shader_graph *graph) {
    fprintf(file, "#pragma once\n\n#include \"%s.comp.h\"\n#include \"work_graph.h\"\n\n",
            graph->name);
    fputs("#include <string.h>\n\n", file);
    write_program(file, graph);
    for (unsigned id = 0; id < graph->node_count; id++) {
        if (graph->nodes[id].is_entry) {
            write_start_function(file, graph, id);
        }
    }
}
