// The generated structs put each value at the offset where the shader reads it.
#include "fixture.h"

#include "half.comp.h"
#include "layouts.comp.h"
#include "wide.comp.h"

static void test_strides(void **) {
    assert_int_equal(sizeof(layouts_points_element), 16);
    assert_int_equal(sizeof(layouts_particles_element), 48);
    assert_int_equal(sizeof(layouts_table_block), 48);
    assert_int_equal(offsetof(wide_state_block, after), 16);
    assert_int_equal(offsetof(wide_state_block, words[1]), 32);
}

// Each number is its own index in the shader's list.
static layouts_args make_numbered_arguments(void) {
    const layouts_points_element points[2] = {[1][2] = 1};
    const layouts_particles_element particles[2] = {[1] = {.velocity[1] = 2, .size[0] = 3}};
    const layouts_settings_block settings = {.scale = 4,
                                             .weights[1][0] = 5,
                                             .turn[2][1] = 6,
                                             .by_rows[2][1] = 7,
                                             .ranges[1].high = 8,
                                             .colour[2] = 9,
                                             .signed_ = 10};
    const struct {
        layouts_table_block block;
        layouts_table_element rest[2];
    } table = {{.cells[1][2] = 11, .ranges[1].high = 12}, .rest[1][1] = 13};
    return (layouts_args){.points = make_buffer("points", points, sizeof points),
                          .particles = make_buffer("particles", particles, sizeof particles),
                          .settings = make_buffer("settings", &settings, sizeof settings),
                          .table = make_buffer("table", &table, sizeof table),
                          .found = make_buffer("found", nullptr, sizeof(layouts_found_block)),
                          .range.high = 14,
                          .shift = 15,
                          .direction[1] = 16};
}

static void test_std430_std140_and_push_constants(void **) {
    const layouts_args args = make_numbered_arguments();
    layouts_dispatch(make_pipeline(&layouts_shader), (gpu_extent){1}, &args);
    layouts_found_block read;
    assert_true(gpu_read(args.found, &read, sizeof read));
    for (size_t i = 0; i < COUNT_OF(read.found); i++) {
        assert_int_equal(read.found[i], i + 1);
    }
}

static void test_rejects_buffer_shorter_than_its_block(void **) {
    layouts_args args = make_numbered_arguments();
    args.table = make_buffer("short", nullptr, 47);
    layouts_dispatch(make_pipeline(&layouts_shader), (gpu_extent){1}, &args);
    assert_gpu_error(GPU_FAILED, ".table has 47 bytes, and the shader declares 48");
}

// NOLINTBEGIN(bugprone-narrowing-conversions): the implicit conversions are under test
static void test_half_members_convert_from_float(void **) {
    if (gpu_missing(gpu, &half_shader)) {
        skip();
    }
    half_state_block state = {.pair = {0.5f, 0.25f}};
    gpu_buffer *buffer = make_buffer("state", &state, sizeof state);
    half_dispatch(make_pipeline(&half_shader), (gpu_extent){1},
                  &(half_args){buffer, .offset = 2.0f});
    assert_true(gpu_read(buffer, &state, sizeof state));
    assert_true(state.sum == 2.75f);
}
// NOLINTEND(bugprone-narrowing-conversions)

static void strict_rejects_oversized_uniform_buffer(void **) {
    reopen_strict_gpu("maxUniformBufferRange=16384");
    layouts_args args = make_numbered_arguments();
    args.settings = make_buffer("long", nullptr, 16385);
    layouts_dispatch(make_pipeline(&layouts_shader), (gpu_extent){1}, &args);
    assert_gpu_error(GPU_UNSUPPORTED, "at most 16384 (maxUniformBufferRange)");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_strides),
        GPU_TEST(test_std430_std140_and_push_constants),
        GPU_TEST(test_rejects_buffer_shorter_than_its_block),
        GPU_TEST(test_half_members_convert_from_float),
        GPU_TEST(strict_rejects_oversized_uniform_buffer),
    };
    return RUN_TESTS(tests, argc, argv);
}
