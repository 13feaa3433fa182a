// The work graph runtime, on a graph that covers the whole model and on one with long jobs.
#include "coverage.graph.h"
#include "fixture.h"
#include "hashing.graph.h"

enum : uint32_t { LEFT, RIGHT, ARRAY, COLUMN_COUNT }; // as in nodes/coverage.glsl
constexpr uint32_t ITEM_COUNT = 3001;
constexpr uint32_t ITEMS_PER_WORKGROUP = 50;
constexpr uint32_t MAX_DEPTH = 12;
constexpr uint32_t COUNTER_COUNT = ITEM_COUNT * COLUMN_COUNT;
constexpr uint32_t MAX_HASH_COUNT = 8192;
constexpr unsigned SCHEDULER_COUNT = WORK_GRAPH_INDIRECT + 1;

static gpu_buffer *counters;

// Each capacity is exactly what the largest run needs.
static work_graph_desc make_desc(work_graph_scheduler scheduler) {
    counters = make_buffer("counters", nullptr, COUNTER_COUNT * sizeof(uint32_t));
    return (work_graph_desc){
        .program = &coverage_program,
        .scheduler = scheduler,
        .arguments = {{"counters", counters}},
        .capacities = {{"left", ITEM_COUNT + ITEM_COUNT / 3},
                       {"right", ITEM_COUNT / 2},
                       {"array", ITEM_COUNT / 3 + 1},
                       {"branch", (2 << MAX_DEPTH) - 1},
                       {"violate", 3}},
    };
}

// The smaller graph, which compiles faster. `hashes` may be smaller than the run's output.
static work_graph_desc make_hashing_desc(gpu_buffer *hashes) {
    return (work_graph_desc){.program = &hashing_program,
                             .arguments = {{"hashes", hashes}},
                             .capacities = {{"hash", MAX_HASH_COUNT}}};
}

static gpu_buffer *make_hashes_buffer() {
    return make_buffer("hashes", nullptr, MAX_HASH_COUNT * sizeof(uint32_t));
}

static work_graph *make_graph(work_graph_desc desc) {
    return work_graph_make(gpu, &desc);
}

static work_graph *make_hashing_graph() {
    return make_graph(make_hashing_desc(make_hashes_buffer()));
}

// A race is intermittent, and needs workgroups that really run concurrently.
static int get_repeat_count() {
    return gpu_is_discrete(gpu) ? 300 : 2;
}

static void start_fan_out(work_graph *graph, uint32_t item_count) {
    const uint32_t workgroup_count = gpu_divide_up(item_count, ITEMS_PER_WORKGROUP);
    coverage_start_fan_out(graph, (coverage_fan_out_record){item_count, workgroup_count});
}

static void start_branch(work_graph *graph) {
    coverage_start_branch(graph, (coverage_branch_record){.id = 1});
}

static void start_hashing(work_graph *graph, uint32_t hash_count, uint32_t iteration_count) {
    hashing_start_produce(graph, (hashing_produce_record){hash_count / GRAPH_WORKGROUP_SIZE,
                                                          hash_count, iteration_count});
}

// Finishes the run, returns the counters, and resets them.
static const uint32_t *take_counters(work_graph *graph) {
    static uint32_t words[COUNTER_COUNT];
    assert_true(work_graph_finish(graph));
    assert_true(gpu_read(counters, words, sizeof words));
    gpu_fill(counters, 0);
    return words;
}

static void assert_fan_out_results(work_graph *graph, uint32_t item_count, uint32_t run_count) {
    const uint32_t *row = take_counters(graph);
    for (uint32_t id = 0; id < ITEM_COUNT; id++, row += COLUMN_COUNT) {
        const uint32_t factor = id < item_count ? run_count : 0;
        const uint32_t array_counts[] = {0x111, 0x2222 & ((1u << 4 * (id % 5)) - 1), 0};
        assert_int_equal(row[LEFT], factor * (id % 3 == 2 ? 2 : 1));
        assert_int_equal(row[RIGHT], factor * (id % 2));
        assert_int_equal(row[ARRAY], factor * array_counts[id % 3]);
    }
}

