#include "viewer.h"

#include "view.comp.h"
#include "window.h"

#include <inttypes.h>
#include <math.h>

constexpr uint32_t WINDOW_WIDTH = 1024;
constexpr uint32_t WINDOW_HEIGHT = 768;
constexpr uint32_t PATTERN_MARGIN = 40; // cells
constexpr double MIN_ZOOM_LEVEL = -9;
constexpr double MAX_ZOOM_LEVEL = 6;
constexpr uint32_t DEFAULT_SPEED = 32; // generations per second
constexpr uint32_t MAX_SPEED = 1 << 24;
constexpr double SLOW_FRAME_SECONDS = 0.2;

typedef struct camera {
    double x, y;       // the cell coordinates at the centre of the window
    double zoom_level; // a cell is 2^round(zoom_level) pixels wide
} camera;

typedef struct viewer {
    universe run;
    uint64_t pause_generation;
    uint32_t speed;
    double pending_generations; // the fraction that the last frame did not compute
    bool is_paused;
    camera camera;
    bool is_tracking; // on the plane, the camera keeps the live cells in view until the user moves
                      // it
    gpu_pipeline *pipeline;

    // Of the previous frame:
    camera drawn_camera;
    uint64_t drawn_generation;
} viewer;

static bool is_unbounded(const viewer *self) {
    return self->run.initial->topology == PATTERN_UNBOUNDED;
}

// ---- The camera ----

static double clamp_value(double value, double min, double max) {
    return fmin(fmax(value, min), max);
}

// In pixels per cell.
static double get_scale(camera view) {
    return exp2(round(view.zoom_level));
}

// The closest view that shows all of `region`.
static camera fit_camera(rectangle region, uint32_t canvas_width, uint32_t canvas_height) {
    const double scale =
        fmin((double)canvas_width / region.width, (double)canvas_height / region.height);
    return (camera){(double)region.left + region.width / 2.0,
                    (double)region.top + region.height / 2.0,
                    clamp_value(floor(log2(scale)), MIN_ZOOM_LEVEL, MAX_ZOOM_LEVEL)};
}

// Adds a margin to `box`. On a bounded grid, the result stays inside the grid.
static rectangle add_margin(const viewer *self, rectangle box) {
    rectangle region = {box.left - PATTERN_MARGIN, box.top - PATTERN_MARGIN,
                        box.width + 2 * PATTERN_MARGIN, box.height + 2 * PATTERN_MARGIN};
    if (!is_unbounded(self)) {
        const rectangle grid = self->run.extent;
        region.width = (uint32_t)get_min(region.width, grid.width);
        region.height = (uint32_t)get_min(region.height, grid.height);
        region.left = (int64_t)clamp_value((double)region.left, 0, grid.width - region.width);
        region.top = (int64_t)clamp_value((double)region.top, 0, grid.height - region.height);
    }
    return region;
}

static void fit_live_cells(viewer *self, const window_frame *frame, bool only_if_outside) {
    const rectangle box = universe_find_region(&self->run);
    const camera target = fit_camera(add_margin(self, box), frame->width, frame->height);
    const double scale = get_scale(self->camera);
    const bool is_outside =
        (2 * fabs(target.x - self->camera.x) + box.width) * scale > frame->width ||
        (2 * fabs(target.y - self->camera.y) + box.height) * scale > frame->height;
    if (box.width > 0 && (is_outside || !only_if_outside)) {
        self->camera = target;
    }
}

