// A level-of-detail cut through a deep, unbalanced tree: many levels with little work in each.
#include "tree.h"

#include "tree.graph.h"
#include "workload.h"

#include <stdlib.h>

constexpr uint32_t DEFAULT_DEPTH = 64;
constexpr uint32_t BENCH_CLUSTER_COUNT = 1 << 21;

static int compare_u32(const void *left_element, const void *right_element) {
    const uint32_t left = *(const uint32_t *)left_element, right = *(const uint32_t *)right_element;
    return (left > right) - (left < right);
}

// The GPU's cut is unordered. `words` receives its count, and then its sorted cluster indices.
static sample_check check_cut(sample_context *sample, gpu_buffer *cut_buffer,
                              const tree_cut *expected, uint32_t *words) {
    gpu_read(cut_buffer, words, (1 + expected->count) * sizeof *words);
    if (sample_compare(sample, NUMBER_U32, &expected->count, words, 1) == CHECK_FAILED) {
        return CHECK_FAILED;
    }
    qsort(words + 1, expected->count, sizeof *words, compare_u32);
    return sample_compare(sample, NUMBER_U32, expected->clusters, words + 1, expected->count);
}

void run_tree(sample_context *sample, const workload_options *options) {
    const uint32_t count = choose_workload_size(sample, 10'009, 1 << 18, BENCH_CLUSTER_COUNT);
    if (count == 0) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "--size (0) must be at least 1 for --workload tree");
    }
    tree_cluster *clusters = sample_allocate(sample, count, sizeof *clusters);
    const uint32_t depth = options->tree_depth ? (uint32_t)options->tree_depth : DEFAULT_DEPTH;
    const uint32_t level_count = generate_tree(clusters, count, depth, sample->seed);
    const tree_camera_block camera = {.x = 2000, .y = -3000};
    tree_cut expected = {.clusters = sample_allocate(sample, count, sizeof(uint32_t))};
    const double start_time = sample_get_time();
    compute_cut_on_cpu(clusters, camera, &expected);
    sample_set_reference_time(sample, sample_get_time() - start_time, 1);
    uint32_t *words = sample_allocate(sample, 1 + count, sizeof *words);

    gpu_buffer *cut_buffer = gpu_make_buffer(
        sample->gpu, &(gpu_buffer_desc){(1 + count) * sizeof *words, .name = "cut"});
    const gpu_buffer_desc clusters_desc = {count * sizeof *clusters, clusters, "clusters"};
    const gpu_buffer_desc camera_desc = {sizeof camera, &camera, "camera"};
    const work_graph_desc desc = {
        .program = &tree_program,
        .arguments = {{"clusters", gpu_make_buffer(sample->gpu, &clusters_desc)},
                      {"camera", gpu_make_buffer(sample->gpu, &camera_desc)},
                      {"cut", cut_buffer}},
        .capacities = {{"visit", count}},
        .recursion = level_count > 1 ? level_count - 1 : 1,
        .budget = sample->profile ? SHORT_JOB_BUDGET : 0,
    };

    const size_t bytes = expected.visited_count * sizeof *clusters + expected.count * sizeof *words;
    sample_bench_copy(sample, bytes / 2);
    for (const sample_variant *variant; (variant = sample_get_next_variant(sample));) {
        timed_graph timed = timed_graph_make(sample, options, variant, desc);
        timed.results = cut_buffer;
        while (timed_graph_repeat(&timed)) {
            // The warm-up starts at the last cluster, which is a leaf.
            const uint32_t root = timed_graph_is_warming_up(&timed) ? count - 1 : 0;
            tree_start_begin(timed.graph, (tree_begin_record){.cluster = root});
        }
        timed_graph_report(&timed, "tree",
                           (sample_result){.check = check_cut(sample, cut_buffer, &expected, words),
                                           .size = count,
                                           .items = expected.visited_count,
                                           .bytes = (double)bytes,
                                           .fields = {{"levels", level_count},
                                                      {"levels_visited", expected.level_count},
                                                      {"visited", expected.visited_count},
                                                      {"cut", expected.count}},
                                           .model_size = BENCH_CLUSTER_COUNT});
        timed_graph_free(&timed);
    }

    sample_write_numbers(
        sample, &(number_list){.type = NUMBER_U32, .words = words + 1, .count = expected.count});
    free(clusters);
    free(expected.clusters);
    free(words);
}
