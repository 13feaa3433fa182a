#include "checker.h"

#include "reference.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// A full check of a bounded grid takes up to about half a second.
constexpr double MAX_FULL_CHECK_UPDATES = 0x1p31;
constexpr double MAX_FULL_CHECK_CELLS = 0x1p26;
constexpr double ROW_OVERHEAD_IN_CELLS = 256;

constexpr uint64_t SAMPLED_GENERATION_COUNT = 128; // per interval
constexpr uint32_t WINDOW_SIDE = 192;              // without its margins

// ---- Planning ----

checker checker_make(sample_context *sample, const initial_state *initial,
                     uint64_t generation_count) {
    checker self = {sample, initial, CHECK_FULL};
    const rectangle extent = initial->grid.extent;
    const double cell_count = (extent.width + ROW_OVERHEAD_IN_CELLS) * extent.height;
    if (initial->topology == PATTERN_UNBOUNDED) {
        const double start_time = sample_get_time();
        if (sparse_reference_run(&initial->source, initial->rule, generation_count, &self.sparse) &&
            self.sparse.generation == generation_count) {
            self.sparse_seconds = sample_get_time() - start_time;
            return self;
        }
    } else if (cell_count <= MAX_FULL_CHECK_CELLS &&
               cell_count * (double)generation_count <= MAX_FULL_CHECK_UPDATES) {
        self.intervals[self.interval_count++] = (check_interval){0, generation_count};
        return self;
    }
    self.coverage = CHECK_SAMPLED;
    const uint64_t early_end = get_min(generation_count, SAMPLED_GENERATION_COUNT);
    self.intervals[self.interval_count++] = (check_interval){0, early_end};
    if (generation_count > early_end) {
        const uint64_t late_start = get_max(early_end, generation_count - SAMPLED_GENERATION_COUNT);
        self.intervals[self.interval_count++] = (check_interval){late_start, generation_count};
    }
    return self;
}

void checker_free(checker *self) {
    for (uint32_t i = 0; i < self->interval_count; i++) {
        for (uint32_t window = 0; window < self->intervals[i].window_count; window++) {
            free(self->intervals[i].windows[window].expected);
        }
    }
    free(self->sparse.cells);
}

uint64_t checker_get_next_generation(const checker *self, uint64_t generation) {
    // Unused members are 0, which is never after `generation`.
    const uint64_t candidates[] = {self->sparse.generation, self->intervals[0].last_generation,
                                   self->intervals[1].first_generation,
                                   self->intervals[1].last_generation};
    uint64_t next = UINT64_MAX;
    for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++) {
        next = candidates[i] > generation ? get_min(next, candidates[i]) : next;
    }
    return next;
}

// ---- Windows ----

// An error spreads one cell per generation, so a `margin` of that many cells protects the rest.
static check_axis make_axis(const checker *self, int64_t centre, uint32_t margin, uint32_t size) {
    const pattern_topology topology = self->initial->topology;
    const uint32_t length = WINDOW_SIDE + 2 * margin;
    check_axis axis = {centre - length / 2, length, margin, length - margin};
    if (topology == PATTERN_UNBOUNDED) {
        return axis;
    }
    if (self->coverage == CHECK_FULL || length >= size) {
        return (check_axis){0, size, 0, size, topology == PATTERN_TORUS};
    }
    if (topology == PATTERN_TORUS) {
        axis.start = (axis.start + size) % size;
    } else if (axis.start <= 0) { // a dead edge needs no margin
        axis.start = axis.valid_begin = 0;
    } else if (axis.start + length >= size) {
        axis.start = size - length;
        axis.valid_end = length;
    }
    return axis;
}

static uint8_t *read_cells(const checker *self, packed_grid grid, rectangle region) {
    uint8_t *cells = sample_allocate(self->sample, region.width, region.height);
    grid_read(&self->initial->pipelines, grid, region, cells);
    return cells;
}

