#include "logged_run.h"

#include <string.h>

// Messages name a file without its directory. The analyzer accepts races between volatile accesses,
// as existing programs rely on them, but `volatile` must not solve a puzzle.
static void adjust_sites(instrumented_shader *shader) {
    for (size_t i = 1; i < shader->sites.count; i++) {
        log_site *site = &shader->sites.items[i];
        const char *slash = strrchr(site->location.file, '/');
        site->location.file = slash ? slash + 1 : site->location.file;
        site->is_volatile = false;
    }
}

bool instrument_answer(const gpu_shader *answer, analysis_mode mode, logged_shader *result) {
    *result = (logged_shader){.log_binding = PUZZLE_BINDING_COUNT, .shader = *answer};
    for (uint32_t i = 0; i < answer->resource_count; i++) {
        result->resources[i] = answer->resources[i];
        if (answer->resources[i].slot >= result->log_binding) {
            result->log_binding = answer->resources[i].slot + 1;
        }
    }
    static const char *const log_names[LOG_BINDING_COUNT] = {"log control", "log records"};
    for (uint32_t i = 0; i < LOG_BINDING_COUNT; i++) {
        result->resources[result->shader.resource_count++] = (gpu_resource){
            log_names[i], GPU_STORAGE_BUFFER, GPU_READ_WRITE, result->log_binding + i};
    }
    result->instrumented = instrument_shader(&(instrument_desc){
        .code = answer->code,
        .code_size = answer->code_size,
        .name = answer->name,
        .entry_point = "main",
        .mode = mode,
        .binding = result->log_binding,
        .record_capacity = LOG_CAPACITY,
        .max_loop_iterations = MAX_LOOP_ITERATIONS,
    });
    if (!result->instrumented) {
        return false;
    }
    adjust_sites(result->instrumented);
    result->shader.resources = result->resources;
    result->shader.code = result->instrumented->code;
    result->shader.code_size = result->instrumented->code_size;
    return true;
}

void free_logged_shader(logged_shader *shader) {
    gpu_free_pipeline(shader->pipeline);
    free_instrumented_shader(shader->instrumented);
}

// ---- The log ----

// The log begins with one slot per site, of MAX_SITES.
static size_t get_slots_size(const instrumented_shader *shader) {
    return shader->sites.count * sizeof(log_record);
}

static void clear_log(gpu_context *gpu, const instrumented_shader *shader, access_log *log) {
    if (!log->control_buffer) {
        log->control_buffer =
            gpu_make_buffer(gpu, &(gpu_buffer_desc){sizeof(log_control), .name = "log control"});
        log->record_buffer =
            gpu_make_buffer(gpu, &(gpu_buffer_desc){sizeof log->records, .name = "log records"});
    }
    gpu_fill(log->control_buffer, 0);
    memset(log->records, 0, get_slots_size(shader));
    gpu_write(log->record_buffer, log->records, get_slots_size(shader));
}

static bool read_log(const instrumented_shader *shader, access_log *log) {
    log_control control = {};
    gpu_read(log->control_buffer, &control, sizeof control);
    log->dispatch = (dispatch_log){.shader = shader,
                                   .buffer = log->records,
                                   .record_count = control.record_count,
                                   .descriptors = log->arrays,
                                   .descriptor_count = PUZZLE_BINDING_COUNT};
    const size_t count = control.record_count < LOG_CAPACITY ? control.record_count : LOG_CAPACITY;
    gpu_read(log->record_buffer, log->records, get_slots_size(shader));
    return gpu_read_at(log->record_buffer, MAX_SITES * sizeof(log_record), &log->records[MAX_SITES],
                       count * sizeof(log_record));
}

// ---- The dispatch ----

static size_t get_size_with_guards(const guarded_array *array) {
    return (array->count + GUARD_WORD_COUNT) * sizeof *array->words;
}

// A binding that is not the puzzle's gets a buffer of zeros: check_correctness() rejects its use.
static gpu_buffer *make_argument_buffer(gpu_context *gpu, const gpu_resource *resource,
                                        const test_case *test, access_log *log) {
    const uint32_t binding = resource->slot;
    gpu_buffer_desc desc = {resource->min_size, .name = resource->name};
    if (binding < PUZZLE_BINDING_COUNT) {
        const guarded_array *array = binding == VALUES_BINDING   ? &test->values
                                     : binding == OTHERS_BINDING ? &test->others
                                                                 : &test->actual;
        desc.size = get_size_with_guards(array);
        desc.data = array->words;
        log->arrays[binding] = (memory_range){.binding = binding,
                                              .size = array->count * sizeof *array->words,
                                              .location = (uint64_t)binding << 32};
    }
    return gpu_make_buffer(gpu, &desc);
}

bool run_logged_shader(gpu_context *gpu, const logged_shader *shader, test_case *test,
                       access_log *log) {
    clear_log(gpu, shader->instrumented, log);
    for (uint32_t binding = 0; binding < PUZZLE_BINDING_COUNT; binding++) {
        log->arrays[binding] = (memory_range){.binding = binding};
    }
    const uint32_t buffer_count = shader->shader.resource_count - LOG_BINDING_COUNT;
    gpu_argument arguments[GPU_MAX_RESOURCES];
    for (uint32_t i = 0; i < shader->shader.resource_count; i++) {
        const gpu_resource *resource = &shader->resources[i];
        arguments[i] = (gpu_argument){
            resource->name, i < buffer_count    ? make_argument_buffer(gpu, resource, test, log)
                            : i == buffer_count ? log->control_buffer
                                                : log->record_buffer};
    }
    uint8_t push[GPU_MAX_PUSH_SIZE] = {};
    memcpy(push, &test->sizes, sizeof test->sizes);
    const uint32_t *size = test->puzzle->workgroup_size;
    gpu_dispatch(shader->pipeline,
                 &(gpu_dispatch_desc){.invocations = {(uint64_t)test->workgroup_counts[0] * size[0],
                                                      test->workgroup_counts[1] * size[1]},
                                      .arguments = arguments,
                                      .argument_count = shader->shader.resource_count,
                                      .push = push});

    for (uint32_t i = 0; i < buffer_count; i++) {
        if (shader->resources[i].slot == RESULTS_BINDING) {
            gpu_read(arguments[i].buffer, test->actual.words, get_size_with_guards(&test->actual));
        }
        gpu_free_buffer(arguments[i].buffer);
    }
    return read_log(shader->instrumented, log);
}
