// Writes RLE one row at a time, so that a large grid needs no buffer of its size. The file names
// the rule, the grid and the position in Golly's notation.
#ifndef RLE_WRITER_H
#define RLE_WRITER_H

#include "pattern.h"

#include <stdio.h>

constexpr size_t RLE_MAX_LINE_LENGTH = 70;

typedef struct rle_writer {
    FILE *file;
    uint32_t width;
    uint32_t pending_row_count; // deferred until a live cell follows: empty rows share one count
    char line[RLE_MAX_LINE_LENGTH];
    size_t line_length;
} rle_writer;

// Writes the header. The caller then adds header->height rows from the top, calls
// rle_writer_finish(), and checks ferror(file).
rle_writer rle_writer_start(FILE *file, const pattern_header *header);

// cells: header->width bytes, each 0 or 1.
void rle_writer_add_row(rle_writer *writer, const uint8_t *cells);

// Terminates the pattern, and leaves the file open.
void rle_writer_finish(rle_writer *writer);

#endif