static uint8_t *read_window(const checker *self, packed_grid grid, const check_window *window) {
    const check_axis x = window->x, y = window->y;
    return read_cells(self, grid, (rectangle){x.start, y.start, x.length, y.length});
}

// The offset of the first live cell in `line`, which is one row or one column.
static int64_t find_live_cell(const checker *self, packed_grid grid, rectangle line) {
    uint8_t *cells = read_cells(self, grid, line);
    const uint8_t *cell = memchr(cells, 1, (size_t)line.width * line.height);
    const int64_t offset = cell ? cell - cells : 0;
    free(cells);
    return offset;
}

// The first nine windows form a 3 x 3 lattice over `region`, and the others are random. On the
// plane most of the region may be empty, so the four on its sides move to a live cell.
static check_window choose_window(const checker *self, packed_grid grid, rectangle region,
                                  uint32_t index, uint32_t margin) {
    const uint64_t random = sample_get_random(self->sample->seed, index);
    int64_t x = region.left + (index < 9 ? (region.width - 1) * (index % 3) / 2
                                         : (uint32_t)random % region.width);
    int64_t y = region.top + (index < 9 ? (region.height - 1) * (index / 3) / 2
                                        : (uint32_t)(random >> 32) % region.height);
    if (self->initial->topology == PATTERN_UNBOUNDED) {
        if (index == 1 || index == 7) {
            const rectangle row = {region.left, y, region.width, 1};
            x = region.left + find_live_cell(self, grid, row);
        } else if (index == 3 || index == 5) {
            const rectangle column = {x, region.top, 1, region.height};
            y = region.top + find_live_cell(self, grid, column);
        }
    }
    return (check_window){make_axis(self, x, margin, region.width),
                          make_axis(self, y, margin, region.height)};
}

static void compute_windows(checker *self, check_interval *interval, universe *run) {
    // Generation 0 comes from the initial state, so that the check includes the variant's loading.
    const bool is_initial = run->generation == 0;
    rectangle region = is_initial ? self->initial->grid.extent : universe_find_region(run);
    const packed_grid grid = is_initial ? self->initial->grid : universe_get_grid(run);
    region = region.width ? region : grid.extent;

    const uint64_t generation_count = interval->last_generation - interval->first_generation;
    const uint32_t margin = (uint32_t)get_min(generation_count, SAMPLED_GENERATION_COUNT);
    interval->window_count = self->coverage == CHECK_FULL ? 1 : CHECKER_MAX_WINDOWS;
    for (uint32_t i = 0; i < interval->window_count; i++) {
        check_window *window = &interval->windows[i];
        *window = choose_window(self, grid, region, i, margin);
        window->expected = read_window(self, grid, window);
        const reference_grid reference = {window->x.length, window->y.length, window->x.wraps,
                                          window->y.wraps, window->expected};
        const double start_time = sample_get_time();
        if (!reference_advance(&reference, self->initial->rule, generation_count)) {
            sample_exit(self->sample, SAMPLE_FAILURE, "out of memory for the check");
        }
        self->reference_seconds += sample_get_time() - start_time;
        self->reference_update_count +=
            (double)reference.width * reference.height * (double)generation_count;
    }
}

// ---- Comparison ----

static bool contains_cell(rectangle extent, int64_t x, int64_t y) {
    return (uint64_t)(x - extent.left) < extent.width && (uint64_t)(y - extent.top) < extent.height;
}

// The reported index is that of the cell in the GPU's grid, in row-major order.
static void report_mismatch(checker *self, const universe *run, int64_t x, int64_t y,
                            bool expected_alive) {
    const rectangle extent = run->extent;
    if (self->initial->grid.is_torus) {
        x %= extent.width;
        y %= extent.height;
    }
    const int64_t index = (y - extent.top) * extent.width + (x - extent.left);
    sample_report_mismatch(self->sample, contains_cell(extent, x, y) ? (uint64_t)index : UINT64_MAX,
                           expected_alive ? "alive" : "dead", expected_alive ? "dead" : "alive");
    fprintf(stderr, "  that is cell (%" PRId64 ", %" PRId64 ") at generation %" PRIu64 "\n", x, y,
            run->generation);
    self->has_failed = true;
}

