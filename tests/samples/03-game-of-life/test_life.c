// Every Life variant against the CPU. The tests named subgroups_* also run at other subgroup sizes.
#include "fixture.h"
#include "life.h"
#include "reference.h"

#include <string.h>

typedef struct grid_dimensions {
    uint32_t width, height;
} grid_dimensions;

// ---- A game on the GPU, and its reference on the CPU ----

typedef struct test_game {
    life_desc desc;
    life *game;
    reference_grid reference;
} test_game;

static test_game make_test_game(life_desc desc) {
    const bool wraps = desc.edge == LIFE_WRAP;
    uint8_t *cells = test_calloc(desc.width, desc.height);
    const test_game test = {
        desc, life_make(gpu, &desc), {desc.width, desc.height, wraps, wraps, cells}};
    assert_non_null(test.game);
    return test;
}

static void free_test_game(const test_game *test) {
    life_free(test->game);
    test_free(test->reference.cells);
}

static void resize_test_game(test_game *test, grid_dimensions new_size) {
    life_resize(test->game, new_size.width, new_size.height, (life_tile){});
    test->desc.width = test->reference.width = new_size.width;
    test->desc.height = test->reference.height = new_size.height;
    test_free(test->reference.cells);
    test->reference.cells = test_calloc(new_size.width, new_size.height);
}

static uint8_t *get_cell(const test_game *test, uint32_t x, uint32_t y) {
    return &test->reference.cells[(size_t)y * test->desc.width + x];
}

static size_t get_grid_size(const test_game *test) {
    return life_get_grid_size(test->desc.width, test->desc.height);
}

// The reference's cells in the layout that life.h describes. The caller frees them.
static uint32_t *pack_reference(const test_game *test) {
    uint32_t *words = test_calloc(get_grid_size(test), 1);
    for (uint32_t y = 0; y < test->desc.height; y++) {
        uint32_t *row = &words[(size_t)y * life_get_words_per_row(test->desc.width)];
        for (uint32_t x = 0; x < test->desc.width; x++) {
            row[x / 128 * 4 + x % 4] |= (uint32_t)*get_cell(test, x, y) << x % 128 / 4;
        }
    }
    return words;
}

static void load_reference(const test_game *test) {
    uint32_t *words = pack_reference(test);
    gpu_buffer *grid = make_buffer("start", words, get_grid_size(test));
    life_load(test->game, grid);
    gpu_free_buffer(grid);
    test_free(words);
}

static void load_soup(const test_game *test) {
    for (size_t i = 0; i < (size_t)test->desc.width * test->desc.height; i++) {
        test->reference.cells[i] = get_random_word() % 8 < 3;
    }
    load_reference(test);
}

// Compares whole words, so the bits past the end of each row are checked too.
static void advance_and_compare(const test_game *test, uint32_t generation_count) {
    const life_desc *desc = &test->desc;
    const life_rule rule = desc->rule ? *desc->rule : LIFE_CONWAY;
    life_advance(test->game, generation_count);
    assert_true(reference_advance(&test->reference, rule, generation_count));
    uint32_t *expected = pack_reference(test);
    uint32_t *words = test_malloc(get_grid_size(test));
    assert_true(gpu_read(life_get_grid(test->game), words, get_grid_size(test)));
    for (size_t i = 0; i < get_grid_size(test) / sizeof *words; i++) {
        if (words[i] != expected[i]) {
            fail_msg("variant %d, %ux%u, edge %d, rule %#x/%#x, tile {%u, %u, %u, %u}: after %u "
                     "more generations, word %zu of row %zu is %#x, not %#x",
                     desc->variant, desc->width, desc->height, desc->edge, rule.birth,
                     rule.survival, desc->tile.workgroup_size, desc->tile.columns, desc->tile.rows,
                     desc->tile.generation_count, generation_count,
                     i % life_get_words_per_row(desc->width),
                     i / life_get_words_per_row(desc->width), words[i], expected[i]);
        }
    }
    test_free(words);
    test_free(expected);
}

