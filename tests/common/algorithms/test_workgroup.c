// The functions of shaders/lib/workgroup.glsl, and the constants of operators.glsl.
#include "fixture.h"
#include "reference.h"

#include "workgroup.comp.h"

constexpr uint32_t COUNT = 128;
constexpr int CALL_COUNT = 3;

static void assert_scan(uint32_t op, scan_mode mode, const uint32_t *values,
                        const uint32_t *results) {
    assert_int_equal(check_scan(op, mode, values, COUNT, results).status, SCAN_MATCH);
}

static void check_workgroup(const gpu_shader *shader, uint32_t op) {
    uint32_t values[CALL_COUNT][COUNT];
    for (int call = 0; call < CALL_COUNT; call++) {
        generate_values(op, get_random_word(), values[call], COUNT);
    }
    workgroup_results_block results;
    const workgroup_args args = {.values = make_buffer("values", values, sizeof values),
                                 .results = make_buffer("results", nullptr, sizeof results)};
    gpu_pipeline *pipeline =
        gpu_make_pipeline(gpu, &(gpu_pipeline_desc){shader, {workgroup_with_op(op)}});
    workgroup_dispatch(pipeline, (gpu_extent){COUNT}, &args);
    assert_true(gpu_read(args.results, &results, sizeof results));

    assert_scan(op, SCAN_INCLUSIVE, values[0], results.inclusive);
    assert_scan(op, SCAN_EXCLUSIVE, values[1], results.exclusive);
    for (size_t i = 0; i < COUNT_OF(results.totals); i++) {
        assert_scan(op, SCAN_REDUCE, values[i / COUNT], &results.totals[i]);
    }
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(results.last_two[i], 2);
        assert_int_equal(results.none[i], 0);
    }
    // operators.h and operators.glsl define the same constants.
    const uint32_t constants[] = {OP_ADD, OP_MUL,  OP_MIN,   OP_MAX,   OP_AND,   OP_OR,
                                  OP_XOR, OP_MASK, TYPE_U32, TYPE_I32, TYPE_F32, TYPE_MASK};
    assert_memory_equal(results.constants, constants, sizeof constants);
}

static void subgroups_combine_in_every_build(void **) {
    for (gpu_subgroup_build build = 0; build < GPU_SUBGROUP_BUILDS; build++) {
        if (build == GPU_SUBGROUP_SHARED || !gpu_missing(gpu, &workgroup_builds[build])) {
            check_workgroup(&workgroup_builds[build], OP_ADD);
            check_workgroup(&workgroup_builds[build], OP_MIN | TYPE_F32);
        }
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(subgroups_have_the_expected_size),
        GPU_TEST(subgroups_combine_in_every_build),
    };
    return RUN_TESTS(tests, argc, argv);
}
