#include "sparse_reference.h"

#include <stdlib.h>

constexpr uint64_t MAX_CELL_UPDATES = 1 << 24; // summed over the generations
constexpr size_t MAX_POPULATION = 1 << 18;

// A key holds y in its high word and x in its low word, each biased to be positive. Keys sort in
// row-major order, and a neighbour's key differs by a constant.
constexpr int64_t BIAS = 1 << 30;
constexpr uint64_t X_STRIDE = 1;
constexpr uint64_t Y_STRIDE = UINT64_C(1) << 32;
constexpr uint64_t END_KEY = UINT64_C(1) << 63; // terminates a list

typedef struct entry {
    uint64_t key;
    uint32_t sum; // of the live cells in a neighbourhood of this cell
    bool is_alive;
} entry;

static int compare_keys(const void *first, const void *second) {
    const uint64_t first_key = ((const entry *)first)->key;
    const uint64_t second_key = ((const entry *)second)->key;
    return (first_key > second_key) - (first_key < second_key);
}

// Adds to each cell's sum those of its two neighbours at `stride`, by merging three shifted copies
// of `input`. Writes at most three entries per input entry, and a terminator.
static void sum_neighbours(const entry *input, uint64_t stride, entry *output) {
    const entry *next = input, *middle = input, *previous = input;
    for (; previous->key != END_KEY; output++) {
        uint64_t key = previous->key + stride;
        key = middle->key < key ? middle->key : key;
        key = next->key - stride < key ? next->key - stride : key;

        const bool has_next = next->key - stride == key, has_middle = middle->key == key;
        const bool has_previous = previous->key + stride == key;
        *output = (entry){
            key, has_previous * previous->sum + has_middle * middle->sum + has_next * next->sum,
            has_middle && middle->is_alive};
        next += has_next;
        middle += has_middle;
        previous += has_previous;
    }
    *output = (entry){END_KEY};
}

// Writes the live cells of the next generation to `output`, which may be `blocks`, and returns
// their count.
static size_t apply_rule(const entry *blocks, life_rule rule, entry *output) {
    size_t count = 0;
    for (; blocks->key != END_KEY; blocks++) {
        const entry block = *blocks;
        const uint32_t mask = block.is_alive ? rule.survival : rule.birth;
        output[count] = (entry){block.key, 1, true};
        count += mask >> (block.sum - block.is_alive) & 1;
    }
    output[count] = (entry){END_KEY};
    return count;
}

// Writes the cells of `source`, sorted and without duplicates, and returns their count.
static size_t list_cells(const pattern *source, entry *cells) {
    size_t count = 0;
    for (size_t i = 0; i < source->run_count; i++) {
        const pattern_run run = source->runs[i];
        for (uint32_t x = run.x; x < run.x + run.length; x++) {
            cells[count++] = (entry){(uint64_t)((BIAS + run.y) << 32 | (BIAS + x)), 1, true};
        }
    }
    qsort(cells, count, sizeof *cells, compare_keys);
    size_t unique_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || cells[i].key != cells[i - 1].key) {
            cells[unique_count++] = cells[i];
        }
    }
    cells[unique_count] = (entry){END_KEY};
    return unique_count;
}

bool sparse_reference_run(const pattern *source, life_rule rule, uint64_t generation_count,
                          sparse_state *result) {
    uint64_t population = 0;
    for (size_t i = 0; i < source->run_count; i++) {
        population += source->runs[i].length;
    }
    // A cell is in 3 row sums and 9 block sums. Pages that are never written cost nothing.
    constexpr size_t BLOCK_CAPACITY = 9 * MAX_POPULATION + 1;
    constexpr size_t ROW_CAPACITY = 3 * MAX_POPULATION + 1;
    entry *cells = population <= MAX_POPULATION
                       ? malloc((BLOCK_CAPACITY + ROW_CAPACITY) * sizeof *cells)
                       : nullptr;
    if (!cells) {
        return false;
    }
    entry *row_sums = cells + BLOCK_CAPACITY;
    size_t count = list_cells(source, cells);
    uint64_t generation = 0;
    for (uint64_t update_count = 0; generation < generation_count && count > 0 &&
                                    count <= MAX_POPULATION && update_count < MAX_CELL_UPDATES;
         generation++) {
        update_count += count;
        sum_neighbours(cells, X_STRIDE, row_sums);
        sum_neighbours(row_sums, Y_STRIDE, cells);
        count = apply_rule(cells, rule, cells);
    }

    *result = (sparse_state){count > 0 ? generation : generation_count,
                             calloc(count + 1, sizeof *result->cells), count};
    for (size_t i = 0; result->cells && i < count; i++) {
        result->cells[i] = (sparse_cell){(int32_t)((int64_t)(uint32_t)cells[i].key - BIAS),
                                         (int32_t)((int64_t)(cells[i].key >> 32) - BIAS)};
    }
    free(cells);
    return result->cells != nullptr;
}