static void assert_branch_results(work_graph *graph, uint32_t depth) {
    const uint32_t *words = take_counters(graph);
    for (uint32_t id = 1, level = 0; id < COUNTER_COUNT; id++) {
        level += id == 2u << level;
        assert_int_equal(words[id], level <= depth ? level + 1 : 0);
    }
}

// Does not call work_graph_finish(). The loop in nodes/hash.glsl is an affine map of the index.
static void assert_hashes(gpu_buffer *buffer, uint32_t hash_count, uint32_t iteration_count) {
    uint32_t multiplier = 1, increment = 0;
    for (uint32_t i = 0; i < iteration_count; i++) {
        multiplier *= 1664525;
        increment = increment * 1664525 + 1013904223;
    }
    static uint32_t hashes[MAX_HASH_COUNT];
    assert_true(gpu_read(buffer, hashes, hash_count * sizeof *hashes));
    for (uint32_t i = 0; i < hash_count; i++) {
        assert_int_equal(hashes[i], i * multiplier + increment);
    }
}

static void assert_run_fails(work_graph *graph, const char *message) {
    assert_false(work_graph_finish(graph));
    work_graph_free(graph);
    assert_gpu_error(GPU_FAILED, message);
}

static void assert_desc_rejected(work_graph_desc desc, const char *message) {
    assert_null(make_graph(desc));
    assert_gpu_error(GPU_FAILED, message);
}

static void subgroups_deliver_each_record_once(void **) {
    static const uint32_t item_counts[] = {ITEM_COUNT, 0, 1, 49, 50, 51, 127, 128, 129};
    for (work_graph_scheduler scheduler = 0; scheduler < SCHEDULER_COUNT; scheduler++) {
        work_graph *graph = make_graph(make_desc(scheduler));
        for (int repeat = 0; repeat < get_repeat_count(); repeat++) {
            for (uint32_t i = 0; i < (repeat == 0 ? COUNT_OF(item_counts) : 1); i++) {
                start_fan_out(graph, item_counts[i]);
                assert_fan_out_results(graph, item_counts[i], 1);
            }
            start_branch(graph);
            assert_branch_results(graph, MAX_DEPTH);
        }
        work_graph_free(graph);
    }
}

// Lavapipe 22 truncates loops after 65,535 iterations, summed over all jobs of one worker.
static void subgroups_run_long_loops_with_default_scheduler(void **) {
    gpu_buffer *hashes = make_hashes_buffer();
    work_graph_desc desc = make_hashing_desc(hashes);
    work_graph *graph = make_graph(desc);
    start_hashing(graph, MAX_HASH_COUNT, 4200);
    assert_true(work_graph_finish(graph));
    assert_hashes(hashes, MAX_HASH_COUNT, 4200);
    work_graph_free(graph);

    desc.workers = 1; // which must not run both jobs in one dispatch
    graph = make_graph(desc);
    start_hashing(graph, 256, 65400);
    assert_true(work_graph_finish(graph));
    assert_hashes(hashes, 256, 65400);
    work_graph_free(graph);
}

static void test_truncated_loop_fails_the_run(void **) {
    const uint32_t loop_limit = gpu_get_loop_limit(gpu);
    if (loop_limit == 0) {
        skip();
    }
    work_graph *graph = make_hashing_graph();
    start_hashing(graph, 128, loop_limit + 1);
    assert_false(work_graph_finish(graph));
    work_graph_free(graph);
    assert_gpu_error(GPU_UNSUPPORTED, "loop limit");
}

static void test_read_or_command_finishes_the_run(void **) {
    gpu_buffer *hashes = make_hashes_buffer();
    work_graph_desc desc = make_hashing_desc(hashes);
    desc.workers = 2;
    desc.budget = 1;
    work_graph *graph = make_graph(desc);
    start_hashing(graph, 1024, 3);
    assert_hashes(hashes, 1024, 3);

    // A copy that is recorded during a run sees all of its results.
    gpu_buffer *copy = make_hashes_buffer();
    start_hashing(graph, 1024, 4);
    gpu_copy(copy, hashes, gpu_buffer_size(hashes));
    assert_hashes(copy, 1024, 4);
    work_graph_free(graph);
}

