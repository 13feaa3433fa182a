#include "work_graph.h"

#include "graph_start.comp.h"

#include <stdlib.h>
#include <string.h>

// The layout of graph_state in graph_state.glsl: a header, and then an array of levels.
typedef graph_start_graph_state_block state_header;
typedef graph_start_graph_state_element level;

// The specialization constants of the schedulers that graph_start.comp does not declare.
enum : uint32_t { RECURSION_LIMIT_ID = 103, NODE_ID, MAX_JOB_COUNT_ID, MAX_POLL_COUNT_ID };

constexpr uint32_t RUNTIME_ARGUMENT_COUNT = 2; // graph_state and graph_words

struct work_graph {
    gpu_context *gpu;
    work_graph_desc desc;
    gpu_buffer *state_buffer, *words_buffer;
    uint32_t level_count;
    gpu_pipeline *start_pipeline, *queue_pipeline, *node_pipelines[GRAPH_MAX_NODES];
    gpu_callback *callback;
    bool is_running; // a run was started, and its status has not been checked
    uint32_t dispatch_count;
};

static uint32_t min_u32(uint32_t left, uint32_t right) {
    return left < right ? left : right;
}

static uint32_t max_u32(uint32_t left, uint32_t right) {
    return left > right ? left : right;
}

static uint32_t get_max_depth(const work_graph *graph, uint32_t node) {
    return min_u32(graph->desc.program->nodes[node].max_recursion, graph->desc.recursion);
}

static uint64_t get_level_offset(const work_graph *graph, uint32_t node, uint32_t depth) {
    return sizeof(state_header) + (depth * graph->desc.program->node_count + node) * sizeof(level);
}

// ---- Validating the descriptor ----

// Each of these three returns the first element with this name, or nullptr.
static const work_graph_node *find_node(const work_graph_program *program, const char *name) {
    for (uint32_t i = 0; i < program->node_count; i++) {
        if (strcmp(program->nodes[i].name, name) == 0) {
            return &program->nodes[i];
        }
    }
    return nullptr;
}

static const work_graph_capacity *find_capacity(const work_graph_desc *desc, const char *name) {
    for (int i = 0; i < GRAPH_MAX_NODES; i++) {
        if (desc->capacities[i].name && strcmp(desc->capacities[i].name, name) == 0) {
            return &desc->capacities[i];
        }
    }
    return nullptr;
}

static const gpu_argument *find_argument(const work_graph_desc *desc, const char *name) {
    for (int i = 0; i < WORK_GRAPH_MAX_ARGUMENTS; i++) {
        if (desc->arguments[i].name && strcmp(desc->arguments[i].name, name) == 0) {
            return &desc->arguments[i];
        }
    }
    return nullptr;
}

#define REJECT_DESC(gpu, ...) gpu_fail(gpu, GPU_FAILED, "work_graph_make: " __VA_ARGS__)

static bool validate_capacities(gpu_context *gpu, const work_graph_desc *desc) {
    const work_graph_program *program = desc->program;
    for (int i = 0; i < GRAPH_MAX_NODES; i++) {
        const work_graph_capacity *capacity = &desc->capacities[i];
        if (!capacity->name && capacity->records > 0) {
            return REJECT_DESC(gpu, "desc.capacities[%d].name is NULL, but its .records is %u.", i,
                               capacity->records);
        }
        if (capacity->name && !find_node(program, capacity->name)) {
            return REJECT_DESC(gpu, "desc.capacities[%d].name (\"%s\") is not a node of %s.", i,
                               capacity->name, program->name);
        }
        if (capacity->name && find_capacity(desc, capacity->name) != capacity) {
            return REJECT_DESC(gpu, "desc.capacities[%d].name (\"%s\") is a duplicate.", i,
                               capacity->name);
        }
    }
    for (uint32_t i = 0; i < program->node_count; i++) {
        const work_graph_node *node = &program->nodes[i];
        if (node->is_target && !find_capacity(desc, node->name)) {
            return REJECT_DESC(gpu, "desc.capacities has no entry for the node %s.", node->name);
        }
    }
    return true;
}

