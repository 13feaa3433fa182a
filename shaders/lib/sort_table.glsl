// The tables of a sorting pass in three dispatches: count, scan and scatter. They give the output
// index at which each tile's run of each digit starts.
//
// A chunk is the `tiles_per_chunk` tiles that one workgroup counts, so only the chunks need a scan.
// Declare that number, and the pointers `tile_table` and `chunk_table`, before including this.
#ifndef SORT_TABLE_GLSL
#define SORT_TABLE_GLSL
#include "sort_tile.glsl"

uint get_chunk_count() {
    return (get_tile_count() + tiles_per_chunk - 1) / tiles_per_chunk;
}

// `chunk_table` has two words per chunk and digit: the number of keys with that digit, and the
// number with a smaller one. The scan replaces the first with the output index of those keys.
uint get_chunk_entry(uint chunk, uint digit) {
    return 2 * (chunk * DIGITS + digit);
}

// `tile_table` has one word per tile and digit: the number of such keys in the chunk's earlier
// tiles. The result is valid after the scan.
uint get_run_start(uint tile, uint digit) {
    return chunk_table.words[get_chunk_entry(tile / tiles_per_chunk, digit)] +
           tile_table.words[tile * DIGITS + digit];
}

#endif
