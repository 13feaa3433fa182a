// A stable scatter of the values alone, into memory that is already in the cache.
// The idea: the runs of consecutive tiles are contiguous. Prefetch them shortly before they are
// written, as long ranges, which memory reads far faster than isolated sectors.
// The limit: memory bandwidth, since the output is read as well as written.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#include "counting.glsl"
#include "stage_values.glsl"

layout(constant_id = 4) const bool COUNT_PREFETCHES = false;

const uint BATCH_SIZE = 32; // tiles; a batch prefetches the output of the next batch
const uint DIGITS_PER_TILE = DIGITS / BATCH_SIZE;
const uint INVOCATIONS_PER_DIGIT =
    WORKGROUP_SIZE > DIGITS_PER_TILE ? WORKGROUP_SIZE / DIGITS_PER_TILE : 1;
const uint FETCH_WORDS = 16;    // the granularity of a memory read
const uint MAX_RUN_LENGTH = 24; // longer runs have too few partial sectors to benefit

// GLSL has no prefetch, and the compiler removes an unused load. An atomic OR with 0 also fetches,
// and its result is not awaited. It may race with a store, which must therefore be atomic too.
void prefetch_word(uint index) {
    atomicOr(sorted_values.words[index], 0);
    if (COUNT_PREFETCHES) {
        atomicAdd(status.words[PREFETCH_COUNT], 1);
    }
}

void prefetch_next_batch(uint tile) {
    uint first_tile = (tile / BATCH_SIZE + 1) * BATCH_SIZE;
    if (first_tile + BATCH_SIZE >= get_tile_count()) {
        return;
    }
    // A batch's output for one digit is one contiguous range.
    uint digit = tile % BATCH_SIZE * DIGITS_PER_TILE + index_in_workgroup() / INVOCATIONS_PER_DIGIT;
    uint start = get_run_start(first_tile, digit);
    uint size = get_run_start(first_tile + BATCH_SIZE, digit) - start;
    size = size < BATCH_SIZE * MAX_RUN_LENGTH ? size : 0;
    for (uint i = index_in_workgroup() % INVOCATIONS_PER_DIGIT * FETCH_WORDS; i < size;
         i += INVOCATIONS_PER_DIGIT * FETCH_WORDS) {
        prefetch_word(start + i);
    }
}

void main() {
    uint tile = workgroup_index();
    if (tile >= get_tile_count()) {
        return;
    }
    stage_values(tile);
    prefetch_next_batch(tile);
    for (uint rank = index_in_workgroup(); rank < get_key_count(tile); rank += WORKGROUP_SIZE) {
        atomicStore(sorted_values.words[get_output_index(rank)], staging[rank], gl_ScopeDevice,
                    gl_StorageSemanticsNone, gl_SemanticsRelaxed);
    }
}
