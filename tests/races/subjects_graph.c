#include "subjects.h"

#include "heap.graph.h"

static work_graph *graph;

static void make_graph(const race_run *run) {
    const work_graph_desc desc = {
        .program = &heap_program,
        .scheduler = (work_graph_scheduler)run->subject->variant,
        .arguments = {{"inputs", run->round.inputs}, {"results", run->round.results}},
        .capacities = {{"fork", run->capacity}, {"leaf", run->capacity}},
    };
    graph = work_graph_make(run->gpu, &desc);
}

static void record_graph(const race_run *run) {
    heap_start_fork(graph, (heap_fork_record){0, run->round.count, run->round.fan_out});
    work_graph_finish(graph); // a failure is reported through the context
}

static void free_graph() {
    work_graph_free(graph);
}

static const race_algorithm algorithm = {make_graph, record_graph, free_graph, .max_fan_out = 4};

const race_subject graph_subjects[] = {
    {"graph/readback", &algorithm, WORK_GRAPH_READBACK, JOB_PATH_SUMS, 20},
    {"graph/indirect", &algorithm, WORK_GRAPH_INDIRECT, JOB_PATH_SUMS, 20},
    {"graph/queue", &algorithm, WORK_GRAPH_QUEUE, JOB_PATH_SUMS, 20},
    {},
};
