#include "workload.h"

uint32_t choose_workload_size(const sample_context *sample, uint32_t tool_size,
                              uint32_t default_size, uint32_t bench_size) {
    if (sample->size_given) {
        return sample->size;
    }
    if (sample->is_instrumented) {
        return tool_size;
    }
    return sample->size == sample->desc->bench_size ? bench_size : default_size;
}

timed_graph timed_graph_make(sample_context *sample, const workload_options *options,
                             const sample_variant *variant, work_graph_desc desc) {
    desc.scheduler = (work_graph_scheduler)variant->id;
    desc.workers = (uint32_t)options->worker_count;
    desc.budget = options->job_budget ? (uint32_t)options->job_budget : desc.budget;
    desc.disable_robust_access = true; // the nodes of all three workloads check their bounds
    return (timed_graph){.sample = sample,
                         .variant = variant,
                         .graph = work_graph_make(sample->gpu, &desc),
                         .start_timer = gpu_make_timer(sample->gpu),
                         .finish_timer = gpu_make_timer(sample->gpu)};
}

// Returns the seconds until the end of the last dispatch. The host's final read of the run's status
// counts only if the queue needed further dispatches.
static double finish_run(timed_graph *timed) {
    const uint32_t initial_dispatch_count = work_graph_get_dispatch_count(timed->graph);
    gpu_stop_timer(timed->start_timer);
    work_graph_finish(timed->graph);
    sample_stop_counting(timed->sample);
    gpu_stop_timer(timed->finish_timer);
    const bool resumed = work_graph_get_dispatch_count(timed->graph) > initial_dispatch_count;
    return gpu_read_timer(resumed ? timed->finish_timer : timed->start_timer);
}

bool timed_graph_repeat(timed_graph *timed) {
    if (timed->run_count > 0) {
        const double seconds = finish_run(timed);
        // The warm-up is not measured, because some drivers compile a pipeline on its first use.
        if (!timed_graph_is_warming_up(timed) && !sample_add_measurement(timed->sample, seconds)) {
            return false;
        }
    }
    timed->run_count++;
    if (timed->results) {
        gpu_fill(timed->results, UINT32_MAX);
    }
    sample_start_counting(timed->sample);
    gpu_start_timer(timed->finish_timer);
    gpu_start_timer(timed->start_timer);
    return true;
}

bool timed_graph_is_warming_up(const timed_graph *timed) {
    return timed->run_count == 1 && !timed->sample->is_instrumented;
}

void timed_graph_report(const timed_graph *timed, const char *workload_name, sample_result result) {
    result.variant = timed->variant->name;
    result.seconds = timed->sample->timing.seconds;
    result.note = workload_name;
    sample_field *field = result.fields;
    while (field->name) {
        field++;
    }
    field[0] =
        (sample_field){"dispatches", work_graph_get_dispatch_count(timed->graph), .in_table = true};
    field[1] = (sample_field){"workload", .text = workload_name};
    sample_report(timed->sample, &result);
}

void timed_graph_free(timed_graph *timed) {
    work_graph_free(timed->graph);
    gpu_free_timer(timed->start_timer);
    gpu_free_timer(timed->finish_timer);
}
