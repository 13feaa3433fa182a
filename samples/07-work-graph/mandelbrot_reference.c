// Subdivision can miss a filament that passes between two pixels of a border. So the reference
// subdivides too, and rounds every operation as the shaders do.
#include "mandelbrot.h"

uint32_t compute_escape_time(const mandelbrot_view *view, uint32_t x, uint32_t y) {
    const float cx = view->left + (float)x * view->pixel_size;
    const float cy = view->top + (float)y * view->pixel_size;
    float zx = cx, zy = cy, saved_x = zx, saved_y = zy;
    uint32_t iterations = 0;
    for (; iterations < view->iterations && zx * zx + zy * zy <= 4; iterations++) {
        const float next_x = zx * zx - zy * zy + cx;
        zy = (zx + zx) * zy + cy;
        zx = next_x;
        // Most orbits in the set soon become periodic. Brent's cycle detection compares each point
        // with the one that was saved at the last power of two.
        if (zx == saved_x && zy == saved_y) {
            return view->iterations;
        }
        if ((iterations & (iterations + 1)) == 0) {
            saved_x = zx;
            saved_y = zy;
        }
    }
    return iterations;
}

// All four bounds are inclusive.
typedef struct rectangle {
    uint32_t left, top, right, bottom;
} rectangle;

static void iterate_rectangle(const mandelbrot_view *view, rectangle box, uint32_t node_id,
                              uint32_t *pixels) {
    for (uint32_t y = box.top; y <= box.bottom; y++) {
        for (uint32_t x = box.left; x <= box.right; x++) {
            pixels[y * view->side + x] = node_id << NODE_ID_SHIFT | compute_escape_time(view, x, y);
        }
    }
}

static uint32_t get_iterations(const mandelbrot_view *view, uint32_t x, uint32_t y,
                               const uint32_t *pixels) {
    return pixels[y * view->side + x] % (1 << NODE_ID_SHIFT);
}

static bool is_border_uniform(const mandelbrot_view *view, rectangle box, uint32_t iterations,
                              const uint32_t *pixels) {
    for (uint32_t y = box.top; y <= box.bottom; y++) {
        const uint32_t stride = y == box.top || y == box.bottom ? 1 : box.right - box.left;
        for (uint32_t x = box.left; x <= box.right; x += stride) {
            if (get_iterations(view, x, y, pixels) != iterations) {
                return false;
            }
        }
    }
    return true;
}

static void subdivide_rectangle(const mandelbrot_view *view, rectangle box,
                                uint32_t remaining_depth, uint32_t *pixels) {
    const rectangle interior = {box.left + 1, box.top + 1, box.right - 1, box.bottom - 1};
    const uint32_t iterations = get_iterations(view, box.left, box.top, pixels);
    if (is_border_uniform(view, box, iterations, pixels)) {
        for (uint32_t y = interior.top; y <= interior.bottom; y++) {
            for (uint32_t x = interior.left; x <= interior.right; x++) {
                pixels[y * view->side + x] = DRAWN_BY_FILL << NODE_ID_SHIFT | iterations;
            }
        }
    } else if (remaining_depth == 0 || box.right - box.left < 4 || box.bottom - box.top < 4) {
        iterate_rectangle(view, interior, DRAWN_BY_ITERATE, pixels);
    } else {
        const uint32_t x = (box.left + box.right + 1) / 2, y = (box.top + box.bottom + 1) / 2;
        iterate_rectangle(view, (rectangle){interior.left, y, interior.right, y}, DRAWN_BY_DIVIDE,
                          pixels);
        iterate_rectangle(view, (rectangle){x, interior.top, x, interior.bottom}, DRAWN_BY_DIVIDE,
                          pixels);
        subdivide_rectangle(view, (rectangle){box.left, box.top, x, y}, remaining_depth - 1,
                            pixels);
        subdivide_rectangle(view, (rectangle){x, box.top, box.right, y}, remaining_depth - 1,
                            pixels);
        subdivide_rectangle(view, (rectangle){box.left, y, x, box.bottom}, remaining_depth - 1,
                            pixels);
        subdivide_rectangle(view, (rectangle){x, y, box.right, box.bottom}, remaining_depth - 1,
                            pixels);
    }
}

void subdivide_tile(const mandelbrot_view *view, uint32_t column, uint32_t row, uint32_t *pixels) {
    rectangle box = {.left = column * TILE_SIDE, .top = row * TILE_SIDE};
    box.right = (box.left + TILE_SIDE < view->side ? box.left + TILE_SIDE : view->side) - 1;
    box.bottom = (box.top + TILE_SIDE < view->side ? box.top + TILE_SIDE : view->side) - 1;
    iterate_rectangle(view, (rectangle){box.left, box.top, box.right, box.top}, DRAWN_BY_FRAME,
                      pixels);
    iterate_rectangle(view, (rectangle){box.left, box.bottom, box.right, box.bottom},
                      DRAWN_BY_FRAME, pixels);
    iterate_rectangle(view, (rectangle){box.left, box.top, box.left, box.bottom}, DRAWN_BY_FRAME,
                      pixels);
    iterate_rectangle(view, (rectangle){box.right, box.top, box.right, box.bottom}, DRAWN_BY_FRAME,
                      pixels);
    if (box.right - box.left > 1 && box.bottom - box.top > 1) {
        subdivide_rectangle(view, box, SUBDIVISION_DEPTH, pixels);
    }
}
