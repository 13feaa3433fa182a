#include "grid.h"

#include "bounding_box.comp.h"
#include "extract.comp.h"
#include "population.comp.h"
#include "sample.h"
#include "soup.comp.h"
#include "translate.comp.h"

#include <stdlib.h>

constexpr uint32_t EXTRACT_BUFFER_SIZE = 4 << 20;
constexpr uint32_t BOUNDING_BOX_ROWS_PER_INVOCATION = 32;

static gpu_pipeline *make_pipeline(gpu_context *gpu, const gpu_shader *shader) {
    return gpu_make_pipeline(gpu, &(gpu_pipeline_desc){.shader = shader});
}

grid_pipelines grid_make_pipelines(gpu_context *gpu, bool is_unbounded) {
    static_assert(sizeof(bounding_box_box_block) >= sizeof(population_total_block));
    return (grid_pipelines){
        .gpu = gpu,
        .population = make_pipeline(gpu, &population_shader),
        .extract = make_pipeline(gpu, &extract_shader),
        .bounding_box = is_unbounded ? make_pipeline(gpu, &bounding_box_shader) : nullptr,
        .translate = is_unbounded ? make_pipeline(gpu, &translate_shader) : nullptr,
        .reduction_result = gpu_make_buffer(
            gpu, &(gpu_buffer_desc){sizeof(bounding_box_box_block), .name = "reduction result"}),
        .extracted_bytes = gpu_make_buffer(
            gpu, &(gpu_buffer_desc){EXTRACT_BUFFER_SIZE, .name = "extracted cells"}),
    };
}

gpu_buffer *grid_make_buffer(gpu_context *gpu, rectangle extent) {
    const uint64_t size = life_get_grid_size(extent.width, extent.height);
    return gpu_make_buffer(gpu, &(gpu_buffer_desc){.size = size, .name = "grid"});
}

static gpu_extent get_span_count(uint32_t width, uint32_t height) {
    return (gpu_extent){(uint64_t)gpu_divide_up(width, LIFE_SPAN) * height};
}

void grid_write_soup(gpu_context *gpu, packed_grid grid, uint64_t seed) {
    const uint64_t bits = sample_get_random(seed, 0);
    const soup_args args = {.grid = grid.cells,
                            .width = grid.extent.width,
                            .height = grid.extent.height,
                            .seed = {(uint32_t)bits, (uint32_t)(bits >> 32)}};
    soup_dispatch(make_pipeline(gpu, &soup_shader), get_span_count(args.width, args.height), &args);
}

static void set_cells(uint32_t *row, uint32_t x, uint32_t end_x) {
    while (x < end_x) {
        uint32_t *word = row + grid_get_word_index(x);
        if (x % LIFE_SPAN == 0 && end_x - x >= LIFE_SPAN) {
            word[0] = word[1] = word[2] = word[3] = UINT32_MAX;
            x += LIFE_SPAN;
        } else {
            *word |= grid_get_bit_mask(x++);
        }
    }
}

void grid_write_pattern(gpu_context *gpu, packed_grid grid, const pattern *source, uint32_t left,
                        uint32_t top) {
    const uint32_t width = grid.extent.width, row_count = source->header.height;
    const size_t words_per_row = life_get_words_per_row(width);
    uint32_t *rows = calloc(words_per_row * row_count + 1, sizeof *rows);
    if (!rows) {
        gpu_fail(gpu, GPU_FAILED, "out of memory for %u rows of the pattern.", row_count);
        return;
    }
    for (size_t i = 0; i < source->run_count; i++) {
        const pattern_run run = source->runs[i];
        set_cells(rows + words_per_row * run.y, left + run.x, left + run.x + run.length);
    }
    gpu_write_at(grid.cells, life_get_grid_size(width, top), rows,
                 life_get_grid_size(width, row_count));
    free(rows);
}

void grid_copy(const grid_pipelines *pipelines, packed_grid destination, packed_grid source) {
    const rectangle from = source.extent, to = destination.extent;
    const translate_args args = {
        .source = source.cells,
        .destination = destination.cells,
        .width = from.width,
        .height = from.height,
        .destination_size = {to.width, to.height},
        .offset = {(int32_t)(to.left - from.left), (int32_t)(to.top - from.top)},
    };
    translate_dispatch(pipelines->translate, get_span_count(to.width, to.height), &args);
}

uint64_t grid_count_population(const grid_pipelines *pipelines, packed_grid grid) {
    const population_args args = {.grid = grid.cells,
                                  .total = pipelines->reduction_result,
                                  .width = grid.extent.width,
                                  .height = grid.extent.height};
    population_total_block total = {};
    gpu_fill(args.total, 0);
    population_dispatch(pipelines->population, gpu_workgroups(pipelines->population, args.height),
                        &args);
    gpu_read(args.total, &total, sizeof total);
    return (uint64_t)total.high << 32 | total.low;
}

rectangle grid_find_bounding_box(const grid_pipelines *pipelines, packed_grid grid) {
    const bounding_box_args args = {.grid = grid.cells,
                                    .box = pipelines->reduction_result,
                                    .width = grid.extent.width,
                                    .height = grid.extent.height,
                                    .rows_per_invocation = BOUNDING_BOX_ROWS_PER_INVOCATION};
    bounding_box_box_block box = {.left = UINT32_MAX, .top = UINT32_MAX};
    gpu_write(args.box, &box, sizeof box);
    const uint32_t band_count = gpu_divide_up(args.height, args.rows_per_invocation);
    bounding_box_dispatch(pipelines->bounding_box, get_span_count(args.width, band_count), &args);
    if (!gpu_read(args.box, &box, sizeof box) || box.right == 0) {
        return (rectangle){};
    }
    return (rectangle){grid.extent.left + box.left, grid.extent.top + box.top, box.right - box.left,
                       box.bottom - box.top};
}

void grid_read(const grid_pipelines *pipelines, packed_grid grid, rectangle region,
               uint8_t *cells) {
    const uint32_t max_row_count = EXTRACT_BUFFER_SIZE / region.width;
    for (uint32_t y = 0; y < region.height; y += max_row_count) {
        const uint32_t row_count = (uint32_t)get_min(region.height - y, max_row_count);
        const extract_args args = {.grid = grid.cells,
                                   .bytes = pipelines->extracted_bytes,
                                   .width = grid.extent.width,
                                   .height = grid.extent.height,
                                   .origin = {(int32_t)(region.left - grid.extent.left),
                                              (int32_t)(region.top - grid.extent.top + y)},
                                   .size = {region.width, row_count},
                                   .is_torus = grid.is_torus};
        const uint32_t size = region.width * row_count;
        extract_dispatch(pipelines->extract, (gpu_extent){gpu_divide_up(size, 4)}, &args);
        gpu_read(args.bytes, cells + (size_t)region.width * y, size);
    }
}
