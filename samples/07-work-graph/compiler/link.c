// Links outputs to the nodes that they name, and rejects a graph that violates the model's rules.
#include "graph.h"

#include <string.h>

// Every device has 16 KiB of shared memory. The rest of it is left to the nodes.
constexpr size_t RECORD_SHARED_MEMORY_SIZE = 12 << 10;

// One invocation of the producer writes a slot for every workgroup of the target's grid.
constexpr unsigned MAX_TARGET_GRID_SIZE = 1024;

static void link_input_record(shader_graph *graph, graph_node *node) {
    node->input_record = parse_input_record(graph, node);
    if (node->input_record.member_count > graph->record_words) {
        graph->record_words = node->input_record.member_count;
    }
    node->grid_size_word = GRAPH_FIXED_GRID;
    for (unsigned i = 0; i < node->input_record.member_count; i++) {
        const record_member *member = &node->input_record.members[i];
        if (strcmp(member->name, node->grid_size_member) == 0 &&
            strcmp(member->type, "uint") == 0) {
            node->grid_size_word = i;
        }
    }
    if (node->grid_size_member[0] && node->grid_size_word == GRAPH_FIXED_GRID) {
        exit_with_error(node->location, "the record %s has no uint member named %s",
                        node->record_name, node->grid_size_member);
    }
}

// Returns the first node with this name and index, or nullptr.
static graph_node *find_node(shader_graph *graph, const char *name, unsigned index) {
    for (graph_node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        if (strcmp(node->name, name) == 0 && node->index == index) {
            return node;
        }
    }
    return nullptr;
}

static void validate_node_index(shader_graph *graph, const graph_node *node) {
    if (find_node(graph, node->name, node->index) != node) {
        exit_with_error(node->location, "there is already a node %s with index %u", node->name,
                        node->index);
    }
    if (node->index > 0 && !find_node(graph, node->name, node->index - 1)) {
        exit_with_error(node->location,
                        "there is no node %s with index %u; indices must be consecutive from 0",
                        node->name, node->index - 1);
    }
}

static void validate_edge(const graph_node *producer, const node_output *output,
                          const graph_node *target) {
    if (strcmp(output->record_name, target->record_name) != 0) {
        exit_with_error(output->location, "this output sends %s, but %s takes %s",
                        output->record_name, output->name, target->record_name);
    }
    if (target == producer && producer->max_recursion == 0) {
        exit_with_error(output->location, "%s sends to itself, so it must declare its recursion()",
                        output->name);
    }
    if (target->grid_size > MAX_TARGET_GRID_SIZE) {
        exit_with_error(output->location,
                        "%s has size(%u), but only the host can launch more than %u workgroups",
                        output->name, target->grid_size, MAX_TARGET_GRID_SIZE);
    }
}

static void link_output(shader_graph *graph, graph_node *producer, node_output *output) {
    for (const node_output *earlier = producer->outputs; earlier < output; earlier++) {
        if (strcmp(earlier->name, output->name) == 0) {
            exit_with_error(output->location, "%s already has an output to %s", producer->name,
                            output->name);
        }
    }
    const unsigned records_per_workgroup =
        output->max_records *
        (producer->launch_mode == LAUNCH_INVOCATION ? producer->batch_size : 1);
    for (graph_node *target; (target = find_node(graph, output->name, output->target_count));) {
        validate_edge(producer, output, target);
        if (records_per_workgroup > target->output_capacity) {
            target->output_capacity = records_per_workgroup;
        }
        target->is_entry = target->is_entry && target == producer;
        const unsigned target_id = (unsigned)(target - graph->nodes);
        producer->target_mask |= 1u << target_id;
        output->target_ids[output->target_count++] = target_id;
    }
    if (output->target_count == 0) {
        exit_with_error(output->location, "there is no node named %s", output->name);
    }
}

typedef struct topological_sort {
    enum { UNVISITED, ON_STACK, SORTED } states[GRAPH_MAX_NODES];
    unsigned unsorted_count;
} topological_sort;

// Depth-first search, which fills topological_order[] from its end: a node follows its producers.
static void visit_node(shader_graph *graph, topological_sort *sort, unsigned id) {
    const graph_node *node = &graph->nodes[id];
    if (sort->states[id] == SORTED) {
        return;
    }
    sort->states[id] = ON_STACK;
    for (const node_output *output = node->outputs; output < node->outputs + node->output_count;
         output++) {
        for (unsigned i = 0; i < output->target_count; i++) {
            const unsigned target_id = output->target_ids[i];
            if (target_id == id) {
                continue;
            }
            if (sort->states[target_id] == ON_STACK) {
                exit_with_error(output->location, "cycle: %s sends to %s, which has a path to %s",
                                node->name, output->name, node->name);
            }
            visit_node(graph, sort, target_id);
        }
    }
    sort->states[id] = SORTED;
    graph->topological_order[--sort->unsorted_count] = id;
}

// Assigns each node its part of graph_output_records[] in shared memory.
static void assign_output_offsets(shader_graph *graph) {
    const size_t slot_size = 4 + 4 * graph->record_words;
    const size_t max_capacity = RECORD_SHARED_MEMORY_SIZE / slot_size - GRAPH_WORKGROUP_SIZE;
    for (graph_node *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        node->output_offset = graph->output_capacity;
        graph->output_capacity += node->output_capacity;
        if (graph->output_capacity > max_capacity) {
            exit_with_error(node->location,
                            "including those to %s, the outputs need shared memory for %u records, "
                            "but %u fit. Lower their max(), or shorten the largest record",
                            node->name, graph->output_capacity, (unsigned)max_capacity);
        }
    }
}

void link_graph(shader_graph *graph) {
    if (graph->node_count == 0) {
        exit_with_error((source_location){graph->paths[0], 1},
                        "no file of the graph has a #pragma node");
    }
    graph_node *const end = graph->nodes + graph->node_count;
    for (graph_node *node = graph->nodes; node < end; node++) {
        validate_node_index(graph, node);
        link_input_record(graph, node);
        node->is_entry = true;
    }
    for (graph_node *node = graph->nodes; node < end; node++) {
        for (unsigned i = 0; i < node->output_count; i++) {
            link_output(graph, node, &node->outputs[i]);
        }
    }
    topological_sort sort = {.unsorted_count = graph->node_count};
    for (unsigned id = graph->node_count; id-- > 0;) {
        visit_node(graph, &sort, id);
    }
    assign_output_offsets(graph);
}
