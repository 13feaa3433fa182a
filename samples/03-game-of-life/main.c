// Runs the Game of Life with each variant, from a pattern file or a random soup.
#include "checker.h"
#include "output.h"
#include "viewer.h"

#include <inttypes.h>

constexpr uint64_t DEFAULT_GENERATION_COUNT = 200;
constexpr uint64_t BENCH_GENERATION_COUNT = 1024;
constexpr uint64_t TOOL_GENERATION_COUNT = 8;
constexpr uint32_t PROFILE_HEIGHT = 79; // the grid then nearly fills one tile of `registers`
constexpr uint64_t NOT_GIVEN = UINT64_MAX;
constexpr double PROGRESS_SECONDS = 0.1;

static run_options options = {.edge = -1, .generation_count = NOT_GIVEN};
static output_options image_options;
static bool opens_window;

static const sample_desc desc = {
    .name = "03-game-of-life",
    .summary = "the Game of Life, from images to bits in registers",
    .items = "cells",
    .input_help = "a pattern file, or a built-in name such as acorn; - is standard input",
    .output_help = "a .gif of the run, or a .png or .rle of its last generation; - is RLE",
    .two_dimensional = true,
    .default_size = 256,
    .bench_size = 16384,
    .tool_size = 141,
    .profile_size = 889,
    .max_size = LIFE_MAX_SIDE,
    .variants = {{LIFE_PING_PONG, "ping-pong", "two storage images"},
                 {LIFE_SAMPLED, "sampled", "a sampler handles the edges"},
                 {LIFE_TILED, "tiled", "a tile in shared memory"},
                 {LIFE_ADDER, "adder", "32 cells per word"},
                 {LIFE_PACKED, "packed", "128 cells, fewer gates"},
                 {LIFE_REGISTERS, "registers", "many generations per dispatch"}},
    .options = {{"window", nullptr, "show it live; pauses at --generations, if given",
                 .flag = &opens_window},
                {"generations", "N", "default: 200; 1024 with --bench; 8 with --profile", 0,
                 UINT64_C(1) << 48, .number = &options.generation_count},
                {"edge", "wrap|dead",
                 "default: the file's, or wrap; a pattern with no grid has no edges",
                 .choice = &options.edge},
                {"rule", "R", "such as B36/S23; default: the file's, or B3/S23",
                 .text = &options.rule},
                {"scale", "N", "pixels per cell, or 1/N; default: about 1000 pixels across",
                 .text = &image_options.scale},
                {"interval", "N", "generations per GIF frame; default: up to about 300 frames", 1,
                 UINT32_MAX, .number = &image_options.interval}},
};

// Runs all generations in batches, and returns the GPU's time for them. A batch ends where the host
// needs the grid: for the check, for a frame of the animation, or to resize it on the plane.
// check, animation: may be nullptr.
static double run_generations(sample_context *sample, universe *run, checker *check,
                              output_writer *animation) {
    const uint64_t end = options.generation_count;
    uint64_t max_batch_size = sample->bench ? end : 256; // doubles up to about PROGRESS_SECONDS
    double seconds = 0;
    if (run->generation > 0) {
        universe_restart(run);
    }
    while (run->generation < end) {
        uint64_t batch_size = get_min(max_batch_size, end - run->generation);
        if (check) {
            checker_inspect(check, run);
            const uint64_t next_generation = checker_get_next_generation(check, run->generation);
            batch_size = get_min(batch_size, next_generation - run->generation);
        }
        const bool has_frame = animation && run->generation % animation->interval == 0;
        if (has_frame) {
            output_read_frame(animation, universe_get_grid(run));
        }
        if (animation) {
            const uint64_t interval = animation->interval;
            batch_size = get_min(batch_size, interval - run->generation % interval);
        }
        batch_size = universe_reserve(run, batch_size);

        const double start_time = sample_get_time();
        sample_start_counting(sample);
        gpu_start_timer(sample->timing.timer);
        universe_advance(run, batch_size);
        gpu_stop_timer(sample->timing.timer);
        sample_stop_counting(sample);
        if (has_frame) { // the CPU encodes this frame while the GPU computes the next
            gpu_submit(sample->gpu);
            output_encode_frame(animation);
        }
        seconds += gpu_read_timer(sample->timing.timer);
        sample_exit_if_gpu_failed(sample);

        const bool is_slow = sample_get_time() - start_time > PROGRESS_SECONDS;
        if (is_slow || animation || run->initial->topology == PATTERN_UNBOUNDED) {
            sample_show_progress(sample, "running", (double)run->generation / (double)end);
        }
        max_batch_size *= batch_size == max_batch_size && !is_slow ? 2 : 1;
    }
    return seconds;
}

