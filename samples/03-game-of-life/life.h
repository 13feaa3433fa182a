// Conway's Game of Life, or any Life-like rule, on a grid in GPU memory.
//
// Grids are passed in and out packed, one bit per cell. A row is life_get_words_per_row() words, in
// spans of four words that hold 128 cells: cell x is bit (x % 128) / 4 of word (x / 128) * 4 + x
// % 4. Bits past the end of a row must be 0.
//
// An invalid argument fails the context. Every function accepts the NULL of a failed life_make().
#ifndef LIFE_H
#define LIFE_H

#include "gpu.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { LIFE_SPAN = 128, LIFE_MAX_SIDE = 131072, LIFE_MAX_TILE_GENERATIONS = LIFE_SPAN / 2 };

// Bit n of each mask stands for n live neighbours, 0 to 8.
typedef struct life_rule {
    uint32_t birth, survival;
} life_rule;

#define LIFE_CONWAY ((life_rule){.birth = 1u << 3, .survival = 1u << 2 | 1u << 3})

typedef enum life_edge {
    LIFE_WRAP, // a torus
    LIFE_DEAD, // all cells outside the grid stay dead
} life_edge;

typedef enum life_variant {
    LIFE_BEST, // the last of these that the device can run
    LIFE_PING_PONG,
    LIFE_SAMPLED,
    LIFE_TILED,
    LIFE_ADDER,
    LIFE_PACKED,
    LIFE_REGISTERS,
} life_variant;

// The shape of a tile in registers.comp. Set all members or none.
typedef struct life_tile {
    uint32_t workgroup_size;   // a power of two, from the subgroup size up to the device's limits
    uint32_t columns;          // a power of two, from 2 up to the subgroup size
    uint32_t rows;             // per invocation: 1 to 64
    uint32_t generation_count; // per dispatch: 1 to 64, and less than half the tile's height
} life_tile;

typedef struct life_desc {
    uint32_t width, height; // 1 to life_get_max_side()
    const life_rule *rule;  // copied; default: LIFE_CONWAY
    life_edge edge;
    life_variant variant;
    life_tile tile; // for LIFE_REGISTERS; default: life_choose_tile()
} life_desc;

typedef struct life life;

static inline uint32_t life_get_words_per_row(uint32_t width) {
    return gpu_divide_up(width, LIFE_SPAN) * 4;
}

// In bytes.
static inline uint64_t life_get_grid_size(uint32_t width, uint32_t height) {
    return (uint64_t)life_get_words_per_row(width) * height * sizeof(uint32_t);
}

// In cells, with the halo.
static inline uint32_t life_get_tile_height(life_tile tile) {
    return tile.columns ? tile.workgroup_size / tile.columns * tile.rows : 0;
}

life_variant life_get_best_variant(gpu_context *gpu);

// LIFE_MAX_SIDE, or less for a variant that stores the grid in images.
uint32_t life_get_max_side(gpu_context *gpu, life_variant variant);

// What the device lacks to run desc->variant at that size, or NULL.
const char *life_get_missing_feature(gpu_context *gpu, const life_desc *desc);

// The tile with the lowest estimated time on this device, or zeros if it has no fixed subgroup
// size. width, height: 1 to LIFE_MAX_SIDE.
life_tile life_choose_tile(gpu_context *gpu, uint32_t width, uint32_t height);

// All cells start dead. Returns NULL after an error.
life *life_make(gpu_context *gpu, const life_desc *desc);
void life_free(life *game); // before gpu_close()

// Replaces the grid by one of dead cells. The parameters are those of life_desc. The pipeline is
// recompiled only if the tile's shape changes, or whether `width` is a multiple of LIFE_SPAN.
void life_resize(life *game, uint32_t width, uint32_t height, life_tile tile);

// Records a copy of `grid`, at least life_get_grid_size() bytes, as the current generation.
void life_load(life *game, gpu_buffer *grid);

// Records `generation_count` generations. A long run is split into short submissions.
void life_advance(life *game, uint64_t generation_count);

// The current generation. The game owns the buffer, which is valid until the next call on `game`.
gpu_buffer *life_get_grid(life *game);

#ifdef __cplusplus
}
#endif

#endif
