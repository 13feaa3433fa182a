// Runs a graph of GLSL nodes that send each other records, on any Vulkan device.
// docs/work-graphs.md is its manual. Errors are the context's, and stick in the same way.
#ifndef WORK_GRAPH_H
#define WORK_GRAPH_H

#include "gpu.h"
#include "graph_limits.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- What work_graph_add() in CMake generates ----

typedef struct work_graph_node {
    const char *name;
    uint32_t index;
    uint32_t batch;    // records for a workgroup, at most
    uint32_t grid;     // workgroups for a record, or the most that it may ask for
    uint32_t sized_by; // the word in which it asks, or GRAPH_FIXED_GRID
    uint32_t recursion;
    bool is_target; // of some output
} work_graph_node;

typedef struct work_graph_program {
    const char *name;
    const gpu_shader *levels, *queue;
    uint32_t record_words; // of the longest record
    uint32_t node_count;
    work_graph_node nodes[GRAPH_MAX_NODES];
    uint32_t order[GRAPH_MAX_NODES]; // every node comes after all others that send to it
} work_graph_program;

// ---- Making a graph ----

enum { WORK_GRAPH_MAX_ARGUMENTS = 16, WORK_GRAPH_MAX_WORKERS = 65535 };

typedef enum work_graph_scheduler {
    WORK_GRAPH_QUEUE,    // one dispatch of workers that take jobs from a queue
    WORK_GRAPH_READBACK, // a dispatch for each level, sized by the host
    WORK_GRAPH_INDIRECT, // a dispatch for each level, sized by the GPU
} work_graph_scheduler;

// The most records that each node of this name is sent in one run.
typedef struct work_graph_capacity {
    const char *name;
    uint32_t records;
} work_graph_capacity;

typedef struct work_graph_desc {
    const work_graph_program *program; // NAME_program, from NAME.graph.h
    work_graph_scheduler scheduler;
    gpu_argument arguments[WORK_GRAPH_MAX_ARGUMENTS]; // the nodes' resources, by their GLSL names
    work_graph_capacity capacities[GRAPH_MAX_NODES];  // one for each name that an output has
    uint32_t recursion; // lowers what the nodes declare, which spares `indirect` empty levels
    uint32_t workers;   // of the queue; default: enough to fill the device
    uint32_t budget;    // jobs for one worker in one dispatch; default: to suit the device
} work_graph_desc;

typedef struct work_graph work_graph;

// Makes the pipelines and the room for records, or returns NULL.
work_graph *work_graph_make(gpu_context *gpu, const work_graph_desc *desc);
void work_graph_free(work_graph *graph); // before gpu_close()

// ---- Running it ----

// Records a run that starts from one record. Prefer the generated NAME_start_NODE(): it is typed.
// Only the readback scheduler waits here, unless the last run has yet to be finished.
void work_graph_start(work_graph *graph, const char *program, uint32_t node,
                      const uint32_t words[GRAPH_MAX_RECORD_WORDS]);

// Waits for the run, and dispatches again while jobs remain. The results are whole only once this
// has returned true. It fails if a capacity was too small, or a node broke what it declared.
bool work_graph_finish(work_graph *graph);

// How many dispatches the last run has taken so far.
uint32_t work_graph_dispatches(const work_graph *graph);

#ifdef __cplusplus
}
#endif

#endif