static pattern_rule_string format_rule(life_rule rule) {
    return pattern_format_rule((pattern_rule){rule.birth, rule.survival});
}

static void run_variant(sample_context *sample, const sample_variant *variant,
                        const initial_state *initial, checker *check, output_writer *output) {
    static const char *const edge_names[] = {
        [PATTERN_UNBOUNDED] = "none", [PATTERN_TORUS] = "wrap", [PATTERN_DEAD_EDGES] = "dead"};
    universe run = universe_make(initial, (life_variant)variant->id);
    output_begin(output, &run, options.generation_count);

    // With --bench the first run is a warm-up, and the measured ones are not interrupted.
    double seconds =
        run_generations(sample, &run, check, output->kind == OUTPUT_GIF ? output : nullptr);
    while (sample_add_measurement(sample, seconds)) {
        seconds = run_generations(sample, &run, nullptr, nullptr);
    }
    const sample_check check_result = checker_finish_variant(check, &run);
    const uint64_t population = grid_count_population(&initial->pipelines, universe_get_grid(&run));
    const rectangle region = universe_find_region(&run);
    output_close(output, &run);
    universe_free(&run);

    checker_report_time(check, run.update_count);
    const pattern_rule_string rule = format_rule(initial->rule);
    const uint64_t cell_count = (uint64_t)region.width * region.height;
    const sample_result result = {
        .variant = variant->name,
        .note = variant->idea,
        .check = check_result,
        .seconds = sample->timing.seconds,
        .size = cell_count,
        .items = run.update_count,
        .bytes = 2 * run.update_count / 8,
        .fields = {{"population", (double)population, .in_table = true},
                   {"width", region.width},
                   {"height", region.height},
                   {"generations", (double)options.generation_count},
                   {"rule", .text = rule.text},
                   {"edge", .text = edge_names[initial->topology]},
                   {"read_back_seconds", output->read_seconds},
                   {"encoding_seconds", output->encode_seconds}},
        .model_size = initial->topology == PATTERN_UNBOUNDED ? cell_count : 0,
    };
    sample_report(sample, &result);
    if (output->kind != OUTPUT_NONE) {
        sample_print_note(sample,
                          "%s: simulation %.1f ms, drawing and read-back %.1f ms, encoding %.1f ms",
                          sample->output, 1e3 * result.seconds, 1e3 * output->read_seconds,
                          1e3 * output->encode_seconds);
    }
    *output = (output_writer){}; // only the first variant writes the file
}

static void print_summary(sample_context *sample, const initial_state *initial) {
    char grid[64] = "the unbounded plane";
    if (initial->topology != PATTERN_UNBOUNDED) {
        snprintf(grid, sizeof grid, "%ux%u with %s edges", sample->size, sample->height,
                 initial->grid.is_torus ? "wrapped" : "dead");
    }
    sample_print_note(sample, "%s, %s, generation %" PRIu64, grid, format_rule(initial->rule).text,
                      options.generation_count);
}

int main(int argc, char **argv) {
    sample_context sample = sample_parse(&desc, argc, argv);
    if (opens_window && sample.profile) {
        sample_exit(&sample, SAMPLE_BAD_INPUT, "--window prints no table: give it or --profile");
    }
    sample_open(&sample, opens_window ? viewer_prepare(&sample, &image_options) : (gpu_desc){});
    sample.default_variant = (int)life_get_best_variant(sample.gpu);
    if (opens_window) {
        viewer_run(&sample, &options);
        return sample_finish(&sample);
    }
    if (sample.profile && !sample.size_given) {
        sample.height = PROFILE_HEIGHT;
    }
    if (options.generation_count == NOT_GIVEN) {
        options.generation_count = sample.is_instrumented ? TOOL_GENERATION_COUNT
                                   : sample.bench         ? BENCH_GENERATION_COUNT
                                                          : DEFAULT_GENERATION_COUNT;
    }

    output_writer output = output_open(&sample, &image_options, options.generation_count);
    initial_state initial = initial_state_make(&sample, &options);
    checker check = checker_make(&sample, &initial, options.generation_count);
    if (initial.topology != PATTERN_UNBOUNDED) { // the plane has no fixed size to compare with
        sample_bench_copy(&sample, life_get_grid_size(sample.size, sample.height));
    }
    for (const sample_variant *variant; (variant = sample_get_next_variant(&sample));) {
        const char *missing = universe_get_missing_feature(&initial, (life_variant)variant->id);
        if (missing) {
            sample_skip_variant(&sample, variant, missing);
        } else {
            run_variant(&sample, variant, &initial, &check, &output);
        }
    }
    print_summary(&sample, &initial);
    checker_free(&check);
    initial_state_free(&initial);
    return sample_finish(&sample);
}