static work_graph *start_overflowing_run(gpu_buffer *hashes) {
    work_graph_desc desc = make_hashing_desc(hashes);
    desc.capacities[0].records = 127;
    work_graph *graph = make_graph(desc);
    start_hashing(graph, 128, 1);
    return graph;
}

static void test_failure_reaches_read_free_and_close(void **) {
    const char *message = "hash[0] has a capacity of 127 records, and needs at least 128";
    gpu_buffer *hashes = make_hashes_buffer();
    work_graph *graph = start_overflowing_run(hashes);
    assert_false(gpu_read(hashes, &(uint32_t){}, sizeof(uint32_t)));
    assert_run_fails(graph, message);

    work_graph_free(start_overflowing_run(make_hashes_buffer()));
    assert_gpu_error(GPU_FAILED, message);

    // A graph cannot be freed after gpu_close(). The static pointer keeps leak checkers silent.
    [[maybe_unused]] static work_graph *volatile unfreed_graph;
    unfreed_graph = start_overflowing_run(make_hashes_buffer());
    assert_false(gpu_close(gpu));
    gpu = gpu_open(nullptr);
}

static void test_nodes_have_robust_buffer_access(void **) {
    gpu_buffer *hashes = make_buffer("hashes", nullptr, 256 * sizeof(uint32_t));
    gpu_buffer *neighbor = make_hashes_buffer();
    work_graph *graph = make_graph(make_hashing_desc(hashes));
    start_hashing(graph, MAX_HASH_COUNT, 1);
    static const uint32_t zeros[MAX_HASH_COUNT];
    static uint32_t words[MAX_HASH_COUNT];
    assert_true(gpu_read(neighbor, words, sizeof words));
    assert_memory_equal(words, zeros, sizeof words);
    work_graph_free(graph);
}

static void test_runs_grid_larger_than_one_dispatch(void **) {
    for (work_graph_scheduler scheduler = 0; scheduler < SCHEDULER_COUNT; scheduler++) {
        gpu_buffer *hashes = make_hashes_buffer();
        work_graph_desc desc = make_hashing_desc(hashes);
        desc.scheduler = scheduler;
        desc.budget = 256; // the jobs are short, so this is within any loop limit
        work_graph *graph = make_graph(desc);
        hashing_start_produce(graph, (hashing_produce_record){.workgroups = 65535 + 24,
                                                              .task_count = MAX_HASH_COUNT,
                                                              .iteration_count = 1});
        assert_hashes(hashes, MAX_HASH_COUNT, 1);
        work_graph_free(graph);
    }
}

static void test_start_finishes_the_previous_run(void **) {
    work_graph_desc desc = make_desc(WORK_GRAPH_QUEUE);
    desc.budget = 1;
    work_graph *graph = make_graph(desc);
    start_fan_out(graph, ITEM_COUNT);
    start_fan_out(graph, ITEM_COUNT);
    assert_fan_out_results(graph, ITEM_COUNT, 2);
    work_graph_free(graph);
}