static void compare_windows(checker *self, const check_interval *interval, universe *run) {
    const packed_grid grid = universe_get_grid(run);
    for (uint32_t i = 0; i < interval->window_count && !self->has_failed; i++) {
        const check_window *window = &interval->windows[i];
        uint8_t *actual = read_window(self, grid, window);
        for (uint32_t y = window->y.valid_begin; y < window->y.valid_end; y++) {
            for (uint32_t x = window->x.valid_begin; x < window->x.valid_end; x++) {
                const size_t index = (size_t)y * window->x.length + x;
                if (actual[index] != window->expected[index] && !self->has_failed) {
                    report_mismatch(self, run, window->x.start + x, window->y.start + y,
                                    window->expected[index]);
                }
            }
        }
        free(actual);
    }
}

// Clears each expected cell in a copy of the GPU's grid, which must then be empty.
static void compare_sparse(checker *self, universe *run) {
    const packed_grid grid = universe_get_grid(run);
    const rectangle extent = grid.extent, origin = self->initial->grid.extent;
    const size_t words_per_row = life_get_words_per_row(extent.width);
    const size_t word_count = words_per_row * extent.height;
    uint32_t *words = sample_allocate(self->sample, word_count, sizeof *words);
    gpu_read(grid.cells, words, word_count * sizeof *words);

    for (size_t i = 0; i < self->sparse.cell_count && !self->has_failed; i++) {
        const int64_t x = origin.left + self->sparse.cells[i].x;
        const int64_t y = origin.top + self->sparse.cells[i].y;
        const uint32_t column = (uint32_t)(x - extent.left), row = (uint32_t)(y - extent.top);
        const size_t index = row * words_per_row + grid_get_word_index(column);
        if (contains_cell(extent, x, y) && words[index] & grid_get_bit_mask(column)) {
            words[index] ^= grid_get_bit_mask(column);
        } else {
            report_mismatch(self, run, x, y, true);
        }
    }
    for (size_t index = 0; index < word_count && !self->has_failed; index++) {
        if (words[index] != 0) {
            const size_t word = index % words_per_row;
            const size_t column =
                word / 4 * LIFE_SPAN + word % 4 + 4 * (size_t)__builtin_ctz(words[index]);
            report_mismatch(self, run, extent.left + (int64_t)column,
                            extent.top + (int64_t)(index / words_per_row), false);
        }
    }
    free(words);
}

void checker_inspect(checker *self, universe *run) {
    if (self->sparse.cells && run->generation == self->sparse.generation && !self->has_failed) {
        compare_sparse(self, run);
    }
    for (uint32_t i = 0; i < self->interval_count && !self->has_failed; i++) {
        check_interval *interval = &self->intervals[i];
        if (run->generation == interval->first_generation && interval->window_count == 0) {
            compute_windows(self, interval, run);
        }
        if (run->generation == interval->last_generation) {
            compare_windows(self, interval, run);
        }
    }
}

sample_check checker_finish_variant(checker *self, universe *run) {
    checker_inspect(self, run);
    const sample_check result = self->has_failed ? CHECK_FAILED : self->coverage;
    self->has_failed = false;
    return result;
}

void checker_report_time(checker *self, double update_count) {
    if (self->is_time_reported) {
        return;
    }
    self->is_time_reported = true;
    if (self->coverage == CHECK_FULL) { // only one of the two references has run
        sample_set_reference_time(self->sample, self->reference_seconds + self->sparse_seconds, 1);
    } else {
        sample_set_reference_time(self->sample, self->reference_seconds,
                                  self->reference_update_count / update_count);
    }
}
