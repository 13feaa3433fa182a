// The Mandelbrot set by subdivision, and by one invocation per pixel: few levels, long jobs.
#include "mandelbrot.h"

#include "mandelbrot.graph.h"
#include "workload.h"

#include <stdlib.h>

constexpr uint32_t DEFAULT_ITERATIONS = 4096;
constexpr uint32_t BENCH_SIDE = 8192;
constexpr uint32_t UNWRITTEN_PIXEL = UINT32_MAX;

// If an image could take more iterations than this, the CPU checks only a sample of it.
constexpr uint64_t MAX_CHECKED_ITERATIONS = UINT64_C(1) << 32;

typedef struct render_state {
    mandelbrot_view view;
    size_t size; // in bytes
    uint32_t tiles_per_row;
    uint32_t band_tile_rows; // a band is the rows of tiles in one submission
    uint32_t check_stride;   // between checked tiles or pixels
    uint32_t *expected, *pixels;
    gpu_buffer *view_buffer, *pixels_buffer;
} render_state;

static render_state make_render_state(sample_context *sample, uint32_t side, uint32_t iterations) {
    const float width = 2.6f, pixel_size = width / (float)side;
    render_state state = {
        .view = {-2.05f + pixel_size / 2, (pixel_size - width) / 2, pixel_size, side, iterations},
        .size = (size_t)side * side * sizeof(uint32_t),
        .tiles_per_row = gpu_divide_up(side, TILE_SIDE),
    };
    sample_require_binding(sample, state.size);

    // A submission stays well below a desktop's watchdog timeout, even if no pixel in it escapes.
    const uint64_t max_total_iterations = (uint64_t)side * side * iterations;
    const uint32_t band_count =
        (uint32_t)((max_total_iterations - 1) >> (gpu_is_discrete(sample->gpu) ? 38 : 34)) + 1;
    state.band_tile_rows = gpu_divide_up(state.tiles_per_row, band_count);
    // An odd stride avoids sampling only the same few columns.
    state.check_stride = (uint32_t)((max_total_iterations - 1) / MAX_CHECKED_ITERATIONS + 1) | 1;

    state.expected = sample_allocate(sample, state.size, 1);
    state.pixels = sample_allocate(sample, state.size, 1);
    state.view_buffer =
        gpu_make_buffer(sample->gpu, &(gpu_buffer_desc){sizeof state.view, &state.view, "view"});
    state.pixels_buffer =
        gpu_make_buffer(sample->gpu, &(gpu_buffer_desc){state.size, .name = "pixels"});
    return state;
}

// ---- Checking ----

static void clear_expected(const render_state *state) {
    memset(state->expected, 0xFF, state->size);
}

// Compares the pixels that the CPU computed. The others must at least have been written.
static sample_check check_pixels(sample_context *sample, const render_state *state) {
    gpu_read(state->pixels_buffer, state->pixels, state->size);
    sample_check coverage = CHECK_FULL;
    for (size_t i = 0; i < state->size / sizeof *state->pixels; i++) {
        const bool has_expected = state->expected[i] != UNWRITTEN_PIXEL;
        if (has_expected ? state->pixels[i] != state->expected[i]
                         : state->pixels[i] == UNWRITTEN_PIXEL) {
            const number_text expected = number_to_text(NUMBER_U32, state->expected[i]);
            return sample_report_mismatch(sample, i, has_expected ? expected.text : "a drawn pixel",
                                          number_to_text(NUMBER_U32, state->pixels[i]).text);
        }
        coverage = has_expected ? coverage : CHECK_SAMPLED;
    }
    return coverage;
}

static sample_result make_checked_result(sample_context *sample, const render_state *state) {
    const uint32_t pixel_count = state->view.side * state->view.side;
    return (sample_result){.check = check_pixels(sample, state),
                           .size = pixel_count,
                           .items = pixel_count,
                           .bytes = (double)state->size,
                           .fields = {{"iterations", state->view.iterations}},
                           .model_size = (uint64_t)BENCH_SIDE * BENCH_SIDE};
}

// ---- Drawing ----