// gpu_dispatch() checks that each resource has an argument of the right kind and size.
static bool validate_arguments(gpu_context *gpu, const work_graph_desc *desc) {
    for (int i = 0; i < WORK_GRAPH_MAX_ARGUMENTS; i++) {
        const gpu_argument *argument = &desc->arguments[i];
        if (!argument->name && (argument->buffer || argument->image || argument->sampler)) {
            return REJECT_DESC(gpu, "desc.arguments[%d].name is NULL, but it has a resource.", i);
        }
        if (argument->name && find_argument(desc, argument->name) != argument) {
            return REJECT_DESC(gpu, "desc.arguments[%d].name (\"%s\") is a duplicate.", i,
                               argument->name);
        }
    }
    return true;
}

static bool validate_desc(gpu_context *gpu, const work_graph_desc *desc) {
    if (!desc) {
        return REJECT_DESC(gpu, "desc is NULL.");
    }
    if (!desc->program) {
        return REJECT_DESC(gpu, "desc.program is NULL. Set it to &NAME_program.");
    }
    if ((uint32_t)desc->scheduler > WORK_GRAPH_INDIRECT) {
        return REJECT_DESC(gpu, "desc.scheduler (%d) is not a work_graph_scheduler.",
                           (int)desc->scheduler);
    }
    if (desc->workers > WORK_GRAPH_MAX_WORKERS) {
        return REJECT_DESC(gpu, "desc.workers (%u) exceeds %d.", desc->workers,
                           WORK_GRAPH_MAX_WORKERS);
    }
    return validate_capacities(gpu, desc) && validate_arguments(gpu, desc);
}

// ---- Creation ----

// A driver with a loop limit sums the iterations of all jobs that a worker runs in one dispatch.
// A node's iteration count is unknown here, so each job then gets the whole limit to itself.
static uint32_t choose_budget(gpu_context *gpu) {
    return gpu_get_loop_limit(gpu) > 0 ? 1 : 1 << 14;
}

// Polls count toward a loop limit too. On a CPU, a polling worker delays the producer it waits for.
static uint32_t choose_max_poll_count(gpu_context *gpu) {
    if (gpu_get_loop_limit(gpu) > 0) {
        return 0;
    }
    return gpu_get_info(gpu)->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? 16 : 1 << 16;
}

static void apply_defaults(gpu_context *gpu, work_graph_desc *desc) {
    desc->recursion = desc->recursion ? desc->recursion : GRAPH_MAX_RECURSION;
    desc->budget = desc->budget ? desc->budget : choose_budget(gpu);
    desc->workers = desc->workers ? desc->workers : 8 * gpu_get_info(gpu)->compute_units;
    desc->workers = desc->scheduler == WORK_GRAPH_QUEUE ? desc->workers : 0;
}

// Assigns each node its range of slots. Returns the total number of slots.
static uint32_t make_state_buffer(work_graph *graph) {
    const work_graph_program *program = graph->desc.program;
    level levels[GRAPH_MAX_NODES] = {};
    uint64_t slot_count = 0;
    uint32_t max_depth = 0;
    for (uint32_t node = 0; node < program->node_count; node++) {
        // The host's record needs space even if no output targets the node.
        const work_graph_capacity *capacity =
            find_capacity(&graph->desc, program->nodes[node].name);
        const uint64_t record_count = max_u32(capacity ? capacity->records : 0, 1);
        levels[node].first_slot = (uint32_t)slot_count;
        slot_count += record_count * program->nodes[node].grid_size;
        levels[node].end_slot = (uint32_t)slot_count;
        max_depth = max_u32(max_depth, get_max_depth(graph, node));
    }
    if (slot_count > GRAPH_MAX_SLOTS) {
        REJECT_DESC(
            graph->gpu,
            "the sum of desc.capacities, each times its node's grid size, (%llu) exceeds %d.",
            (unsigned long long)slot_count, GRAPH_MAX_SLOTS);
    }
    const uint32_t depth_count = max_depth + 2; // each depth writes the next one's first_slot
    graph->level_count = depth_count * program->node_count;
    graph->state_buffer = gpu_make_buffer(
        graph->gpu,
        &(gpu_buffer_desc){.size = get_level_offset(graph, 0, depth_count), .name = "graph_state"});
    gpu_write_at(graph->state_buffer, sizeof(state_header), levels,
                 program->node_count * sizeof *levels);
    return (uint32_t)slot_count;
}

