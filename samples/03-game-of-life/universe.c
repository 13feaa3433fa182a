#include "universe.h"

#include <inttypes.h>

// A new grid has a margin of 1/8 of the bounding box on each side, so it grows geometrically.
constexpr uint32_t MARGIN_DIVISOR = 8;
constexpr uint32_t MIN_NEW_MARGIN = 64;

// Below the first margin the grid is centred again. If that gives less than the second, it grows.
constexpr uint32_t MIN_MARGIN = 32;
constexpr uint32_t MIN_CENTRED_MARGIN = 48;

// A grid that has this many times the size of a new one shrinks.
constexpr uint64_t MAX_SIZE_RATIO = 4;

static bool is_unbounded(const universe *self) {
    return self->initial->topology == PATTERN_UNBOUNDED;
}

static gpu_context *get_gpu(const universe *self) {
    return self->initial->pipelines.gpu;
}

static life_desc make_desc(const initial_state *initial, life_variant variant, rectangle extent) {
    return (life_desc){extent.width, extent.height, &initial->rule,
                       initial->grid.is_torus ? LIFE_WRAP : LIFE_DEAD, variant};
}

// Some drivers compile a pipeline on its first use, which must not be timed.
static void warm_up(const universe *self) {
    if (!self->initial->skips_warm_up) {
        life_advance(self->game, 1);
    }
}

// ---- The geometry of the plane's grid ----

static uint64_t get_byte_size(rectangle extent) {
    return life_get_grid_size(extent.width, extent.height);
}

static uint32_t get_binding_limit(const universe *self) {
    return gpu_get_info(get_gpu(self))->properties.limits.maxStorageBufferRange;
}

static rectangle centre_on(rectangle box, uint32_t width, uint32_t height) {
    return (rectangle){box.left - ((int64_t)width - box.width) / 2,
                       box.top - ((int64_t)height - box.height) / 2, width, height};
}

// The smallest distance from `box` to an edge of `extent`, or 0 if it does not fit.
static uint32_t get_margin(rectangle extent, rectangle box) {
    const int64_t left = box.left - extent.left, top = box.top - extent.top;
    const int64_t distances[] = {left, top, (int64_t)extent.width - box.width - left,
                                 (int64_t)extent.height - box.height - top};
    uint64_t margin = UINT32_MAX;
    for (int i = 0; i < 4; i++) {
        margin = get_min(margin, distances[i] > 0 ? (uint64_t)distances[i] : 0);
    }
    return (uint32_t)margin;
}

// A new grid around `box`. Near the limits of the device, its margins are narrower.
static rectangle choose_extent(const universe *self, rectangle box) {
    const uint32_t max_side = life_get_max_side(get_gpu(self), self->variant);
    uint32_t margin_x = (uint32_t)get_max(box.width / MARGIN_DIVISOR, MIN_NEW_MARGIN);
    uint32_t margin_y = (uint32_t)get_max(box.height / MARGIN_DIVISOR, MIN_NEW_MARGIN);
    for (;; margin_x = gpu_divide_up(margin_x, 2), margin_y = gpu_divide_up(margin_y, 2)) {
        const uint32_t width = gpu_divide_up(box.width + 2 * margin_x, LIFE_SPAN) * LIFE_SPAN;
        const rectangle extent = centre_on(box, (uint32_t)get_min(width, max_side),
                                           (uint32_t)get_min(box.height + 2 * margin_y, max_side));
        if (get_byte_size(extent) <= get_binding_limit(self)) {
            return extent;
        }
        if (margin_x == 1 && margin_y == 1) {
            return box;
        }
    }
}

// Each tile shape is a pipeline to compile, so the grids within a factor of 4 share one.
static uint32_t round_up_to_size_class(uint32_t side) {
    uint32_t rounded = 256;
    while (rounded < side) {
        rounded *= 4;
    }
    return (uint32_t)get_min(rounded, LIFE_MAX_SIDE);
}

// Makes `extent` the game's grid, with the cells of `source`, which may be the game's own.
static void move_grid(universe *self, rectangle extent, packed_grid source) {
    gpu_context *gpu = get_gpu(self);
    const bool is_resized =
        extent.width != self->extent.width || extent.height != self->extent.height;
    if (is_resized) {
        gpu_free_buffer(self->scratch);
        self->scratch = grid_make_buffer(gpu, extent);
    }
    grid_copy(&self->initial->pipelines, (packed_grid){self->scratch, extent}, source);
    if (is_resized) {
        life_desc desc = make_desc(self->initial, self->variant, extent);
        desc.tile = life_choose_tile(gpu, round_up_to_size_class(extent.width),
                                     round_up_to_size_class(extent.height));
        if (self->game) {
            life_resize(self->game, desc.width, desc.height, desc.tile);
        } else {
            self->game = life_make(gpu, &desc);
        }
        warm_up(self);
    }
    life_load(self->game, self->scratch);
    self->extent = extent;
}

