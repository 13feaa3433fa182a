#include "checker.h"

#include "shader_scan.h"

#include <inttypes.h>

constexpr uint64_t MAX_MEMORY_SIZE = 16384; // the shared memory that every device has

// ---- Before an answer runs ----

static bool validate_resources(reflection *answer, error_message *error) {
    if (answer->binding_count == 0) {
        return error_message_set(error, "Keep the line #include \"puzzle.glsl\", above main().");
    }
    const gpu_shader *shader = &answer->shader;
    if (!reflect_for_helper(answer) || answer->follows_pointers ||
        shader->resource_count > GPU_MAX_RESOURCES - LOG_BINDING_COUNT) {
        return error_message_set(error, "A puzzle has only the buffers of puzzle.glsl.");
    }
    for (uint32_t i = 0; i < shader->resource_count; i++) {
        if (shader->resources[i].kind != GPU_STORAGE_BUFFER) {
            return error_message_set(error,
                                     "A puzzle has only the buffers of puzzle.glsl, and not %s.",
                                     shader->resources[i].name);
        }
    }
    return true;
}

static bool validate_sizes(const gpu_shader *shader, const puzzle_desc *puzzle,
                           error_message *error) {
    const uint32_t *size = shader->workgroup_size;
    if (size[0] != puzzle->workgroup_size[0] || size[1] != puzzle->workgroup_size[1] ||
        size[2] != 1) {
        return error_message_set(error, "Keep the workgroup size at %u by %u.",
                                 puzzle->workgroup_size[0], puzzle->workgroup_size[1]);
    }
    return (gpu_get_shared_memory_size(&(gpu_pipeline_desc){shader}) <= MAX_MEMORY_SIZE &&
            get_max_variable_size(shader) <= MAX_MEMORY_SIZE) ||
           error_message_set(
               error, "A puzzle may have 16 KiB of shared memory, and no array larger than that.");
}

// Returns PUZZLE_SOLVED if shader->pipeline is ready to run.
static puzzle_status prepare_shader(puzzle_checker *checker, gpu_context *gpu,
                                    const gpu_shader *answer, analysis_mode mode,
                                    logged_shader *shader) {
    if (!instrument_answer(answer, mode, shader)) {
        error_message_set(&checker->error, "The shader has more than %u accesses.", MAX_SITES);
        return PUZZLE_REJECTED;
    }
    if (shader->instrumented->unchecked.count > 0) { // it might run forever, or out of bounds
        const unchecked_instruction *instruction = shader->instrumented->unchecked.items;
        REPORT_AT_SITE(&checker->error, instruction, "not checked: %s.", instruction->reason);
        return PUZZLE_REJECTED;
    }
    const char *missing_feature = gpu_missing(gpu, &shader->shader);
    if (shader->shader.resource_count >
        gpu_get_info(gpu)->properties.limits.maxPerStageDescriptorStorageBuffers) {
        missing_feature = "enough storage buffers for the answer and its log";
    }
    if (missing_feature) {
        error_message_set(&checker->error, "This device lacks %s.", missing_feature);
        return PUZZLE_SKIPPED;
    }
    shader->pipeline = gpu_make_pipeline(
        gpu, &(gpu_pipeline_desc){&shader->shader, .subgroup_size = checker->subgroup_size});
    return PUZZLE_SOLVED;
}

// ---- The test cases ----

static puzzle_status evaluate_test_case(puzzle_checker *checker, const gpu_shader *answer,
                                        analysis_mode mode) {
    const access_limits *limits = &checker->test.puzzle->limits;
    const dispatch_log *log = &checker->log.dispatch;
    error_message *error = &checker->error;
    checker->results_match = test_case_compare_results(&checker->test, &checker->mismatch_index);
    if (mode == MODE_PROFILE) {
        return check_access_patterns(log, limits, error) ? PUZZLE_SOLVED : PUZZLE_EXCEEDS_LIMITS;
    }
    return !check_correctness(answer, &checker->log, &checker->was_altered, error) ? PUZZLE_HAS_BUG
           : !checker->results_match                  ? PUZZLE_WRONG_RESULTS
           : !check_access_counts(log, limits, error) ? PUZZLE_EXCEEDS_LIMITS
                                                      : PUZZLE_SOLVED;
}