static void make_words_buffer_and_pipelines(work_graph *graph, uint32_t slot_count) {
    const work_graph_desc *desc = &graph->desc;
    // In the worst case every slot is one job. One STOP_JOB per worker follows the jobs.
    const uint32_t jobs_offset = slot_count * (1 + desc->program->record_words);
    const uint32_t tickets_offset = jobs_offset + (desc->workers ? slot_count + desc->workers : 0);
    const uint64_t size = (tickets_offset + desc->workers) * sizeof(uint32_t);
    graph->words_buffer =
        gpu_make_buffer(graph->gpu, &(gpu_buffer_desc){.size = size, .name = "graph_words"});

    gpu_pipeline_desc pipeline_desc = {
        .shader = &graph_start_shader,
        .constants = {{true, NODE_ID, 0},
                      {true, RECURSION_LIMIT_ID, desc->recursion},
                      {true, MAX_JOB_COUNT_ID, desc->budget},
                      {true, MAX_POLL_COUNT_ID, choose_max_poll_count(graph->gpu)},
                      graph_start_with_queue_worker_count(desc->workers),
                      graph_start_with_queue_jobs_offset(jobs_offset),
                      graph_start_with_queue_tickets_offset(tickets_offset)},
        .disable_robust_access = desc->disable_robust_access,
    };
    graph->start_pipeline = gpu_make_pipeline(graph->gpu, &pipeline_desc);
    if (desc->scheduler == WORK_GRAPH_QUEUE) {
        pipeline_desc.shader = desc->program->queue_shader;
        graph->queue_pipeline = gpu_make_pipeline(graph->gpu, &pipeline_desc);
        return;
    }
    pipeline_desc.shader = desc->program->levels_shader;
    for (uint32_t node = 0; node < desc->program->node_count; node++) {
        pipeline_desc.constants[0].bits = node;
        graph->node_pipelines[node] = gpu_make_pipeline(graph->gpu, &pipeline_desc);
    }
}

static void finish_in_callback(void *graph) {
    work_graph_finish(graph);
}

work_graph *work_graph_make(gpu_context *gpu, const work_graph_desc *desc) {
    if (gpu_get_status(gpu) != GPU_OK || !validate_desc(gpu, desc)) {
        return nullptr;
    }
    work_graph *graph = malloc(sizeof *graph);
    if (!graph) {
        gpu_fail(gpu, GPU_FAILED, "work_graph_make: out of memory.");
        return nullptr;
    }
    *graph = (work_graph){.gpu = gpu, .desc = *desc};
    apply_defaults(gpu, &graph->desc);
    make_words_buffer_and_pipelines(graph, make_state_buffer(graph));
    // The queue may need more dispatches, which must precede any command that uses its results.
    graph->callback = desc->scheduler == WORK_GRAPH_QUEUE
                          ? gpu_make_command_callback(gpu, finish_in_callback, graph)
                          : gpu_make_read_callback(gpu, finish_in_callback, graph);
    if (gpu_get_status(gpu) != GPU_OK) {
        work_graph_free(graph);
        return nullptr;
    }
    return graph;
}

void work_graph_free(work_graph *graph) {
    if (!graph) {
        return;
    }
    work_graph_finish(graph);
    gpu_free_callback(graph->callback);
    gpu_free_pipeline(graph->start_pipeline);
    gpu_free_pipeline(graph->queue_pipeline);
    for (int node = 0; node < GRAPH_MAX_NODES; node++) {
        gpu_free_pipeline(graph->node_pipelines[node]);
    }
    gpu_free_buffer(graph->state_buffer);
    gpu_free_buffer(graph->words_buffer);
    free(graph);
}

// ---- The schedulers ----

// `dispatch_desc` holds only the size of the dispatch.
static void dispatch_pipeline(work_graph *graph, gpu_pipeline *pipeline, uint32_t dispatch_index,
                              gpu_dispatch_desc dispatch_desc) {
    gpu_argument arguments[RUNTIME_ARGUMENT_COUNT + WORK_GRAPH_MAX_ARGUMENTS] = {
        {"graph_state", graph->state_buffer}, {"graph_words", graph->words_buffer}};
    dispatch_desc.arguments = arguments;
    dispatch_desc.argument_count = RUNTIME_ARGUMENT_COUNT;
    for (int i = 0; i < WORK_GRAPH_MAX_ARGUMENTS; i++) {
        if (graph->desc.arguments[i].name) {
            arguments[dispatch_desc.argument_count++] = graph->desc.arguments[i];
        }
    }
    dispatch_desc.push = (const uint8_t *)&dispatch_index;
    gpu_dispatch(pipeline, &dispatch_desc);
    graph->dispatch_count++;
}

