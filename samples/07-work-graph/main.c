// Runs three work graphs under each scheduler.
#include "mandelbrot.h"
#include "workload.h"

enum : int { NOT_GIVEN = -1, NUMBERS, MANDELBROT, TREE, WORKLOAD_COUNT };

static int workload = NOT_GIVEN;
static workload_options options = {.coloring = NOT_GIVEN};

static const sample_desc desc = {
    .name = "07-work-graph",
    .summary = "GPU work that generates GPU work, from one readback per level to a job queue",
    .items = "items",
    .reads_numbers = true,
    .output_help = "the totals, the image as PNG, or the cut; - is standard output",
    .default_size = 1 << 16,
    .bench_size = 1 << 22,
    .tool_size = 10'007,
    .max_size = MAX_ITEM_COUNT,
    .variants = {{WORK_GRAPH_READBACK, "readback", "the host reads each level's count"},
                 {WORK_GRAPH_INDIRECT, "indirect", "the GPU sizes each level's dispatch"},
                 {WORK_GRAPH_QUEUE, "queue",
                  "persistent workgroups dequeue jobs, with no barrier between levels"}},
    .options = {{"workload", "numbers|mandelbrot|tree",
                 "default: all; or numbers, given a size or a file", .choice = &workload},
                {"iterations", "N", "mandelbrot: the maximum per pixel; --size is the side length",
                 1, MAX_ITERATIONS, .number = &options.max_iterations},
                {"view", "set|nodes",
                 "mandelbrot: color each pixel by its iterations, or by its node",
                 .choice = &options.coloring},
                {"depth", "N", "tree: the level count, raised if --size clusters do not fit", 1,
                 256, .number = &options.tree_depth},
                {"workers", "N", "queue: workgroups per dispatch", 1, WORK_GRAPH_MAX_WORKERS,
                 .number = &options.worker_count},
                {"budget", "N", "queue: maximum jobs per worker and dispatch", 1, UINT32_MAX,
                 .number = &options.job_budget}},
};

// Rejects an option that the selected workload would ignore.
static void require_workload(sample_context *sample, bool is_given, const char *option,
                             int required_workload, const char *workload_name) {
    if (is_given && workload != NOT_GIVEN && workload != required_workload) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "--%s needs --workload %s", option, workload_name);
    }
}

int main(int argc, char **argv) {
    sample_context sample = sample_start(&desc, argc, argv);
    if (workload == NOT_GIVEN && (sample.size_given || sample.input || sample.output)) {
        workload = NUMBERS;
    }
    if (workload != MANDELBROT) {
        sample_require_number_format(&sample, sample.output);
    }
    require_workload(&sample, sample.input, "input", NUMBERS, "numbers");
    require_workload(&sample, options.max_iterations, "iterations", MANDELBROT, "mandelbrot");
    require_workload(&sample, options.tree_depth, "depth", TREE, "tree");
    if (options.coloring != NOT_GIVEN && (workload != MANDELBROT || !sample.output)) {
        sample_exit(&sample, SAMPLE_BAD_INPUT,
                    "--view needs --workload mandelbrot and an --output");
    }

    void (*const run_functions[WORKLOAD_COUNT])(sample_context *, const workload_options *) = {
        run_numbers, run_mandelbrot, run_tree};
    for (int i = 0; i < WORKLOAD_COUNT; i++) {
        if (workload == i || workload == NOT_GIVEN) {
            run_functions[i](&sample, &options);
        }
    }
    return sample_finish(&sample);
}
