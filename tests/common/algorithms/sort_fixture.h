// The fixture for tests of sorts: lists on the host, and buffers with guard words after the data.
#ifndef SORT_FIXTURE_H
#define SORT_FIXTURE_H

#include "fixture.h"
#include "sort_job.h"

typedef struct sort_fixture {
    number_list input, expected, result;
    gpu_buffer *keys, *sorted_keys, *values, *sorted_values;
} sort_fixture;

sort_fixture sort_fixture_make(uint32_t capacity, bool pairs);
void sort_fixture_free(sort_fixture *fixture); // the lists; gpu_close() frees the buffers

// Sets the input to `count` keys that are less than `key_limit`.
void sort_fixture_generate(sort_fixture *fixture, uint32_t count, key_pattern pattern,
                           uint64_t key_limit);

// Writes the input, and fills the rest of all four buffers with guard words.
void sort_fixture_upload(const sort_fixture *fixture);

// Reads the result, and asserts that the guard words after it are intact.
void sort_fixture_download(const sort_fixture *fixture);

// Downloads the result, and asserts that it equals `expected`. Unless `stable`, the values of equal
// keys may be in any order.
void sort_fixture_check(const sort_fixture *fixture, bool stable);

// Iterates over the counts around the end of a vector, a subgroup or a tile: index 0 gives
// `capacity`, and later indices ascend. Returns false if `index` has no count within `capacity`.
bool get_boundary_count(size_t index, uint32_t capacity, uint32_t *count);

#endif