// The GPU is idle while the host reads each level's workgroup count and submits its dispatch.
static void run_by_readback(work_graph *graph, uint32_t node) {
    gpu_pipeline *pipeline = graph->node_pipelines[node];
    for (uint32_t depth = 0; depth <= get_max_depth(graph, node); depth++) {
        const uint64_t offset = get_level_offset(graph, node, depth);
        VkDispatchIndirectCommand command;
        if (!gpu_read_at(graph->state_buffer, offset, &command, sizeof command) || command.x == 0) {
            return;
        }
        dispatch_pipeline(graph, pipeline, depth,
                          (gpu_dispatch_desc){.invocations = gpu_workgroups(pipeline, command.x)});
    }
}

// The host never reads the workgroup counts, so it records a dispatch for every possible level.
static void run_indirectly(work_graph *graph, uint32_t node) {
    gpu_pipeline *pipeline = graph->node_pipelines[node];
    for (uint32_t depth = 0; depth <= get_max_depth(graph, node); depth++) {
        const uint64_t offset = get_level_offset(graph, node, depth);
        dispatch_pipeline(
            graph, pipeline, depth,
            (gpu_dispatch_desc){.indirect = graph->state_buffer, .indirect_offset = offset});
    }
}

static void run_workers(work_graph *graph) {
    const gpu_extent invocations = gpu_workgroups(graph->queue_pipeline, graph->desc.workers);
    const uint32_t dispatch_index = graph->dispatch_count - 1; // not counting graph_start.comp
    dispatch_pipeline(graph, graph->queue_pipeline, dispatch_index,
                      (gpu_dispatch_desc){.invocations = invocations});
}

static void run_scheduler(work_graph *graph) {
    const work_graph_desc *desc = &graph->desc;
    if (desc->scheduler == WORK_GRAPH_QUEUE) {
        run_workers(graph);
        return;
    }
    for (uint32_t i = 0; i < desc->program->node_count; i++) {
        if (desc->scheduler == WORK_GRAPH_READBACK) {
            run_by_readback(graph, desc->program->topological_order[i]);
        } else {
            run_indirectly(graph, desc->program->topological_order[i]);
        }
    }
}

// ---- Starting a run ----

static uint32_t count_record_slots(const work_graph_node *node, const uint32_t *words) {
    return node->grid_size_word == GRAPH_FIXED_GRID ? node->grid_size : words[node->grid_size_word];
}

#define REJECT_START(graph, ...) \
    gpu_fail((graph)->gpu, GPU_FAILED, "work_graph_start: " __VA_ARGS__)

static bool validate_start_args(const work_graph *graph, const char *program_name, uint32_t node,
                                const uint32_t *words) {
    const work_graph_program *program = graph->desc.program;
    if (!program_name) {
        return REJECT_START(graph, "program_name is NULL.");
    }
    if (strcmp(program_name, program->name) != 0) {
        return REJECT_START(graph, "program_name is \"%s\", but the graph was made from \"%s\".",
                            program_name, program->name);
    }
    if (node >= program->node_count) {
        return REJECT_START(graph, "node (%u) must be less than the node count of %s (%u).", node,
                            program->name, program->node_count);
    }
    const work_graph_node *entry = &program->nodes[node];
    if (!entry->is_entry) {
        return REJECT_START(graph, "node (%u) is not an entry node: another node sends to %s[%u].",
                            node, entry->name, entry->index);
    }
    if (!words) {
        return REJECT_START(graph, "words is NULL.");
    }
    if (count_record_slots(entry, words) > entry->grid_size) {
        return REJECT_START(graph, "the record's workgroup count (%u) exceeds size(%u) of %s.",
                            count_record_slots(entry, words), entry->grid_size, entry->name);
    }
    if (gpu_may_replay(graph->gpu)) {
        return REJECT_START(graph, "called after gpu_begin_recording(). A run cannot be replayed, "
                                   "because the host must finish and check it.");
    }
    return true;
}

