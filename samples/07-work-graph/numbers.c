// One producer and two consumers: numbers are partitioned by parity, counted and summed.
#include "numbers.graph.h"
#include "workload.h"

enum { EVEN_COUNT, EVEN_SUM, ODD_COUNT, ODD_SUM, TOTAL_COUNT };

static number_list load_values(sample_context *sample) {
    if (sample->input) {
        return sample_read_numbers(sample, NUMBER_U32, false, sample_get_binding_capacity(sample));
    }
    number_list values = {.type = NUMBER_U32, .count = sample->size};
    values.words = sample_allocate(sample, values.count, sizeof(uint32_t));
    for (size_t i = 0; i < values.count; i++) {
        values.words[i] = (uint32_t)sample_get_random(sample->seed, i);
    }
    return values;
}

static void compute_totals_on_cpu(const number_list *values, uint32_t totals[TOTAL_COUNT]) {
    for (size_t i = 0; i < values->count; i++) {
        const bool odd = values->words[i] % 2;
        totals[odd ? ODD_COUNT : EVEN_COUNT]++;
        totals[odd ? ODD_SUM : EVEN_SUM] += values->words[i];
    }
}

void run_numbers(sample_context *sample, const workload_options *options) {
    number_list values = load_values(sample);
    const uint32_t count = (uint32_t)values.count;
    const size_t size = count * sizeof(uint32_t);
    uint32_t expected[TOTAL_COUNT] = {}, totals[TOTAL_COUNT] = {};
    const double start_time = sample_get_time();
    compute_totals_on_cpu(&values, expected);
    sample_set_reference_time(sample, sample_get_time() - start_time, 1);

    gpu_buffer *values_buffer =
        gpu_make_buffer(sample->gpu, &(gpu_buffer_desc){size, values.words, "values"});
    gpu_buffer *totals_buffer =
        gpu_make_buffer(sample->gpu, &(gpu_buffer_desc){sizeof totals, .name = "totals"});
    const work_graph_desc desc = {
        .program = &numbers_program,
        .arguments = {{"values", values_buffer}, {"totals", totals_buffer}},
        .capacities = {{"evens", count}, {"odds", count}},
        .budget = sample->profile ? SHORT_JOB_BUDGET : 0,
    };
    const numbers_deal_record full_record = {count, gpu_divide_up(count, GRAPH_WORKGROUP_SIZE)};
    const numbers_deal_record warm_up_record = {count, .workgroups = 1};

    sample_bench_copy(sample, size);
    for (const sample_variant *variant; (variant = sample_get_next_variant(sample));) {
        timed_graph timed = timed_graph_make(sample, options, variant, desc);
        while (timed_graph_repeat(&timed)) {
            gpu_fill(totals_buffer, 0);
            numbers_start_deal(timed.graph,
                               timed_graph_is_warming_up(&timed) ? warm_up_record : full_record);
        }
        gpu_read(totals_buffer, totals, sizeof totals);
        timed_graph_report(&timed, "numbers",
                           (sample_result){.check = sample_compare(sample, NUMBER_U32, expected,
                                                                   totals, TOTAL_COUNT),
                                           .size = count,
                                           .items = count,
                                           .bytes = (double)size});
        timed_graph_free(&timed);
    }

    sample_write_numbers(sample,
                         &(number_list){.type = NUMBER_U32, .words = totals, .count = TOTAL_COUNT});
    number_list_free(&values);
}