// Generation counts around the count per dispatch. Each gets a new soup, since small ones die out.
static void compare_soups(const test_game *test) {
    const life_desc desc = test->desc;
    const life_variant variant = desc.variant ? desc.variant : life_get_best_variant(gpu);
    uint32_t per_dispatch = desc.tile.generation_count;
    if (!per_dispatch) {
        per_dispatch = variant == LIFE_REGISTERS
                           ? life_choose_tile(gpu, desc.width, desc.height).generation_count
                           : 1;
    }
    const uint32_t counts[] = {1, per_dispatch - 1, per_dispatch, per_dispatch + 1,
                               2 * per_dispatch + 3};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        load_soup(test);
        advance_and_compare(test, counts[i]);
    }
    advance_and_compare(test, 2); // continues from a grid that has been read
}

static void check_soups(life_desc desc) {
    if (life_get_missing_feature(gpu, &desc)) {
        assert_int_equal(desc.variant, LIFE_REGISTERS);
        return;
    }
    const test_game test = make_test_game(desc);
    compare_soups(&test);
    free_test_game(&test);
}

static void check_both_edges(life_desc desc) {
    for (desc.edge = LIFE_WRAP; desc.edge <= LIFE_DEAD; desc.edge++) {
        check_soups(desc);
    }
}

// ---- Soups ----

static void test_every_variant_at_boundary_sizes(void **) {
    const grid_dimensions sizes[] = {{1, 1},    {2, 3},     {1, 67},    {31, 4},   {32, 5},
                                     {33, 3},   {63, 1},    {64, 2},    {65, 17},  {127, 64},
                                     {128, 63}, {129, 129}, {255, 128}, {256, 15}, {257, 257}};
    for (life_variant variant = LIFE_PING_PONG; variant <= life_get_best_variant(gpu); variant++) {
        for (life_edge edge = LIFE_WRAP; edge <= LIFE_DEAD; edge++) {
            test_game test = make_test_game((life_desc){1, 1, .edge = edge, .variant = variant});
            for (size_t i = 0; i < COUNT_OF(sizes); i++) {
                resize_test_game(&test, sizes[i]);
                advance_and_compare(&test, 0); // a resized grid is dead
                compare_soups(&test);
            }
            free_test_game(&test);
        }
    }
}

static void test_runs_the_longest_sides(void **) {
    check_soups((life_desc){LIFE_MAX_SIDE, 2});
    check_soups((life_desc){3, LIFE_MAX_SIDE});
}

static void test_every_variant_at_minimum_limits(void **) {
    reopen_strict_gpu("");
    for (life_variant variant = LIFE_PING_PONG; variant <= LIFE_REGISTERS; variant++) {
        check_soups((life_desc){515, 259, .variant = variant});
    }
}

static void test_random_sizes_and_rules(void **) {
    const int iteration_count = gpu_is_discrete(gpu) ? 16 : 4;
    for (life_variant variant = LIFE_PING_PONG; variant <= LIFE_REGISTERS; variant++) {
        for (int i = 0; i < iteration_count; i++) {
            // Half of the rules give birth with no neighbours, which must stop at a dead edge.
            const uint32_t bits = get_random_word();
            const life_rule rule = {(bits & 0x1FE) | (i % 2 == 0), bits >> 9 & 0x1FF};
            const uint32_t width = 1 + bits / 0x40000 % 600;
            check_soups((life_desc){width, 1 + get_random_word() % 200, &rule,
                                    i / 2 % 2 ? LIFE_WRAP : LIFE_DEAD, variant});
        }
    }
}

static void subgroups_run_the_default_tile(void **) {
    assert_true(gpu_subgroup_size(gpu) > 0 || life_get_best_variant(gpu) == LIFE_PACKED);
    check_both_edges((life_desc){1000, 301});
}

static void subgroups_run_tiles_of_every_shape(void **) {
    const uint32_t subgroup_size = gpu_subgroup_size(gpu);
    const life_tile tiles[] = {{128, 2, 1, 31},
                               {128, 4, 3, 1},
                               {128, 2, 3, 64},
                               {128, subgroup_size, subgroup_size < 32 ? 1 : 8, 3}};
    if (life_get_best_variant(gpu) != LIFE_REGISTERS) {
        skip();
    }
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        // Two tiles each way, without their halo: exactly, with a cell more, and with one less.
        const life_tile tile = tiles[i];
        const uint32_t width = 2 * (tile.columns - 1) * LIFE_SPAN;
        const uint32_t height =
            2 * (tile.workgroup_size / tile.columns * tile.rows - 2 * tile.generation_count);
        check_soups((life_desc){width, height, nullptr, LIFE_WRAP, LIFE_REGISTERS, tile});
        check_soups((life_desc){width + 1, height - 1, nullptr, LIFE_WRAP, LIFE_REGISTERS, tile});
        check_soups((life_desc){width - 1, height + 1, nullptr, LIFE_DEAD, LIFE_REGISTERS, tile});
    }
}

