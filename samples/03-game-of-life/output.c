#include "output.h"

#include "png_writer.h"
#include "render.comp.h"
#include "rle_writer.h"

#include <errno.h>
#include <stdlib.h>

// By default, a small region is enlarged and a large one is reduced to at most this many pixels per
// side. A soup gets fewer than a pattern, because noise is slow to encode.
constexpr uint32_t PATTERN_IMAGE_SIDE = 1280;
constexpr uint32_t ENLARGED_SOUP_IMAGE_SIDE = 1000;
constexpr uint32_t REDUCED_SOUP_IMAGE_SIDE = 1024;
constexpr uint32_t REDUCED_PNG_SIDE = 4096;
constexpr uint32_t MAX_DEFAULT_PIXELS_PER_CELL = 16;

constexpr int MAX_PIXELS_PER_CELL = 64;
constexpr int MAX_CELLS_PER_PIXEL = 512;
constexpr uint32_t MAX_IMAGE_SIDE = 65535;
constexpr uint32_t MAX_PIXEL_COUNT = 1 << 26;
constexpr uint32_t IMAGE_MARGIN = 8; // dead cells around a pattern on the unbounded plane

constexpr uint64_t DEFAULT_FRAME_COUNT = 300;
constexpr uint32_t FRAME_CENTISECONDS = 4;
constexpr uint32_t LAST_FRAME_CENTISECONDS = 150;
constexpr uint32_t RLE_BUFFER_SIZE = 4 << 20;

const image_color output_palette[PALETTE_COLOR_COUNT] = {
    // The background.
    {13, 17, 33},
    // Cells that have died, from least to most recent.
    {18, 26, 56},
    {22, 36, 80},
    {26, 48, 106},
    {29, 62, 132},
    {31, 80, 158},
    {32, 100, 182},
    {36, 124, 204},
    // Live cells, from sparse to full.
    {112, 62, 64},
    {160, 78, 62},
    {204, 102, 56},
    {234, 134, 56},
    {250, 168, 72},
    {255, 200, 104},
    {255, 224, 146},
    {255, 244, 196},
};

// ---- Options ----

static output_kind choose_kind(sample_context *sample) {
    if (!sample->output) {
        return OUTPUT_NONE;
    }
    if (path_has_extension(sample->output, ".rle") || sample->output_file == stdout) {
        return OUTPUT_RLE;
    }
    if (path_has_extension(sample->output, ".gif")) {
#ifndef HAVE_GIF
        sample_exit(sample, SAMPLE_BAD_INPUT, "GIF output needs cgif (Debian: libcgif-dev)");
#endif
        return OUTPUT_GIF;
    }
    if (path_has_extension(sample->output, ".png")) {
#ifndef HAVE_PNG
        sample_exit(sample, SAMPLE_BAD_INPUT, "PNG output needs libpng (Debian: libpng-dev)");
#endif
        return OUTPUT_PNG;
    }
    sample_exit(sample, SAMPLE_BAD_INPUT, "%s: the output must end in .gif, .png or .rle",
                sample->output);
}

static void parse_scale(output_writer *output, const char *scale) {
    const bool is_fraction = strncmp(scale, "1/", 2) == 0;
    char *rest;
    const long factor = strtol(scale + (is_fraction ? 2 : 0), &rest, 10);
    if (*rest || factor < 1 || factor > (is_fraction ? MAX_CELLS_PER_PIXEL : MAX_PIXELS_PER_CELL)) {
        sample_exit(output->sample, SAMPLE_BAD_INPUT,
                    "--scale takes 1 to %d, or 1/2 to 1/%d, not \"%s\"", MAX_PIXELS_PER_CELL,
                    MAX_CELLS_PER_PIXEL, scale);
    }
    output->pixels_per_cell = is_fraction ? 1 : (uint32_t)factor;
    output->cells_per_pixel = is_fraction ? (uint32_t)factor : 1;
}

output_writer output_open(sample_context *sample, const output_options *options,
                          uint64_t generation_count) {
    output_writer output = {sample, choose_kind(sample), options->interval};
    if (options->interval && output.kind != OUTPUT_GIF) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "--interval needs an --output that ends in .gif");
    }
    if (!options->interval) {
        output.interval = (generation_count + DEFAULT_FRAME_COUNT - 1) / DEFAULT_FRAME_COUNT;
    }
    if (options->scale && output.kind != OUTPUT_GIF && output.kind != OUTPUT_PNG) {
        sample_exit(sample, SAMPLE_BAD_INPUT,
                    "--scale needs an --output that ends in .gif or .png");
    }
    if (options->scale) {
        parse_scale(&output, options->scale);
    }
    return output;
}

