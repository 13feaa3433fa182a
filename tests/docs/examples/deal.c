// The example in docs/work-graphs.md.
#include "numbers.graph.h"

int main(void) {
    const uint32_t input[] = {1, 2, 3, 4, 5}, count = 5;
    uint32_t output[4] = {0};
    gpu_context *gpu = gpu_open(NULL);
    gpu_buffer *values = gpu_make_buffer(gpu, &(gpu_buffer_desc){sizeof input, input});
    gpu_buffer *totals = gpu_make_buffer(gpu, &(gpu_buffer_desc){sizeof output});

    const work_graph_desc desc = {
        .program = &numbers_program,
        .arguments = {{"values", values}, {"totals", totals}},
        .capacities = {{"evens", count}, {"odds", count}},
    };
    work_graph *graph = work_graph_make(gpu, &desc);
    numbers_start_deal(graph, (numbers_deal_record){count, gpu_divide_up(count, 128)});
    bool ok = work_graph_finish(graph); // waits, and checks the capacities
    work_graph_free(graph);

    if (ok && gpu_read(totals, output, sizeof output)) {
        printf("%u %u %u %u\n", output[0], output[1], output[2], output[3]);
    }
    return gpu_close(gpu) ? 0 : 1;
}