// A single worker has no other to wait for, and no device runs 3,000 workers concurrently.
static void test_queue_terminates_with_any_workers_and_budget(void **) {
    static const struct {
        uint32_t workers, budget;
    } cases[] = {{1, 40}, {37, 1}, {3000, 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        work_graph_desc desc = make_desc(WORK_GRAPH_QUEUE);
        desc.workers = cases[i].workers;
        desc.budget = cases[i].budget;
        work_graph *graph = make_graph(desc);
        start_branch(graph);
        assert_branch_results(graph, MAX_DEPTH);
        const uint32_t min_job_count = (2 << MAX_DEPTH) / 60;
        assert_true(work_graph_get_dispatch_count(graph) >
                    min_job_count / (desc.workers * desc.budget));
        start_fan_out(graph, 1000);
        assert_fan_out_results(graph, 1000, 1);
        work_graph_free(graph);
    }
}

static void test_caps_recursion_and_waits_only_for_readback(void **) {
    for (work_graph_scheduler scheduler = 0; scheduler < SCHEDULER_COUNT; scheduler++) {
        work_graph_desc desc = make_desc(scheduler);
        desc.recursion = 2;
        work_graph *graph = make_graph(desc);
        gpu_wait(gpu);
        take_trace();
        start_branch(graph);
        const char *trace = take_trace();
        assert_int_equal(strstr(trace, "submit") != nullptr, scheduler == WORK_GRAPH_READBACK);
        assert_int_equal(strstr(trace, "workgroups from graph_state") != nullptr,
                         scheduler == WORK_GRAPH_INDIRECT);
        assert_int_equal(work_graph_get_dispatch_count(graph) == 2, scheduler == WORK_GRAPH_QUEUE);
        assert_branch_results(graph, 2);
        work_graph_free(graph);
    }
}

static void test_overflow_reports_required_capacity(void **) {
    for (work_graph_scheduler scheduler = 0; scheduler < SCHEDULER_COUNT; scheduler++) {
        work_graph_desc desc = make_desc(scheduler);
        desc.capacities[2].records--;
        work_graph *graph = make_graph(desc);
        start_fan_out(graph, ITEM_COUNT);
        assert_run_fails(graph, "array[0] has a capacity of 1000 records, and needs at least 1001");

        desc = make_desc(scheduler);
        desc.capacities[3].records = 100;
        graph = make_graph(desc);
        start_branch(graph);
        assert_run_fails(graph, "branch[0] has a capacity of 100 records, and needs at least ");
    }
}

static void test_fault_names_the_node(void **) {
    static const char *const messages[] = {
        [GRAPH_FAULT_TOO_MANY_RECORDS] = "violate[0] sent more records than its output's max()",
        [GRAPH_FAULT_RECURSION_LIMIT] = "violate[0] sent to itself while recursion_left() was 0",
        [GRAPH_FAULT_GRID_TOO_LARGE] = "violate[0] sent a workgroup count that exceeds",
        [GRAPH_FAULT_INVALID_NODE_INDEX] = "violate[0] sent to an index that no node of that name",
    };
    for (uint32_t fault = 1; fault < COUNT_OF(messages); fault++) {
        work_graph *graph = make_graph(make_desc(fault % SCHEDULER_COUNT));
        coverage_start_violate(graph, (coverage_violate_record){fault});
        assert_run_fails(graph, messages[fault]);
    }
}

static void test_rejects_invalid_desc(void **) {
    assert_null(work_graph_make(nullptr, &(work_graph_desc){}));
    assert_null(work_graph_make(gpu, nullptr));
    assert_gpu_error(GPU_FAILED, "desc is NULL");
    assert_desc_rejected((work_graph_desc){}, "desc.program is NULL");
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the invalid value under test
    assert_desc_rejected(make_desc(SCHEDULER_COUNT), "desc.scheduler (3) is not a");

    work_graph_desc desc = make_desc(WORK_GRAPH_QUEUE);
    desc.workers = WORK_GRAPH_MAX_WORKERS + 1;
    assert_desc_rejected(desc, "desc.workers (65536) exceeds 65535");

    desc = make_desc(WORK_GRAPH_QUEUE);
    desc.arguments[3] = desc.arguments[0];
    assert_desc_rejected(desc, "desc.arguments[3].name (\"counters\") is a duplicate");

    desc = make_desc(WORK_GRAPH_QUEUE);
    desc.arguments[0].name = nullptr;
    assert_desc_rejected(desc, "desc.arguments[0].name is NULL");
}

static void test_rejects_invalid_capacities(void **) {
    static const struct {
        work_graph_capacity capacity;
        const char *message;
    } cases[] = {
        {{"rigth", 5}, "desc.capacities[1].name (\"rigth\") is not a node of coverage"},
        {{"left", 5}, "desc.capacities[1].name (\"left\") is a duplicate"},
        {{nullptr, 5}, "desc.capacities[1].name is NULL, but its .records is 5"},
        {{nullptr, 0}, "desc.capacities has no entry for the node right"},
        {{"right", 1u << 31}, "exceeds 33000000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        work_graph_desc desc = make_desc(WORK_GRAPH_QUEUE);
        desc.capacities[1] = cases[i].capacity;
        assert_desc_rejected(desc, cases[i].message);
    }
}

static void test_rejects_invalid_start_arguments(void **) {
    static const uint32_t words[GRAPH_MAX_RECORD_WORDS] = {100001};
    static const struct {
        const char *program_name;
        uint32_t node;
        const uint32_t *words;
        const char *message;
    } cases[] = {
        {nullptr, 0, words, "program_name is NULL"},
        {"other", 0, words, "program_name is \"other\", but the graph was made from \"hashing\""},
        {"hashing", 2, words, "node (2) must be less than the node count of hashing (2)"},
        {"hashing", 1, words, "node (1) is not an entry node: another node sends to hash[0]"},
        {"hashing", 0, nullptr, "words is NULL"},
        {"hashing", 0, words, "workgroup count (100001) exceeds size(100000) of produce"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        work_graph *graph = make_hashing_graph();
        work_graph_start(graph, cases[i].program_name, cases[i].node, cases[i].words);
        assert_run_fails(graph, cases[i].message);
    }

    work_graph_desc desc = make_hashing_desc(make_hashes_buffer());
    desc.arguments[0].name = "hashez";
    work_graph *graph = make_graph(desc);
    start_hashing(graph, 128, 1);
    assert_run_fails(graph, ".hashes must be set");

    start_branch(nullptr);
    assert_false(work_graph_finish(nullptr));
}

static void test_rejects_start_inside_a_recording(void **) {
    const gpu_info *info = gpu_get_info(gpu);
    const VkCommandPoolCreateInfo pool_info = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                               .queueFamilyIndex = info->queue_family};
    VkCommandPool pool;
    assert_int_equal(vkCreateCommandPool(info->device, &pool_info, nullptr, &pool), VK_SUCCESS);
    const VkCommandBufferAllocateInfo allocate_info = {
        VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool,
        .commandBufferCount = 1};
    VkCommandBuffer commands;
    assert_int_equal(vkAllocateCommandBuffers(info->device, &allocate_info, &commands), VK_SUCCESS);
    const VkCommandBufferBeginInfo begin_info = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    assert_int_equal(vkBeginCommandBuffer(commands, &begin_info), VK_SUCCESS);

    work_graph *graph = make_hashing_graph();
    gpu_begin_recording(gpu, commands);
    start_hashing(graph, 128, 1);
    const bool is_recorded = gpu_end_recording(gpu);
    vkDestroyCommandPool(info->device, pool, nullptr);
    assert_false(is_recorded);
    assert_run_fails(graph, "A run cannot be replayed");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(subgroups_deliver_each_record_once),
        GPU_TEST(subgroups_run_long_loops_with_default_scheduler),
        GPU_TEST(test_truncated_loop_fails_the_run),
        GPU_TEST(test_read_or_command_finishes_the_run),
        GPU_TEST(test_failure_reaches_read_free_and_close),
        GPU_TEST(test_nodes_have_robust_buffer_access),
        GPU_TEST(test_runs_grid_larger_than_one_dispatch),
        GPU_TEST(test_start_finishes_the_previous_run),
        GPU_TEST(test_queue_terminates_with_any_workers_and_budget),
        TRACE_TEST(test_caps_recursion_and_waits_only_for_readback),
        GPU_TEST(test_overflow_reports_required_capacity),
        GPU_TEST(test_fault_names_the_node),
        GPU_TEST(test_rejects_invalid_desc),
        GPU_TEST(test_rejects_invalid_capacities),
        GPU_TEST(test_rejects_invalid_start_arguments),
        GPU_TEST(test_rejects_start_inside_a_recording),
    };
    return RUN_TESTS(tests, argc, argv);
}
