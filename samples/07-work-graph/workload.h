// Shared by the three workloads: their options, and the timing and reporting of a graph's runs.
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include "sample.h"
#include "work_graph.h"

constexpr uint32_t MAX_ITEM_COUNT = 1 << 23; // of numbers or clusters

// A number is 0 if its option was not given.
typedef struct workload_options {
    uint64_t tree_depth, max_iterations;
    int coloring; // a mandelbrot_coloring
    uint64_t worker_count, job_budget;
} workload_options;

// For a driver with a loop limit, the queue's default is one job per worker and dispatch. That
// would hide its advantage from --profile, so a workload whose jobs are short uses this budget
// there.
constexpr uint32_t SHORT_JOB_BUDGET = 256;

// Each runs the variants that the command line selects, and writes the --output file if given.
void run_numbers(sample_context *sample, const workload_options *options);
void run_mandelbrot(sample_context *sample, const workload_options *options);
void run_tree(sample_context *sample, const workload_options *options);

// Returns --size if given; otherwise the workload's own size for the kind of run.
uint32_t choose_workload_size(const sample_context *sample, uint32_t tool_size,
                              uint32_t default_size, uint32_t bench_size);

// One variant's graph and its timers.
typedef struct timed_graph {
    sample_context *sample;
    const sample_variant *variant;
    work_graph *graph;
    gpu_buffer *results; // if set, filled with UINT32_MAX before each run, to erase stale results
    gpu_timer *start_timer;  // measures the dispatches that starting a run records
    gpu_timer *finish_timer; // measures those of work_graph_finish() as well
    uint32_t run_count;
} timed_graph;

// `desc` needs only the workload's program, arguments, capacities and recursion.
timed_graph timed_graph_make(sample_context *sample, const workload_options *options,
                             const sample_variant *variant, work_graph_desc desc);

// `while (timed_graph_repeat(&timed)) NAME_start_NODE(timed.graph, ...);` finishes and times each
// run: a warm-up, except under a tool, and then one run, or many with --bench.
bool timed_graph_repeat(timed_graph *timed);

// Returns whether the current run is the warm-up, which is not timed and need only reach each node.
bool timed_graph_is_warming_up(const timed_graph *timed);

// Adds the variant, time, dispatch count and `workload_name` to `result`, and prints its row.
void timed_graph_report(const timed_graph *timed, const char *workload_name, sample_result result);

void timed_graph_free(timed_graph *timed);

#endif
