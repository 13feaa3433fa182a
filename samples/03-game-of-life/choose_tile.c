// Chooses a tile for registers.comp. A large tile spends less on its halo, and many generations per
// dispatch amortize its loads, but the tiles must also divide evenly among the GPU's compute units.
// A cost model estimates the time of every shape.
#include "life.h"

#include <math.h>

// The unit of cost is one workgroup's update of one row. Fitted to measurements on an H100.
constexpr double GENERATION_COST = 0.9; // the barrier, and the exchange of rows
constexpr double TILE_COST = 20;        // memory latency
constexpr double ROW_COST = 1.0;        // loading and storing one row
constexpr double DISPATCH_COST = 100;
constexpr double ODD_ROW_COST = 0.4; // an unpaired row shares no gates

// Vulkan does not report the register limit per invocation. On discrete NVIDIA and AMD GPUs it is
// about 256, which holds 28 rows and their temporaries. Elsewhere, assume a low limit.
static uint32_t get_max_rows(const gpu_context *gpu) {
    const bool is_known_vendor = gpu_is_from(gpu, GPU_NVIDIA) || gpu_is_from(gpu, GPU_AMD);
    return is_known_vendor && gpu_is_discrete(gpu) ? 28 : 6;
}

static double estimate_cost_per_generation(life_tile tile, uint32_t width, uint32_t height,
                                           uint32_t compute_unit_count) {
    const uint32_t tile_height = life_get_tile_height(tile);
    const uint32_t generation_count = tile.generation_count;
    if (tile_height <= 2 * generation_count) {
        return INFINITY;
    }
    const uint32_t tile_count = gpu_divide_up(gpu_divide_up(width, LIFE_SPAN), tile.columns - 1) *
                                gpu_divide_up(height, tile_height - 2 * generation_count);
    const uint32_t tiles_per_unit = gpu_divide_up(tile_count, compute_unit_count);
    // Two workgroups on one compute unit hide each other's latency.
    const double latency_cost =
        (generation_count * GENERATION_COST + TILE_COST) * gpu_divide_up(tiles_per_unit, 2);
    const double compute_cost =
        (generation_count + ROW_COST) * (tile.rows + tile.rows % 2 * ODD_ROW_COST) * tiles_per_unit;
    return (DISPATCH_COST + latency_cost + compute_cost) / generation_count;
}

life_tile life_choose_tile(gpu_context *gpu, uint32_t width, uint32_t height) {
    life_tile best_tile = {};
    if (width < 1 || width > LIFE_MAX_SIDE) {
        gpu_fail(gpu, GPU_FAILED, "life_choose_tile: width (%u) must be from 1 to %d.", width,
                 LIFE_MAX_SIDE);
        return best_tile;
    }
    if (height < 1 || height > LIFE_MAX_SIDE) {
        gpu_fail(gpu, GPU_FAILED, "life_choose_tile: height (%u) must be from 1 to %d.", height,
                 LIFE_MAX_SIDE);
        return best_tile;
    }
    if (life_get_best_variant(gpu) != LIFE_REGISTERS) {
        return best_tile;
    }
    // Even a small GPU must finish one dispatch well within the timeout of a desktop's watchdog.
    const uint32_t compute_unit_count = gpu_get_info(gpu)->compute_units;
    const uint64_t watchdog_limit = ((uint64_t)compute_unit_count << 33) / width / height;
    const uint64_t max_generation_count = watchdog_limit < 4 ? 4
                                          : watchdog_limit < LIFE_MAX_TILE_GENERATIONS
                                              ? watchdog_limit
                                              : LIFE_MAX_TILE_GENERATIONS;
    double best_cost = INFINITY;
    life_tile tile = {.workgroup_size = 128};
    for (tile.columns = 2; tile.columns <= gpu_subgroup_size(gpu); tile.columns *= 2) {
        for (tile.rows = 1; tile.rows <= get_max_rows(gpu); tile.rows++) {
            for (tile.generation_count = 4; tile.generation_count <= max_generation_count;
                 tile.generation_count++) {
                const double cost =
                    estimate_cost_per_generation(tile, width, height, compute_unit_count);
                if (cost < best_cost) {
                    best_cost = cost;
                    best_tile = tile;
                }
            }
        }
    }
    return best_tile;
}