static puzzle_status run_test_cases(puzzle_checker *checker, sample_context *sample,
                                    const puzzle_desc *puzzle, const gpu_shader *answer,
                                    analysis_mode mode) {
    logged_shader shader;
    puzzle_status status = prepare_shader(checker, sample->gpu, answer, mode, &shader);
    for (int case_index = 0; case_index < TEST_CASE_COUNT && status == PUZZLE_SOLVED;
         case_index++) {
        test_case_generate(&checker->test, puzzle, case_index, sample->seed);
        status = run_logged_shader(sample->gpu, &shader, &checker->test, &checker->log)
                     ? evaluate_test_case(checker, answer, mode)
                     : PUZZLE_REJECTED;
    }
    free_logged_shader(&shader);
    sample_exit_if_gpu_failed(sample);
    return status;
}

// MODE_PROFILE does not keep indices in bounds, so it runs only an answer that is correct.
static puzzle_status run_answer(puzzle_checker *checker, sample_context *sample,
                                const puzzle_desc *puzzle, const gpu_shader *answer,
                                const char *path) {
    puzzle_status status = run_test_cases(checker, sample, puzzle, answer, MODE_SANITIZE);
    if (status == PUZZLE_SOLVED && (puzzle->limits.coalesced || puzzle->limits.no_bank_conflicts)) {
        status = run_test_cases(checker, sample, puzzle, answer, MODE_PROFILE);
    }
    if (status == PUZZLE_SOLVED && checker->subgroup_size == 0 && uses_subgroups(answer) &&
        !check_other_subgroup_sizes(sample, checker->program, puzzle->name, path,
                                    &checker->subgroup_failure)) {
        status = PUZZLE_ASSUMES_SUBGROUP_SIZE;
    }
    return status;
}

puzzle_status check_puzzle(puzzle_checker *checker, sample_context *sample,
                           const puzzle_desc *puzzle, const char *path) {
    checker->status = PUZZLE_REJECTED;
    checker->error.text[0] = '\0';
    reflection answer;
    if (reflect_any(&(compile_desc){path, compile_locate_directory(SHADER_DIRECTORY).text}, &answer,
                    &checker->messages)) {
        answer.shader.name = answer.shader.family = puzzle->name;
        if (validate_resources(&answer, &checker->error) &&
            validate_sizes(&answer.shader, puzzle, &checker->error)) {
            checker->status = run_answer(checker, sample, puzzle, &answer.shader, path);
        }
    }
    reflect_free(&answer);
    return checker->status;
}

// ---- The diagnosis ----

static void print_test_sizes(const test_case *test, uint64_t seed) {
    if (test->sizes.width == 0) {
        printf("With count %u", test->sizes.count);
    } else {
        printf("With width %u, height %u", test->sizes.width, test->sizes.height);
    }
    if (test->sizes.depth > 0) {
        printf(", depth %u", test->sizes.depth);
    }
    printf(" (--seed %" PRIu64 ") ", seed);
}

void print_diagnosis(const puzzle_checker *checker, uint64_t seed) {
    if (checker->status == PUZZLE_ASSUMES_SUBGROUP_SIZE) {
        const subgroup_failure *failure = &checker->subgroup_failure;
        printf(
            "It passes at this device's default subgroup size, but fails with subgroups of %u\n"
            "(--subgroup-size %u). Assume no size: use subgroupElect() and gl_SubgroupSize.\n\n%s",
            failure->subgroup_size, failure->subgroup_size, failure->diagnosis);
        return;
    }
    fputs(checker->messages.text, stdout);
    if (checker->status >= PUZZLE_HAS_BUG) {
        print_test_sizes(&checker->test, seed);
        if (checker->was_altered) {
            puts("the checker had to stop a loop or replace an index:");
        } else if (checker->results_match) {
            printf("the results are correct, but %s:\n", checker->status == PUZZLE_HAS_BUG
                                                             ? "the behavior is undefined"
                                                             : "a rule is violated");
        } else {
            puts("the results are wrong:");
            test_case_print_table(&checker->test, checker->mismatch_index);
        }
    }
    if (checker->error.text[0]) {
        puts(checker->error.text);
    }
}