// The cell under the mouse stays under it, during both a drag and a zoom.
static void apply_mouse(viewer *self, const window_frame *frame) {
    if (frame->drag.x == 0 && frame->drag.y == 0 && frame->scroll == 0) {
        return;
    }
    self->is_tracking = false;
    camera *view = &self->camera;
    const double offset_x = frame->mouse.x - frame->width / 2.0;
    const double offset_y = frame->mouse.y - frame->height / 2.0;
    const double cell_x = view->x + (offset_x - frame->drag.x) / get_scale(*view);
    const double cell_y = view->y + (offset_y - frame->drag.y) / get_scale(*view);
    view->zoom_level =
        clamp_value(view->zoom_level + frame->scroll, MIN_ZOOM_LEVEL, MAX_ZOOM_LEVEL);

    const double scale = get_scale(*view);
    view->x = cell_x - offset_x / scale;
    view->y = cell_y - offset_y / scale;
    if (!is_unbounded(self)) { // part of the grid always stays in view
        const double limit_x = 0.48 * frame->width / scale, limit_y = 0.48 * frame->height / scale;
        view->x = clamp_value(view->x, -limit_x, self->run.extent.width + limit_x);
        view->y = clamp_value(view->y, -limit_y, self->run.extent.height + limit_y);
    }
}

// ---- The simulation ----

static void handle_key(viewer *self, char key, const window_frame *frame) {
    if (key == ' ') {
        self->is_paused = !self->is_paused;
    } else if (key == 'n') {
        self->is_paused = true;
        universe_advance(&self->run, 1);
    } else if ((key == '+' || key == '=') && self->speed < MAX_SPEED) {
        self->speed *= 2;
    } else if (key == '-' && self->speed > 1) {
        self->speed /= 2;
    } else if (key == 'r') {
        universe_restart(&self->run);
        self->is_paused = self->is_paused || self->pause_generation == 0;
        if (self->is_tracking) {
            fit_live_cells(self, frame, false);
        }
    } else if (key == 'f') {
        fit_live_cells(self, frame, false);
        self->is_tracking = is_unbounded(self);
    }
}

static void advance_by_time(viewer *self, double seconds) {
    // If the GPU cannot sustain the speed, each frame would take longer than the one before.
    if (seconds > SLOW_FRAME_SECONDS && self->speed > DEFAULT_SPEED) {
        self->speed /= 2;
    }
    self->pending_generations += self->speed * fmin(seconds, SLOW_FRAME_SECONDS);
    uint64_t count = (uint64_t)self->pending_generations;
    self->pending_generations -= (double)count;
    const uint64_t generation = self->run.generation;
    if (generation < self->pause_generation && count >= self->pause_generation - generation) {
        count = self->pause_generation - generation;
        self->is_paused = true;
    }
    universe_advance(&self->run, count);
}

// ---- The window ----

static view_args make_view_args(const viewer *self, packed_grid grid, const window_frame *frame) {
    const camera view = self->camera, drawn = self->drawn_camera;
    const double scale = get_scale(view);
    view_args args = {
        .grid = grid.cells,
        .canvas = frame->canvas,
        .width = grid.extent.width,
        .height = grid.extent.height,
        .pixels_per_cell = (uint32_t)fmax(scale, 1),
        .cells_per_pixel = (uint32_t)fmax(1 / scale, 1),
        .is_unbounded = is_unbounded(self),
        .has_moved = view.x != drawn.x || view.y != drawn.y || scale != get_scale(drawn) ||
                     frame->resized || self->run.generation < self->drawn_generation,
        .has_advanced = self->run.generation != self->drawn_generation,
    };
    // The top left of the canvas, in pixels from cell (0, 0).
    const double corner[] = {ceil(view.x * scale - frame->width / 2.0),
                             ceil(view.y * scale - frame->height / 2.0)};
    const double grid_origin[] = {(double)grid.extent.left, (double)grid.extent.top};
    for (int axis = 0; axis < 2; axis++) {
        const double block = floor(corner[axis] / args.pixels_per_cell);
        const double cell = block * args.cells_per_pixel - grid_origin[axis];
        args.origin[axis] = (int32_t)clamp_value(cell, -0x1p30, 0x1p30);
        args.pixel_offset[axis] = (uint32_t)(corner[axis] - block * args.pixels_per_cell);
    }
    for (int i = 0; i < PALETTE_COLOR_COUNT; i++) {
        const image_color color = output_palette[i];
        args.palette[i] = (uint32_t)(color.red | color.green << 8 | color.blue << 16);
    }
    return args;
}

