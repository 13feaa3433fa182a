#include "initial_state.h"

static_assert(PATTERN_MAX_SIDE == LIFE_MAX_SIDE);

// The side of the grid for --edge without a size. A glider moves one cell in four generations.
static uint32_t add_margins(uint32_t side, uint64_t generation_count) {
    constexpr uint64_t MIN_MARGIN = 16;
    constexpr uint64_t MAX_MARGIN = 512;
    const uint64_t margin = get_min(MIN_MARGIN + generation_count / 4, MAX_MARGIN);
    return (uint32_t)get_min(side + 2 * margin, LIFE_MAX_SIDE);
}

static pattern_topology choose_topology(const sample_context *sample, const run_options *options,
                                        pattern_topology file_topology) {
    if (options->edge >= 0) {
        return options->edge == LIFE_WRAP ? PATTERN_TORUS : PATTERN_DEAD_EDGES;
    }
    const bool has_size = sample->size_given || !sample->input; // a soup has a default size
    return file_topology == PATTERN_UNBOUNDED && has_size ? PATTERN_TORUS : file_topology;
}

// Returns the extent of a bounded grid for a pattern, and sets `box` to the pattern's position.
static rectangle fit_pattern(sample_context *sample, const pattern_header *header,
                             uint64_t generation_count, rectangle *box) {
    rectangle extent = {0, 0, header->grid_width, header->grid_height};
    if (sample->size_given) {
        extent = (rectangle){0, 0, sample->size, sample->height};
    } else if (header->topology == PATTERN_UNBOUNDED) {
        extent.width = add_margins(header->width, generation_count);
        extent.height = add_margins(header->height, generation_count);
    }
    if (header->width > extent.width || header->height > extent.height) {
        sample_exit(sample, SAMPLE_BAD_INPUT,
                    "%s: the pattern is %ux%u and does not fit a grid of %ux%u. Give a larger "
                    "--size, or none",
                    sample->input, header->width, header->height, extent.width, extent.height);
    }
    if (extent.width != header->grid_width || extent.height != header->grid_height) {
        box->left = (extent.width - header->width) / 2;
        box->top = (extent.height - header->height) / 2;
    }
    return extent;
}

initial_state initial_state_make(sample_context *sample, const run_options *options) {
    error_message error;
    initial_state state = {.source.header.rule = PATTERN_DEFAULT_RULE,
                           .skips_warm_up = sample->is_instrumented,
                           .tuning_height = sample->profile ? sample->desc->bench_size : 0};
    if (sample->input && !pattern_read(sample->input, &state.source, &error)) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "%s", error.text);
    }
    const pattern_header *header = &state.source.header;
    pattern_rule rule = header->rule;
    if (options->rule && !pattern_parse_rule(options->rule, &rule, &error)) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "--rule: %s", error.text);
    }
    state.rule = (life_rule){rule.birth, rule.survival};
    state.topology = choose_topology(sample, options, header->topology);
    const bool is_unbounded = state.topology == PATTERN_UNBOUNDED;
    if (is_unbounded && (rule.birth & 1)) {
        sample_exit(sample, SAMPLE_BAD_INPUT,
                    "the rule %s has B0, so infinitely many cells would be born on the unbounded "
                    "plane. Give a grid with --size",
                    pattern_format_rule(rule).text);
    }

    rectangle box = {header->left, header->top, header->width, header->height};
    rectangle extent = {0, 0, sample->size, sample->height};
    if (is_unbounded) {
        extent = box.width ? box : (rectangle){0, 0, 1, 1};
    } else if (sample->input) {
        extent = fit_pattern(sample, header, options->generation_count, &box);
    }
    sample->size = extent.width;
    sample->height = extent.height;
    sample_require_binding(sample, life_get_grid_size(extent.width, extent.height));

    state.pipelines = grid_make_pipelines(sample->gpu, is_unbounded);
    state.grid = (packed_grid){grid_make_buffer(sample->gpu, extent), extent,
                               state.topology == PATTERN_TORUS};
    state.live_region = sample->input ? box : extent;
    if (sample->input) {
        grid_write_pattern(sample->gpu, state.grid, &state.source,
                           (uint32_t)(box.left - extent.left), (uint32_t)(box.top - extent.top));
    } else {
        grid_write_soup(sample->gpu, state.grid, sample->seed);
    }
    return state;
}

void initial_state_free(initial_state *state) {
    pattern_free(&state->source);
}