static void report_limit(const universe *self, rectangle box) {
    const rectangle needed = {0, 0, box.width + 2, box.height + 2};
    const uint32_t max_side = life_get_max_side(get_gpu(self), self->variant);
    const bool exceeds_side = get_max(needed.width, needed.height) > max_side;
    char limit[96];
    if (exceeds_side) {
        snprintf(limit, sizeof limit, "the limit%s is %u cells per side",
                 max_side < LIFE_MAX_SIDE ? " of this variant's images" : "", max_side);
    } else {
        snprintf(limit, sizeof limit, "the device binds at most %u bytes", get_binding_limit(self));
    }
    gpu_fail(
        get_gpu(self), exceeds_side && max_side == LIFE_MAX_SIDE ? GPU_FAILED : GPU_UNSUPPORTED,
        "at generation %" PRIu64 " the live cells span %ux%u. The next generation needs a grid "
        "of %ux%u (%" PRIu64 " bytes), and %s. Give fewer --generations, or a grid with --size.",
        self->generation, box.width, box.height, needed.width, needed.height, get_byte_size(needed),
        limit);
}

// Measures the live cells, fits the grid to them, and sets last_exact_generation.
static void restore_margin(universe *self) {
    const packed_grid grid = universe_get_grid(self);
    const rectangle box = grid_find_bounding_box(&self->initial->pipelines, grid);
    self->is_extinct = box.width == 0;
    if (self->is_extinct) {
        self->last_exact_generation = UINT64_MAX;
        return;
    }
    const rectangle resized = choose_extent(self, box);
    const rectangle centred = centre_on(box, grid.extent.width, grid.extent.height);
    if (get_margin(centred, box) < MIN_CENTRED_MARGIN ||
        get_byte_size(centred) > MAX_SIZE_RATIO * get_byte_size(resized)) {
        move_grid(self, resized, grid);
    } else if (get_margin(grid.extent, box) < MIN_MARGIN) {
        move_grid(self, centred, grid);
    }
    self->last_exact_generation = self->generation + get_margin(self->extent, box);
    if (self->last_exact_generation == self->generation) {
        report_limit(self, box);
    }
}

// ---- The interface ----

const char *universe_get_missing_feature(const initial_state *initial, life_variant variant) {
    const life_desc desc = make_desc(initial, variant, initial->grid.extent);
    return life_get_missing_feature(initial->pipelines.gpu, &desc);
}

universe universe_make(const initial_state *initial, life_variant variant) {
    universe self = {initial, variant};
    if (!is_unbounded(&self)) {
        self.extent = initial->grid.extent;
        life_desc desc = make_desc(initial, variant, self.extent);
        if (initial->tuning_height > 0) {
            desc.tile = life_choose_tile(get_gpu(&self), desc.width, initial->tuning_height);
        }
        self.game = life_make(get_gpu(&self), &desc);
        warm_up(&self);
    }
    universe_restart(&self);
    return self;
}

void universe_free(universe *self) {
    life_free(self->game);
    gpu_free_buffer(self->scratch);
}

void universe_restart(universe *self) {
    const packed_grid grid = self->initial->grid;
    self->generation = 0;
    self->update_count = 0;
    self->is_extinct = false;
    if (is_unbounded(self)) {
        move_grid(self, choose_extent(self, grid.extent), grid);
        self->last_exact_generation = get_margin(self->extent, grid.extent);
    } else {
        life_load(self->game, grid.cells);
        self->last_exact_generation = UINT64_MAX;
    }
}

uint64_t universe_reserve(universe *self, uint64_t generation_count) {
    if (self->generation == self->last_exact_generation) {
        restore_margin(self);
    }
    if (gpu_get_status(get_gpu(self)) != GPU_OK) {
        return generation_count; // nothing more is recorded, and the caller's loop must end
    }
    return get_min(generation_count, self->last_exact_generation - self->generation);
}

void universe_advance(universe *self, uint64_t generation_count) {
    while (generation_count > 0) {
        const uint64_t count = universe_reserve(self, generation_count);
        if (!self->is_extinct) {
            life_advance(self->game, count);
            self->update_count += (double)self->extent.width * self->extent.height * (double)count;
        }
        self->generation += count;
        generation_count -= count;
    }
}

packed_grid universe_get_grid(universe *self) {
    return (packed_grid){life_get_grid(self->game), self->extent, self->initial->grid.is_torus};
}

rectangle universe_find_region(universe *self) {
    return is_unbounded(self)
               ? grid_find_bounding_box(&self->initial->pipelines, universe_get_grid(self))
               : self->extent;
}
