// Generates the GLSL that combines all nodes and one scheduler into one shader.
#include "graph.h"

#include <string.h>

static const char *get_basename(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool is_float(const record_member *member) {
    return strcmp(member->type, "float") == 0;
}

// graph_record_ID(i) unpacks input record i into the node's record type.
static void write_unpack_function(FILE *file, const graph_node *node, unsigned id) {
    fprintf(file, "%s graph_record_%u(uint i) {\n    return %s(", node->record_name, id,
            node->record_name);
    for (unsigned word = 0; word < node->input_record.member_count; word++) {
        const record_member *member = &node->input_record.members[word];
        fprintf(file, "%s%s(graph_input_records[i].words[%u])", word ? ", " : "",
                is_float(member) ? "uintBitsToFloat" : member->type, word);
    }
    fputs(");\n}\n", file);
}

// graph_send_ID_NAME([index,] record) packs a record into words, and enqueues them.
static void write_send_functions(FILE *file, const shader_graph *graph, unsigned id,
                                 const node_output *output) {
    const record_type *record = &graph->nodes[output->target_ids[0]].input_record;
    fprintf(file, "void graph_send_%u_%s(uint index, %s record) {\n", id, output->name,
            output->record_name);
    fputs("    uint words[] = {", file);
    for (unsigned word = 0; word < graph->record_words; word++) {
        if (word < record->member_count) {
            const record_member *member = &record->members[word];
            fprintf(file, "%s(record.%s), ", is_float(member) ? "floatBitsToUint" : "uint",
                    member->name);
        } else {
            fputs("0u, ", file);
        }
    }
    fputs("};\n    switch (index) {\n", file);
    for (unsigned index = 0; index < output->target_count; index++) {
        fprintf(file, "    case %u: enqueue_record(%u, words); break;\n", index,
                output->target_ids[index]);
    }
    fputs("    default: report_fault(GRAPH_FAULT_INVALID_NODE_INDEX);\n    }\n}\n", file);
    fprintf(file, "void graph_send_%u_%s(%s record) { graph_send_%u_%s(0, record); }\n", id,
            output->name, output->record_name, id, output->name);
}

// The send_NAME macros are defined only around the node's file, so it can use no other output.
static void write_node(FILE *file, const shader_graph *graph, unsigned id) {
    const graph_node *node = &graph->nodes[id];
    write_unpack_function(file, node, id);
    for (unsigned i = 0; i < node->output_count; i++) {
        const node_output *output = &node->outputs[i];
        write_send_functions(file, graph, id, output);
        fprintf(file, "#define send_%s graph_send_%u_%s\n", output->name, id, output->name);
    }
    fprintf(file, "#define batch_record graph_record_%u\n#define main graph_main_%u\n", id, id);
    fprintf(file, "#include \"%s\"\n#undef main\n#undef batch_record\n",
            get_basename(node->location.path));
    for (unsigned i = 0; i < node->output_count; i++) {
        fprintf(file, "#undef send_%s\n", node->outputs[i].name);
    }
}

static void write_get_node_info(FILE *file, const shader_graph *graph) {
    fputs("\nNodeInfo get_node_info(uint node) {\n    NodeInfo info;\n", file);
    for (unsigned id = 0; id < graph->node_count; id++) {
        const graph_node *node = &graph->nodes[id];
        fprintf(file, "    if (node >= %u) info = NodeInfo(%u, %u, %u, %u, %uu, %u, %u);\n", id,
                node->batch_size, node->grid_size, node->grid_size_word, node->max_recursion,
                node->target_mask, node->output_offset, node->output_capacity);
    }
    fputs("    return info;\n}\n", file);
}

static void write_run_node(FILE *file, const shader_graph *graph) {
    fputs("\nvoid run_node(uint node, uint record_count) {\n"
          "    uint i = gl_LocalInvocationIndex;\n    switch (node) {\n",
          file);
    for (unsigned id = 0; id < graph->node_count; id++) {
        fprintf(file, "    case %u: ", id);
        switch (graph->nodes[id].launch_mode) {
        case LAUNCH_GRID:
            fprintf(file, "graph_main_%u(graph_record_%u(0), get_tag_workgroup(graph_job_tag));",
                    id, id);
            break;
        case LAUNCH_BATCH: fprintf(file, "graph_main_%u(record_count);", id); break;
        case LAUNCH_INVOCATION:
            fprintf(file, "if (i < record_count) graph_main_%u(graph_record_%u(i));", id, id);
        }
        fputs(" break;\n", file);
    }
    fputs("    }\n}\n", file);
}

void write_shader(FILE *file, const shader_graph *graph, const char *scheduler) {
    fprintf(file,
            "#version 460\n#extension GL_GOOGLE_include_directive : require\n"
            "const uint NODE_COUNT = %u, RECORD_WORDS = %u, OUTPUT_RECORD_CAPACITY = %u;\n"
            "#include \"graph_records.glsl\"\n",
            graph->node_count, graph->record_words,
            graph->output_capacity ? graph->output_capacity : 1);
    for (unsigned file_index = 0, id = 0; file_index < graph->file_count; file_index++) {
        fputs("\n", file);
        if (id < graph->node_count && graph->nodes[id].location.path == graph->paths[file_index]) {
            write_node(file, graph, id++);
        } else {
            fprintf(file, "#include \"%s\"\n", get_basename(graph->paths[file_index]));
        }
    }
    write_get_node_info(file, graph);
    write_run_node(file, graph);
    fprintf(file, "\n#include \"graph_%s.glsl\"\n", scheduler);
}