void work_graph_start(work_graph *graph, const char *program_name, uint32_t node,
                      const uint32_t words[GRAPH_MAX_RECORD_WORDS]) {
    if (!work_graph_finish(graph) || !validate_start_args(graph, program_name, node, words)) {
        return;
    }
    const work_graph_desc *desc = &graph->desc;
    graph_start_args args = {
        .graph_state = graph->state_buffer,
        .graph_words = graph->words_buffer,
        .record_words = desc->program->record_words,
        .node = node,
        .slot_count = count_record_slots(&desc->program->nodes[node], words),
        .level_count = graph->level_count,
    };
    memcpy(args.record, words, sizeof args.record);
    graph->dispatch_count = 0;
    if (args.slot_count == 0) {
        return;
    }
    const uint32_t invocation_count =
        max_u32(args.slot_count, max_u32(args.level_count, desc->workers));
    graph_start_dispatch(graph->start_pipeline, (gpu_extent){invocation_count}, &args);
    graph->dispatch_count++;
    run_scheduler(graph);

    // Set last, so that the reads in run_by_readback() do not finish a run that is half recorded.
    graph->is_running = true;
}

// ---- Finishing a run ----

// The start of graph_state: its counters, and each node's level at depth 0.
typedef struct run_status {
    state_header header;
    level levels[GRAPH_MAX_NODES];
} run_status;

// Returns false if the read fails or a node reported a fault.
static bool read_run_status(work_graph *graph, run_status *status) {
    static const char *const fault_messages[] = {
        [GRAPH_FAULT_TOO_MANY_RECORDS] = "sent more records than its output's max()",
        [GRAPH_FAULT_RECURSION_LIMIT] = "sent to itself while recursion_left() was 0",
        [GRAPH_FAULT_GRID_TOO_LARGE] = "sent a workgroup count that exceeds its target's size()",
        [GRAPH_FAULT_INVALID_NODE_INDEX] = "sent to an index that no node of that name has",
    };
    const work_graph_program *program = graph->desc.program;
    if (!gpu_read(graph->state_buffer, status, (size_t)get_level_offset(graph, 0, 1))) {
        return false;
    }
    if (status->header.fault) {
        const work_graph_node *node = &program->nodes[status->header.faulty_node];
        return gpu_fail(graph->gpu, GPU_FAILED, "work graph %s: the node %s[%u] %s.", program->name,
                        node->name, node->index, fault_messages[status->header.fault]);
    }
    return true;
}

// Dropped records might have produced further records, so the required capacity is a lower bound.
static bool check_for_overflow(work_graph *graph, const run_status *status) {
    const work_graph_program *program = graph->desc.program;
    for (uint32_t i = 0; i < program->node_count; i++) {
        const work_graph_node *node = &program->nodes[program->topological_order[i]];
        const level *slots = &status->levels[program->topological_order[i]];
        if (slots->required_end_slot) {
            return gpu_fail(
                graph->gpu, GPU_FAILED,
                "work graph %s: the node %s[%u] has a capacity of %u records, and needs at least "
                "%u. Raise it in .capacities.",
                program->name, node->name, node->index,
                (slots->end_slot - slots->first_slot) / node->grid_size,
                gpu_divide_up(slots->required_end_slot - slots->first_slot, node->grid_size));
        }
    }
    return true;
}

bool work_graph_finish(work_graph *graph) {
    if (!graph || !graph->is_running) {
        return graph && gpu_get_status(graph->gpu) == GPU_OK;
    }
    graph->is_running = false;
    uint32_t previous_ticket = 0;
    for (run_status status; read_run_status(graph, &status); run_workers(graph)) {
        if (status.header.unfinished_job_count == 0) {
            return check_for_overflow(graph, &status);
        }
        // Every finished job takes a ticket. Without this check, a lost job would hang the host.
        if (status.header.next_ticket == previous_ticket) {
            return gpu_fail(graph->gpu, GPU_FAILED,
                            "work graph %s: a dispatch finished none of the %u remaining jobs.",
                            graph->desc.program->name, status.header.unfinished_job_count);
        }
        previous_ticket = status.header.next_ticket;
    }
    return false;
}

uint32_t work_graph_get_dispatch_count(const work_graph *graph) {
    return graph ? graph->dispatch_count : 0;
}