// ---- Images ----

static void choose_default_scale(output_writer *output) {
    const bool is_soup = !output->sample->input;
    const uint32_t side = (uint32_t)get_max(output->region.width, output->region.height);
    const uint32_t enlarged_side = is_soup ? ENLARGED_SOUP_IMAGE_SIDE : PATTERN_IMAGE_SIDE;
    const uint32_t reduced_side = output->kind == OUTPUT_PNG ? REDUCED_PNG_SIDE
                                  : is_soup                  ? REDUCED_SOUP_IMAGE_SIDE
                                                             : PATTERN_IMAGE_SIDE;
    output->pixels_per_cell =
        (uint32_t)get_min(get_max(enlarged_side / side, 1), MAX_DEFAULT_PIXELS_PER_CELL);
    output->cells_per_pixel =
        (uint32_t)get_min(gpu_divide_up(side, reduced_side), MAX_CELLS_PER_PIXEL);
}

static void open_image(output_writer *output, rectangle region) {
    sample_context *sample = output->sample;
    output->region = region;
    if (!output->pixels_per_cell) {
        choose_default_scale(output);
    }
    const uint64_t frame_width = gpu_divide_up(region.width, output->cells_per_pixel);
    const uint64_t frame_height = gpu_divide_up(region.height, output->cells_per_pixel);
    const uint64_t width = frame_width * output->pixels_per_cell;
    const uint64_t height = frame_height * output->pixels_per_cell;
    if (get_max(width, height) > MAX_IMAGE_SIDE || width * height > MAX_PIXEL_COUNT) {
        sample_exit(sample, SAMPLE_BAD_INPUT,
                    "the image would be %.0fx%.0f, and the limits are %u pixels per side and %u in "
                    "total. Give a smaller --scale",
                    (double)width, (double)height, MAX_IMAGE_SIDE, MAX_PIXEL_COUNT);
    }
    output->format =
        (image_format){(uint32_t)width, (uint32_t)height, output_palette, PALETTE_COLOR_COUNT};
    output->pixels = sample_allocate(sample, width, height);
    const gpu_pipeline_desc render_desc = {
        .shader = &render_shader,
        .constants = {render_with_cells_per_pixel(output->cells_per_pixel)}};
    output->render = gpu_make_pipeline(sample->gpu, &render_desc);
    output->frame = gpu_make_buffer(
        sample->gpu, &(gpu_buffer_desc){.size = frame_width * frame_height, .name = "frame"});
#ifdef HAVE_GIF
    if (output->kind == OUTPUT_GIF) {
        output->gif = gif_writer_open(sample->output_file, &output->format);
    }
#endif
}

static rectangle add_image_margin(rectangle box) {
    return (rectangle){box.left - IMAGE_MARGIN, box.top - IMAGE_MARGIN,
                       box.width + 2 * IMAGE_MARGIN, box.height + 2 * IMAGE_MARGIN};
}

// The bounding box of both. Its size saturates far above what any image can show.
static rectangle unite_boxes(rectangle first, rectangle second) {
    const int64_t left = first.left < second.left ? first.left : second.left;
    const int64_t top = first.top < second.top ? first.top : second.top;
    const uint64_t width = get_max((uint64_t)(first.left - left) + first.width,
                                   (uint64_t)(second.left - left) + second.width);
    const uint64_t height = get_max((uint64_t)(first.top - top) + first.height,
                                    (uint64_t)(second.top - top) + second.height);
    return (rectangle){left, top, (uint32_t)get_min(width, INT32_MAX),
                       (uint32_t)get_min(height, INT32_MAX)};
}

void output_begin(output_writer *output, universe *run, uint64_t generation_count) {
    const bool is_unbounded = run->initial->topology == PATTERN_UNBOUNDED;
    if (!is_unbounded && (output->kind == OUTPUT_GIF || output->kind == OUTPUT_PNG)) {
        open_image(output, run->extent);
    } else if (output->kind == OUTPUT_GIF) {
        rectangle region = run->initial->live_region;
        while (run->generation < generation_count && !run->is_extinct) {
            universe_advance(run, get_min(output->interval, generation_count - run->generation));
            const rectangle box = universe_find_region(run);
            sample_exit_if_gpu_failed(output->sample);
            region = box.width ? unite_boxes(region, box) : region;
            sample_show_progress(output->sample, "measuring",
                                 (double)run->generation / (double)generation_count);
        }
        open_image(output, add_image_margin(region));
    }
}