// The default tile changes with the grid.
static void test_runs_large_grids(void **) {
    const grid_dimensions sizes[] = {
        {1024, 1024}, {2049, 1023}, {4096, 4096}, {10007, 6007}, {16384, 16384}};
    for (size_t i = 0; i < (gpu_is_discrete(gpu) ? COUNT_OF(sizes) : 2); i++) {
        const life_edge edge = i % 2 ? LIFE_DEAD : LIFE_WRAP;
        const test_game test =
            make_test_game((life_desc){sizes[i].width, sizes[i].height, .edge = edge});
        load_soup(&test);
        advance_and_compare(
            &test, life_choose_tile(gpu, test.desc.width, test.desc.height).generation_count + 3);
        free_test_game(&test);
    }
}

// ---- Known patterns, which check the reference as well ----

static void draw_glider(const test_game *test, uint32_t x, uint32_t y) {
    const uint32_t cells[][2] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        *get_cell(test, x + cells[i][0], y + cells[i][1]) ^= 1;
    }
}

static uint32_t count_population(const test_game *test) {
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)test->desc.width * test->desc.height; i++) {
        count += test->reference.cells[i];
    }
    return count;
}

// Drawing toggles cells, so a glider drawn over itself leaves nothing.
static void assert_only_glider_at(const test_game *test, uint32_t x, uint32_t y) {
    draw_glider(test, x, y);
    assert_int_equal(count_population(test), 0);
    draw_glider(test, x, y);
}

static void test_moves_a_glider_around_the_torus(void **) {
    for (life_variant variant = LIFE_PING_PONG; variant <= life_get_best_variant(gpu); variant++) {
        const test_game test = make_test_game((life_desc){10, 7, .variant = variant});
        advance_and_compare(&test, 0); // a new grid is dead
        draw_glider(&test, 0, 0);
        load_reference(&test);
        advance_and_compare(&test, 4);
        assert_only_glider_at(&test, 1, 1);
        advance_and_compare(&test, 276);
        assert_only_glider_at(&test, 0, 0);
        free_test_game(&test);
    }
}

// A blinker on the edge would survive if its third cell could be born outside the grid.
static void test_keeps_cells_beyond_a_dead_edge_dead(void **) {
    const uint32_t populations[] = {3, 2, 0, 0, 0};
    for (life_variant variant = LIFE_PING_PONG; variant <= life_get_best_variant(gpu); variant++) {
        const test_game test =
            make_test_game((life_desc){64, 64, .edge = LIFE_DEAD, .variant = variant});
        for (uint32_t generation_count = 0; generation_count < COUNT_OF(populations);
             generation_count++) {
            memset(test.reference.cells, 0, (size_t)64 * 64);
            *get_cell(&test, 0, 1) = *get_cell(&test, 0, 2) = *get_cell(&test, 0, 3) = 1;
            load_reference(&test);
            advance_and_compare(&test, generation_count);
            assert_int_equal(count_population(&test), populations[generation_count]);
        }
        free_test_game(&test);
    }
}

// ---- Validation ----

