#include "life.h"

#include "life.comp.h"

#include <inttypes.h>
#include <stdlib.h>

constexpr uint32_t MAX_RULE_MASK = 0x1FF; // one bit for each count from 0 to 8
constexpr uint32_t MAX_TILE_ROWS = 64;
constexpr uint32_t TILE_SHARED_BYTES_PER_INVOCATION = 128;

// How a variant stores its cells. The first two are converted from and to spans.
typedef enum cell_layout : uint8_t { LAYOUT_IMAGE, LAYOUT_BITS, LAYOUT_SPANS } cell_layout;

static const struct {
    const gpu_shader *shader;
    cell_layout layout;
} variants[] = {
    [LIFE_PING_PONG] = {&ping_pong_shader, LAYOUT_IMAGE},
    [LIFE_SAMPLED] = {&sampled_shader, LAYOUT_IMAGE},
    [LIFE_TILED] = {&tiled_shader, LAYOUT_IMAGE},
    [LIFE_ADDER] = {&adder_shader, LAYOUT_BITS},
    [LIFE_PACKED] = {&packed_shader, LAYOUT_SPANS},
    [LIFE_REGISTERS] = {&registers_shader, LAYOUT_SPANS},
};

struct life {
    gpu_context *gpu;
    life_desc desc; // with its defaults resolved; desc.rule points to `rule`
    life_rule rule;
    cell_layout layout;
    gpu_pipeline *step, *from_spans, *to_spans;
    life_args args;                    // "current" and "next" swap after every dispatch
    uint64_t unsubmitted_update_count; // cell updates recorded since the last submission
};

// ---- Device support and validation ----

life_variant life_get_best_variant(gpu_context *gpu) {
    return gpu_missing(gpu, &registers_shader) ? LIFE_PACKED : LIFE_REGISTERS;
}

static bool validate_range(gpu_context *gpu, const char *caller, const char *name, uint32_t value,
                           uint32_t min, uint32_t max) {
    return (value >= min && value <= max) ||
           gpu_fail(gpu, GPU_FAILED, "%s: %s (%u) must be from %u to %u.", caller, name, value, min,
                    max);
}

static bool validate_power_of_two(gpu_context *gpu, const char *caller, const char *name,
                                  uint32_t value, uint32_t min, uint32_t max) {
    return validate_range(gpu, caller, name, value, min, max) &&
           ((value & (value - 1)) == 0 ||
            gpu_fail(gpu, GPU_FAILED, "%s: %s (%u) must be a power of two.", caller, name, value));
}

static bool validate_tile(gpu_context *gpu, const char *caller, life_tile tile) {
    if (!tile.workgroup_size && !tile.columns && !tile.rows && !tile.generation_count) {
        return true;
    }
    const uint32_t subgroup_size = gpu_subgroup_size(gpu);
    if (subgroup_size == 0) {
        return gpu_fail(gpu, GPU_UNSUPPORTED, "%s: tile needs a fixed subgroup size.", caller);
    }
    const uint32_t shared_size = gpu_get_info(gpu)->properties.limits.maxComputeSharedMemorySize;
    const uint32_t max_workgroup_size =
        gpu_fit_workgroup(gpu, shared_size >= 256 * TILE_SHARED_BYTES_PER_INVOCATION ? 256 : 128);
    return validate_power_of_two(gpu, caller, "tile.workgroup_size", tile.workgroup_size,
                                 subgroup_size, max_workgroup_size) &&
           validate_power_of_two(gpu, caller, "tile.columns", tile.columns, 2, subgroup_size) &&
           validate_range(gpu, caller, "tile.rows", tile.rows, 1, MAX_TILE_ROWS) &&
           validate_range(gpu, caller, "tile.generation_count", tile.generation_count, 1,
                          LIFE_MAX_TILE_GENERATIONS) &&
           (2 * tile.generation_count < life_get_tile_height(tile) ||
            gpu_fail(
                gpu, GPU_FAILED,
                "%s: tile.generation_count (%u) must be less than half the tile's height (%u).",
                caller, tile.generation_count, life_get_tile_height(tile)));
}

static bool validate_desc(gpu_context *gpu, const char *caller, const life_desc *desc) {
    if (!desc) {
        return gpu_fail(gpu, GPU_FAILED, "%s: desc is NULL.", caller);
    }
    const life_rule rule = desc->rule ? *desc->rule : LIFE_CONWAY;
    return gpu_get_status(gpu) == GPU_OK &&
           validate_range(gpu, caller, "width", desc->width, 1, LIFE_MAX_SIDE) &&
           validate_range(gpu, caller, "height", desc->height, 1, LIFE_MAX_SIDE) &&
           validate_range(gpu, caller, "rule.birth", rule.birth, 0, MAX_RULE_MASK) &&
           validate_range(gpu, caller, "rule.survival", rule.survival, 0, MAX_RULE_MASK) &&
           validate_range(gpu, caller, "edge", desc->edge, LIFE_WRAP, LIFE_DEAD) &&
           validate_range(gpu, caller, "variant", desc->variant, LIFE_BEST, LIFE_REGISTERS) &&
           validate_tile(gpu, caller, desc->tile);
}

