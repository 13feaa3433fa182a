#include "rle_writer.h"

#include <inttypes.h>
#include <string.h>

static void flush_line(rle_writer *writer) {
    fwrite(writer->line, 1, writer->line_length, writer->file);
    fputc('\n', writer->file);
    writer->line_length = 0;
}

static void append_run(rle_writer *writer, size_t count, char tag) {
    if (count == 0) {
        return;
    }
    // Format the digits backwards from the tag: printf is too slow for a soup's millions of runs.
    char text[24];
    char *end = text + sizeof text, *start = end;
    *--start = tag;
    for (size_t rest = count > 1 ? count : 0; rest > 0; rest /= 10) {
        *--start = (char)('0' + rest % 10);
    }

    if (writer->line_length + (size_t)(end - start) > RLE_MAX_LINE_LENGTH) {
        flush_line(writer);
    }
    while (start != end) {
        writer->line[writer->line_length++] = *start++;
    }
}

// Returns the first cell in `state`, or `end`. memchr() compares many bytes at a time.
static const uint8_t *find_state(const uint8_t *begin, const uint8_t *end, uint8_t state) {
    const uint8_t *found = memchr(begin, state, (size_t)(end - begin));
    return found ? found : end;
}

rle_writer rle_writer_start(FILE *file, const pattern_header *header) {
    // Golly's origin is the centre of the grid.
    fprintf(file, "#CXRLE Pos=%" PRId64 ",%" PRId64 "\n", header->left - header->grid_width / 2,
            header->top - header->grid_height / 2);
    fprintf(file, "x = %" PRIu32 ", y = %" PRIu32 ", rule = %s", header->width, header->height,
            pattern_format_rule(header->rule).text);
    if (header->topology != PATTERN_UNBOUNDED) {
        fprintf(file, ":%c%" PRIu32 ",%" PRIu32, header->topology == PATTERN_TORUS ? 'T' : 'P',
                header->grid_width, header->grid_height);
    }
    fputc('\n', file);
    return (rle_writer){.file = file, .width = header->width};
}

void rle_writer_add_row(rle_writer *writer, const uint8_t *cells) {
    const uint8_t *end = cells + writer->width;
    for (const uint8_t *dead = cells, *live; (live = find_state(dead, end, 1)) != end;) {
        append_run(writer, writer->pending_row_count, '$');
        writer->pending_row_count = 0;
        append_run(writer, (size_t)(live - dead), 'b');
        dead = find_state(live, end, 0);
        append_run(writer, (size_t)(dead - live), 'o');
    }
    writer->pending_row_count++;
}

void rle_writer_finish(rle_writer *writer) {
    append_run(writer, 1, '!');
    flush_line(writer);
}