// Enlarges in place, from the last row upwards, so that no row is overwritten before it is read.
static void enlarge_image(uint8_t *pixels, size_t width, size_t height, size_t factor) {
    for (size_t y = height; y-- > 0;) {
        uint8_t *last_row = pixels + (y * factor + factor - 1) * width * factor;
        for (size_t copy = 0; copy < factor; copy++) {
            for (size_t x = 0; x < width; x++) {
                last_row[x * factor + copy] = pixels[y * width + x];
            }
        }
        for (size_t copy = 1; copy < factor; copy++) {
            memcpy(last_row - copy * width * factor, last_row, width * factor);
        }
    }
}

void output_read_frame(output_writer *output, packed_grid grid) {
    const double start_time = sample_get_time();
    const uint32_t width = output->format.width / output->pixels_per_cell;
    const uint32_t height = output->format.height / output->pixels_per_cell;
    const render_args args = {.grid = grid.cells,
                              .bytes = output->frame,
                              .width = grid.extent.width,
                              .height = grid.extent.height,
                              .origin = {(int32_t)(output->region.left - grid.extent.left),
                                         (int32_t)(output->region.top - grid.extent.top)},
                              .size = {width, height}};
    render_dispatch(output->render, (gpu_extent){gpu_divide_up(width * height, 4)}, &args);
    if (gpu_read(output->frame, output->pixels, (size_t)width * height) &&
        output->pixels_per_cell > 1) {
        enlarge_image(output->pixels, width, height, output->pixels_per_cell);
    }
    output->read_seconds += sample_get_time() - start_time;
}

static void encode_image(output_writer *output, [[maybe_unused]] bool is_last) {
    const double start_time = sample_get_time();
    bool ok = false;
#ifdef HAVE_GIF
    if (output->gif) {
        ok = gif_writer_add(output->gif, output->pixels,
                            is_last ? LAST_FRAME_CENTISECONDS : FRAME_CENTISECONDS) &&
             (!is_last || gif_writer_close(output->gif));
    }
#endif
#ifdef HAVE_PNG
    if (output->kind == OUTPUT_PNG) {
        ok = png_writer_write(output->sample->output_file, &output->format, output->pixels);
    }
#endif
    if (!ok) {
        sample_exit(output->sample, SAMPLE_FAILURE, "%s: cannot write the image: %s",
                    output->sample->output, strerror(errno));
    }
    output->encode_seconds += sample_get_time() - start_time;
}

void output_encode_frame(output_writer *output) {
    encode_image(output, false);
}

// ---- The last generation ----

static void write_rle(output_writer *output, universe *run) {
    const initial_state *initial = run->initial;
    const rectangle region = universe_find_region(run);
    const bool is_unbounded = initial->topology == PATTERN_UNBOUNDED;
    const pattern_header header = {.rule = {initial->rule.birth, initial->rule.survival},
                                   .topology = initial->topology,
                                   .grid_width = is_unbounded ? 0 : region.width,
                                   .grid_height = is_unbounded ? 0 : region.height,
                                   .left = region.left,
                                   .top = region.top,
                                   .width = region.width,
                                   .height = region.height};
    rle_writer writer = rle_writer_start(output->sample->output_file, &header);

    const packed_grid grid = universe_get_grid(run);
    output->pixels = sample_allocate(output->sample, RLE_BUFFER_SIZE, 1);
    for (uint32_t y = 0, row_count; y < region.height; y += row_count) {
        row_count = (uint32_t)get_min(region.height - y, RLE_BUFFER_SIZE / region.width);
        const double start_time = sample_get_time();
        grid_read(&initial->pipelines, grid,
                  (rectangle){region.left, region.top + y, region.width, row_count},
                  output->pixels);
        sample_exit_if_gpu_failed(output->sample);
        const double read_time = sample_get_time();
        for (size_t row = 0; row < row_count; row++) {
            rle_writer_add_row(&writer, output->pixels + row * region.width);
        }
        output->read_seconds += read_time - start_time;
        output->encode_seconds += sample_get_time() - read_time;
    }
    rle_writer_finish(&writer);
}

void output_close(output_writer *output, universe *run) {
    if (output->kind == OUTPUT_RLE) {
        write_rle(output, run);
    } else if (output->kind != OUTPUT_NONE) {
        if (!output->pixels) { // a PNG of the unbounded plane
            open_image(output, add_image_margin(universe_find_region(run)));
        }
        output_read_frame(output, universe_get_grid(run));
        encode_image(output, true);
    }
    free(output->pixels);
}
