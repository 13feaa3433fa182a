// Runs an answer that the analyzer has instrumented, and reads back its results and its log.
#ifndef LOGGED_RUN_H
#define LOGGED_RUN_H

#include "analyzer.h"
#include "gpu.h"
#include "test_case.h"

// The bindings of puzzle.glsl.
enum : uint32_t { VALUES_BINDING, OTHERS_BINDING, RESULTS_BINDING, PUZZLE_BINDING_COUNT };

constexpr uint32_t LOG_CAPACITY = 1 << 18; // in records
constexpr uint32_t LOG_BINDING_COUNT = 2;

// Per invocation. Mesa 22's lavapipe truncates loops after 65,535 iterations per subgroup, which 16
// diverging invocations do not reach.
constexpr uint32_t MAX_LOOP_ITERATIONS = 2000;

typedef struct access_log {
    gpu_buffer *control_buffer, *record_buffer; // made by the first run, and freed by gpu_close()
    dispatch_log dispatch;                      // of the latest run
    memory_range arrays[PUZZLE_BINDING_COUNT];  // without their guard words
    log_record records[MAX_SITES + LOG_CAPACITY];
} access_log;

typedef struct logged_shader {
    instrumented_shader *instrumented;
    uint32_t log_binding;
    gpu_shader shader; // the instrumented code, with the log's buffers among its resources
    gpu_resource resources[GPU_MAX_RESOURCES];
    gpu_pipeline *pipeline; // the caller makes it from `shader`
} logged_shader;

// `answer` may have up to GPU_MAX_RESOURCES - LOG_BINDING_COUNT resources, all storage buffers.
// Returns false if it is too large to instrument. Call free_logged_shader() either way.
[[nodiscard]] bool instrument_answer(const gpu_shader *answer, analysis_mode mode,
                                     logged_shader *result);
void free_logged_shader(logged_shader *shader);

// Stores the results in test->actual, and the log in `log`. Returns false if the device fails.
[[nodiscard]] bool run_logged_shader(gpu_context *gpu, const logged_shader *shader, test_case *test,
                                     access_log *log);

#endif