static void draw_frame(viewer *self, window *target, const window_frame *frame) {
    const packed_grid grid = universe_get_grid(&self->run);
    const view_args args = make_view_args(self, grid, frame);
    view_dispatch(self->pipeline, (gpu_extent){frame->width, frame->height}, &args);
    self->drawn_camera = self->camera;
    self->drawn_generation = self->run.generation;

    char title[128];
    snprintf(title, sizeof title,
             "Life: generation %" PRIu64 ", population %" PRIu64 ", zoom %u:%u, %u per second%s",
             self->run.generation, grid_count_population(&self->run.initial->pipelines, grid),
             args.pixels_per_cell, args.cells_per_pixel, self->speed,
             self->is_paused ? ", paused" : "");
    window_present_frame(target, title);
}

gpu_desc viewer_prepare(sample_context *sample, const output_options *image_options) {
    if (sample->output || image_options->scale || image_options->interval || sample->bench ||
        sample->json) {
        sample_exit(sample, SAMPLE_BAD_INPUT,
                    "--window takes no --output, --scale, --interval, --bench or --json");
    }
    if ((sample->named & (sample->named - 1)) != 0 || (sample->named && sample->run_all)) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "--window shows one --variant at a time");
    }
    const char *reason = window_get_unavailable_reason();
    if (reason) {
        sample_exit(sample, SAMPLE_UNSUPPORTED, "no window: %s. --output writes a .gif", reason);
    }
    return window_get_gpu_desc();
}

void viewer_run(sample_context *sample, const run_options *options) {
    if (!sample->size_given && !sample->input) { // a soup that fills the window
        sample->size = WINDOW_WIDTH / 4;
        sample->height = WINDOW_HEIGHT / 4;
    }
    initial_state initial = initial_state_make(sample, options);
    const life_variant variant = (life_variant)(sample->named ? sample_get_next_variant(sample)->id
                                                              : sample->default_variant);
    const char *missing = universe_get_missing_feature(&initial, variant);
    sample_exit_if_gpu_failed(sample);
    if (missing) {
        sample_exit(sample, SAMPLE_UNSUPPORTED, "this variant needs %s", missing);
    }
    viewer self = {
        .run = universe_make(&initial, variant),
        .pause_generation = options->generation_count,
        .speed = DEFAULT_SPEED,
        .is_paused = options->generation_count == 0,
        .is_tracking = initial.topology == PATTERN_UNBOUNDED,
        .pipeline = gpu_make_pipeline(sample->gpu, &(gpu_pipeline_desc){.shader = &view_shader}),
    };
    self.camera = fit_camera(add_margin(&self, initial.live_region), WINDOW_WIDTH, WINDOW_HEIGHT);

    window *target = window_open(sample->gpu, WINDOW_WIDTH, WINDOW_HEIGHT);
    if (target) {
        sample_print_note(
            sample,
            "Life on %s\nSpace pauses, n steps, + and - change the speed, r restarts.\n"
            "Drag to pan, scroll to zoom, f fits the %s. Escape quits.",
            gpu_get_info(sample->gpu)->properties.deviceName,
            is_unbounded(&self) ? "live cells" : "grid");
    }
    for (window_frame frame; window_begin_frame(target, &frame);) {
        apply_mouse(&self, &frame);
        for (const char *key = frame.typed; *key; key++) {
            handle_key(&self, *key, &frame);
        }
        if (!self.is_paused) {
            advance_by_time(&self, frame.seconds);
        }
        if (self.is_tracking) {
            fit_live_cells(&self, &frame, true);
        }
        draw_frame(&self, target, &frame);
    }
    window_close(target);
    universe_free(&self.run);
    initial_state_free(&initial);
}