uint32_t life_get_max_side(gpu_context *gpu, life_variant variant) {
    if (!validate_range(gpu, __func__, "variant", variant, LIFE_BEST, LIFE_REGISTERS)) {
        return 0;
    }
    const uint32_t image_limit = gpu_get_info(gpu)->properties.limits.maxImageDimension2D;
    const bool uses_images = variant != LIFE_BEST && variants[variant].layout == LAYOUT_IMAGE;
    return uses_images && image_limit < LIFE_MAX_SIDE ? image_limit : LIFE_MAX_SIDE;
}

const char *life_get_missing_feature(gpu_context *gpu, const life_desc *desc) {
    if (!validate_desc(gpu, __func__, desc)) {
        return "a valid descriptor and context";
    }
    const uint32_t max_side = life_get_max_side(gpu, desc->variant);
    if (desc->width > max_side || desc->height > max_side) {
        return "larger images than the device has";
    }
    return desc->variant == LIFE_BEST ? nullptr : gpu_missing(gpu, variants[desc->variant].shader);
}

// ---- Creation ----

static gpu_pipeline *make_pipeline(const life *game, const gpu_shader *shader) {
    const life_desc *desc = &game->desc;
    const gpu_pipeline_desc pipeline_desc = {
        .shader = shader,
        .constants = {life_with_birth(game->rule.birth), life_with_survival(game->rule.survival),
                      life_with_wrap(desc->edge == LIFE_WRAP),
                      life_with_aligned(desc->width % LIFE_SPAN == 0),
                      life_with_workgroup_size(desc->tile.workgroup_size),
                      life_with_columns(desc->tile.columns), life_with_rows(desc->tile.rows)},
        .disable_robust_access = true, // these shaders check their own bounds
    };
    return gpu_make_pipeline(game->gpu, &pipeline_desc);
}

static void make_grids(life *game) {
    const life_desc *desc = &game->desc;
    life_args *args = &game->args;
    args->width = desc->width;
    args->height = desc->height;

    const uint64_t size = life_get_grid_size(desc->width, desc->height);
    args->current = gpu_make_buffer(game->gpu, &(gpu_buffer_desc){.size = size, .name = "ping"});
    if (game->layout == LAYOUT_IMAGE) {
        args->next = args->current; // only the conversions use a buffer
        gpu_image_desc image_desc = {desc->width, desc->height, VK_FORMAT_R8_UINT, .name = "ping"};
        args->current_image = gpu_make_image(game->gpu, &image_desc);
        image_desc.name = "pong";
        args->next_image = gpu_make_image(game->gpu, &image_desc);
    } else {
        args->next = gpu_make_buffer(game->gpu, &(gpu_buffer_desc){.size = size, .name = "pong"});
    }
}

static void free_grids(const life *game) {
    gpu_free_image(game->args.current_image);
    gpu_free_image(game->args.next_image);
    if (game->args.next != game->args.current) {
        gpu_free_buffer(game->args.next);
    }
    gpu_free_buffer(game->args.current);
}

static void resolve_tile(life *game) {
    life_desc *desc = &game->desc;
    if (desc->variant == LIFE_REGISTERS && !desc->tile.rows) {
        desc->tile = life_choose_tile(game->gpu, desc->width, desc->height);
    }
}

life *life_make(gpu_context *gpu, const life_desc *desc) {
    if (!validate_desc(gpu, __func__, desc)) {
        return nullptr;
    }
    life *game = malloc(sizeof *game);
    if (!game) {
        gpu_fail(gpu, GPU_FAILED, "life_make: out of memory.");
        return nullptr;
    }
    life_variant variant = desc->variant;
    if (variant == LIFE_BEST) {
        variant = life_get_best_variant(gpu);
    }
    *game = (life){gpu, *desc, desc->rule ? *desc->rule : LIFE_CONWAY, variants[variant].layout};
    game->desc.rule = &game->rule;
    game->desc.variant = variant;
    resolve_tile(game);
    game->step = make_pipeline(game, variants[variant].shader);

    if (game->layout == LAYOUT_IMAGE) {
        game->from_spans = make_pipeline(game, &spans_to_image_shader);
        game->to_spans = make_pipeline(game, &image_to_spans_shader);
        const gpu_sampler_desc sampler_desc = {
            .address_mode = desc->edge == LIFE_WRAP ? VK_SAMPLER_ADDRESS_MODE_REPEAT
                                                    : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
            .border = VK_BORDER_COLOR_INT_TRANSPARENT_BLACK,
        };
        game->args.current_texture.sampler = gpu_make_sampler(gpu, &sampler_desc);
    } else if (game->layout == LAYOUT_BITS) {
        game->from_spans = make_pipeline(game, &spans_to_bits_shader);
        game->to_spans = make_pipeline(game, &bits_to_spans_shader);
    }
    make_grids(game);
    if (gpu_get_status(gpu) != GPU_OK) {
        life_free(game);
        return nullptr;
    }
    return game;
}