// NOLINTBEGIN(clang-analyzer-optin.core.EnumCastOutOfRange): invalid values are the subject
static void test_rejects_invalid_descriptors(void **) {
    const life_rule large_birth = {.birth = 512}, large_survival = {.survival = 1024};
    const struct {
        life_desc desc;
        const char *message;
    } cases[] = {
        {{0, 5}, "life_make: width (0) must be from 1 to 131072"},
        {{5, LIFE_MAX_SIDE + 1}, "height (131073)"},
        {{5, 5, &large_birth}, "rule.birth (512)"},
        {{5, 5, &large_survival}, "rule.survival (1024)"},
        {{5, 5, .edge = LIFE_DEAD + 1}, "edge (2)"},
        {{5, 5, .variant = LIFE_REGISTERS + 1}, "variant (7)"},
        {{5, 5, .tile = {96, 4, 4, 1}}, "tile.workgroup_size (96) must be a power of two"},
        {{5, 5, .tile = {2048, 4, 4, 1}}, "tile.workgroup_size (2048) must be from"},
        {{5, 5, .tile = {.rows = 4}}, "tile.workgroup_size (0)"},
        {{5, 5, .tile = {128, 1, 4, 1}}, "tile.columns (1) must be from 2"},
        {{5, 5, .tile = {128, 3, 4, 1}}, "tile.columns (3) must be a power of two"},
        {{5, 5, .tile = {128, 256, 4, 1}}, "tile.columns (256)"},
        {{5, 5, .tile = {128, 4, 0, 1}}, "tile.rows (0)"},
        {{5, 5, .tile = {128, 4, 65, 1}}, "tile.rows (65)"},
        {{5, 5, .tile = {128, 4, 4, 0}}, "tile.generation_count (0)"},
        {{5, 5, .tile = {128, 4, 1, 16}}, "(16) must be less than half the tile's height (32)"},
        {{5, 5, .tile = {128, 2, 4, 65}}, "tile.generation_count (65) must be from 1 to 64"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        life *game = life_make(gpu, &cases[i].desc);
        assert_null(game);
        life_resize(game, 1, 1, (life_tile){});
        life_load(game, nullptr);
        life_advance(game, 1);
        assert_null(life_get_grid(game));
        life_free(game);
        assert_gpu_error(GPU_FAILED, cases[i].message);
    }
}

static void test_rejects_invalid_arguments(void **) {
    assert_null(life_make(gpu, nullptr));
    assert_gpu_error(GPU_FAILED, "life_make: desc is NULL");
    assert_non_null(life_get_missing_feature(gpu, &(life_desc){5, 5, .variant = 99}));
    assert_gpu_error(GPU_FAILED, "life_get_missing_feature: variant (99)");
    assert_int_equal(life_get_max_side(gpu, 99), 0);
    assert_gpu_error(GPU_FAILED, "life_get_max_side: variant (99)");
    assert_int_equal(life_choose_tile(gpu, 5, 0).rows, 0);
    assert_gpu_error(GPU_FAILED, "life_choose_tile: height (0)");

    const life_desc desc = {5, 5, .variant = LIFE_PACKED};
    life *game = life_make(gpu, &desc);
    life_load(game, nullptr);
    life_free(game);
    assert_gpu_error(GPU_FAILED, "life_load: grid is NULL");

    game = life_make(gpu, &desc);
    life_load(game, make_buffer("too small", nullptr, 64));
    life_free(game);
    assert_gpu_error(GPU_FAILED, "life_load: grid has 64 bytes, and 5x5 cells need 80");

    game = life_make(gpu, &desc);
    life_resize(game, 0, 5, (life_tile){});
    life_free(game);
    assert_gpu_error(GPU_FAILED, "life_resize: width (0)");
}
// NOLINTEND(clang-analyzer-optin.core.EnumCastOutOfRange)

static void test_rejects_images_above_the_device_limit(void **) {
    life_desc desc = {get_device_limits()->maxImageDimension2D, 1, .variant = LIFE_TILED};
    assert_null(life_get_missing_feature(gpu, &desc));
    desc.width++;
    assert_non_null(life_get_missing_feature(gpu, &desc));
    assert_null(life_make(gpu, &desc));
    assert_gpu_error(GPU_UNSUPPORTED, "the device allows");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(subgroups_have_the_expected_size),
        GPU_TEST(test_every_variant_at_boundary_sizes),
        GPU_TEST(test_runs_the_longest_sides),
        GPU_TEST(test_every_variant_at_minimum_limits),
        GPU_TEST(test_random_sizes_and_rules),
        GPU_TEST(subgroups_run_the_default_tile),
        GPU_TEST(subgroups_run_tiles_of_every_shape),
        GPU_TEST(test_runs_large_grids),
        GPU_TEST(test_moves_a_glider_around_the_torus),
        GPU_TEST(test_keeps_cells_beyond_a_dead_edge_dead),
        GPU_TEST(test_rejects_invalid_descriptors),
        GPU_TEST(test_rejects_invalid_arguments),
        GPU_TEST(test_rejects_images_above_the_device_limit),
    };
    return RUN_TESTS(tests, argc, argv);
}