static void run_per_pixel(sample_context *sample, const render_state *state) {
    const uint32_t side = state->view.side, band_height = state->band_tile_rows * TILE_SIDE;
    clear_expected(state);
    const uint32_t pixel_stride = 4 * state->check_stride - 3;
    const double start_time = sample_get_time();
    for (uint32_t i = 0; i < side * side; i += pixel_stride) {
        state->expected[i] = DRAWN_BY_ITERATE << NODE_ID_SHIFT |
                             compute_escape_time(&state->view, i % side, i / side);
    }
    sample_set_reference_time(sample, sample_get_time() - start_time, 1.0 / pixel_stride);
    gpu_pipeline *pipeline = gpu_make_pipeline(
        sample->gpu, &(gpu_pipeline_desc){&per_pixel_shader, .disable_robust_access = true});
    gpu_fill(state->pixels_buffer, UNWRITTEN_PIXEL);
    while (sample_repeat(sample)) {
        per_pixel_args args = {.pixels = state->pixels_buffer, .view = state->view_buffer};
        const uint32_t end_row = gpu_divide_up(sample_get_run_size(sample, side * side), side);
        for (; args.first_row < end_row; args.first_row = args.end_row) {
            if (args.first_row > 0) {
                gpu_submit(sample->gpu);
            }
            args.end_row =
                args.first_row + band_height < end_row ? args.first_row + band_height : end_row;
            per_pixel_dispatch(pipeline, (gpu_extent){side, args.end_row - args.first_row}, &args);
        }
    }
    sample_result result = make_checked_result(sample, state);
    result.variant = "per-pixel";
    result.note = "no graph      mandelbrot";
    result.seconds = sample->timing.seconds;
    result.fields[1] = (sample_field){"workload", .text = "mandelbrot"};
    sample_report(sample, &result);
}

// Starting a run finishes the previous one, so each band is a separate submission.
static void start_bands(const render_state *state, work_graph *graph) {
    for (uint32_t row = 0; row < state->tiles_per_row; row += state->band_tile_rows) {
        const uint32_t remaining_rows = state->tiles_per_row - row;
        const uint32_t tile_count =
            (remaining_rows < state->band_tile_rows ? remaining_rows : state->band_tile_rows) *
            state->tiles_per_row;
        mandelbrot_start_frame(graph, (mandelbrot_frame_record){row * TILE_SIDE, tile_count});
    }
}

static void run_subdivision(sample_context *sample, const workload_options *options,
                            const render_state *state) {
    clear_expected(state);
    const uint32_t tile_count = state->tiles_per_row * state->tiles_per_row;
    const double start_time = sample_get_time();
    for (uint32_t tile = 0; tile < tile_count; tile += state->check_stride) {
        subdivide_tile(&state->view, tile % state->tiles_per_row, tile / state->tiles_per_row,
                       state->expected);
    }
    sample_set_reference_time(sample, sample_get_time() - start_time,
                              (double)gpu_divide_up(tile_count, state->check_stride) / tile_count);
    const uint32_t max_leaf_count = state->band_tile_rows * state->tiles_per_row
                                    << 2 * SUBDIVISION_DEPTH;
    const work_graph_desc desc = {
        .program = &mandelbrot_program,
        .arguments = {{"pixels", state->pixels_buffer}, {"view", state->view_buffer}},
        .capacities = {{"divide", max_leaf_count * 4 / 3}, {"paint", max_leaf_count}},
    };
    for (const sample_variant *variant; (variant = sample_get_next_variant(sample));) {
        timed_graph timed = timed_graph_make(sample, options, variant, desc);
        timed.results = state->pixels_buffer;
        while (timed_graph_repeat(&timed)) {
            if (timed_graph_is_warming_up(&timed)) {
                // The middle row of tiles has work for every node.
                const uint32_t row = state->tiles_per_row / 2 * TILE_SIDE;
                mandelbrot_start_frame(timed.graph,
                                       (mandelbrot_frame_record){row, state->tiles_per_row});
            } else {
                start_bands(state, timed.graph);
            }
        }
        timed_graph_report(&timed, "mandelbrot", make_checked_result(sample, state));
        timed_graph_free(&timed);
    }
}

void run_mandelbrot(sample_context *sample, const workload_options *options) {
    const uint32_t side =
        choose_workload_size(sample, 301, sample->output ? 1024 : 384, BENCH_SIDE);
    if (side == 0 || side > MAX_SIDE) {
        sample_exit(sample, SAMPLE_BAD_INPUT,
                    "--size, the image's side length, must be from 1 to %u, not %u", MAX_SIDE,
                    side);
    }
    if (sample->output) {
        require_png_output(sample);
    }
    const render_state state = make_render_state(
        sample, side,
        options->max_iterations ? (uint32_t)options->max_iterations : DEFAULT_ITERATIONS);

    sample_bench_copy(sample, state.size / 2);
    if (!sample->named && !sample->output) {
        run_per_pixel(sample, &state);
    }
    run_subdivision(sample, options, &state);

    if (sample->output_file && sample->status == SAMPLE_SUCCESS) {
        write_image(sample, &state.view,
                    options->coloring == COLOR_BY_NODE ? COLOR_BY_NODE : COLOR_BY_ITERATIONS,
                    state.pixels);
    }
    free(state.expected);
    free(state.pixels);
}