void life_free(life *game) {
    if (!game) {
        return;
    }
    gpu_free_pipeline(game->step);
    gpu_free_pipeline(game->from_spans);
    gpu_free_pipeline(game->to_spans);
    gpu_free_sampler(game->args.current_texture.sampler);
    free_grids(game);
    free(game);
}

void life_resize(life *game, uint32_t width, uint32_t height, life_tile tile) {
    if (!game) {
        return;
    }
    const life_desc old = game->desc;
    const life_desc resized = {width, height, old.rule, old.edge, old.variant, tile};
    if (!validate_desc(game->gpu, __func__, &resized)) {
        return;
    }
    game->desc = resized;
    resolve_tile(game);
    tile = game->desc.tile;
    if (old.variant == LIFE_REGISTERS &&
        (tile.workgroup_size != old.tile.workgroup_size || tile.columns != old.tile.columns ||
         tile.rows != old.tile.rows || (width % LIFE_SPAN == 0) != (old.width % LIFE_SPAN == 0))) {
        gpu_free_pipeline(game->step);
        game->step = make_pipeline(game, &registers_shader);
    }
    free_grids(game);
    make_grids(game);
}

// ---- Recording ----

static void dispatch_pipeline(life *game, gpu_pipeline *pipeline, gpu_extent extent) {
    // These three are other views of the same grids.
    game->args.current_texture.image = game->args.current_image;
    game->args.current_bits = game->args.current;
    game->args.next_bits = game->args.next;
    life_dispatch(pipeline, extent, &game->args);
}

// The ping-pong: what one dispatch has written is what the next one reads.
static void swap_grids(life *game) {
    const life_args old = game->args;
    game->args.current = old.next;
    game->args.next = old.current;
    game->args.current_image = old.next_image;
    game->args.next_image = old.current_image;
}

static gpu_extent get_step_extent(const life *game) {
    const life_desc *desc = &game->desc;
    const uint32_t spans_per_row = gpu_divide_up(desc->width, LIFE_SPAN);
    switch (desc->variant) {
    case LIFE_ADDER: return (gpu_extent){gpu_divide_up(desc->width, 32), desc->height};
    case LIFE_PACKED: return (gpu_extent){(uint64_t)spans_per_row * desc->height};
    case LIFE_REGISTERS: {
        const uint32_t output_height =
            life_get_tile_height(desc->tile) - 2 * game->args.generation_count;
        gpu_extent tiles =
            gpu_workgroups(game->step, gpu_divide_up(spans_per_row, desc->tile.columns - 1));
        tiles.y = gpu_divide_up(desc->height, output_height);
        return tiles;
    }
    default: return (gpu_extent){desc->width, desc->height};
    }
}

void life_load(life *game, gpu_buffer *grid) {
    if (!game) {
        return;
    }
    const uint64_t size = life_get_grid_size(game->desc.width, game->desc.height);
    if (!grid) {
        gpu_fail(game->gpu, GPU_FAILED, "life_load: grid is NULL.");
    } else if (gpu_buffer_size(grid) < size) {
        gpu_fail(game->gpu, GPU_FAILED,
                 "life_load: grid has %" PRIu64 " bytes, and %ux%u cells need %" PRIu64 ".",
                 gpu_buffer_size(grid), game->desc.width, game->desc.height, size);
    }
    gpu_copy(game->args.current, grid, size);
    if (game->from_spans) {
        dispatch_pipeline(game, game->from_spans, get_step_extent(game));
        swap_grids(game);
    }
}

void life_advance(life *game, uint64_t generation_count) {
    if (!game) {
        return;
    }
    const life_desc *desc = &game->desc;
    const uint32_t per_dispatch = desc->variant == LIFE_REGISTERS ? desc->tile.generation_count : 1;
    // About 0.1 s of work on a small GPU, far below the timeout of a desktop's watchdog.
    const uint64_t updates_per_submission = (uint64_t)gpu_get_info(game->gpu)->compute_units
                                            << (game->layout == LAYOUT_IMAGE  ? 24
                                                : game->layout == LAYOUT_BITS ? 28
                                                                              : 30);
    while (generation_count > 0 && gpu_get_status(game->gpu) == GPU_OK) {
        if (game->unsubmitted_update_count >= updates_per_submission) {
            gpu_submit(game->gpu);
            game->unsubmitted_update_count = 0;
        }
        const uint32_t count =
            generation_count < per_dispatch ? (uint32_t)generation_count : per_dispatch;
        game->args.generation_count = count;
        dispatch_pipeline(game, game->step, get_step_extent(game));
        swap_grids(game);
        generation_count -= count;
        game->unsubmitted_update_count += (uint64_t)desc->width * desc->height * count;
    }
}

gpu_buffer *life_get_grid(life *game) {
    if (!game) {
        return nullptr;
    }
    if (!game->to_spans) {
        return game->args.current;
    }
    const gpu_extent spans = {gpu_divide_up(game->desc.width, LIFE_SPAN), game->desc.height};
    dispatch_pipeline(game, game->to_spans, spans);
    return game->args.next;
}
