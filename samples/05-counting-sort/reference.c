#include "reference.h"

#include "counting_sort.h"

#include <string.h>

void sort_on_cpu(const number_list *input, const number_list *sorted) {
    // Counting each key in the next bucket makes the inclusive scan yield each bucket's start.
    static uint32_t offsets[COUNTING_SORT_MAX_BUCKETS + 1];
    memset(offsets, 0, sizeof offsets);
    for (size_t i = 0; i < input->count; i++) {
        offsets[input->words[i] + 1]++;
    }
    for (size_t bucket = 1; bucket < COUNTING_SORT_MAX_BUCKETS; bucket++) {
        offsets[bucket] += offsets[bucket - 1];
    }
    for (size_t i = 0; i < input->count; i++) {
        const uint32_t destination = offsets[input->words[i]]++;
        sorted->words[destination] = input->words[i];
        if (input->pairs) {
            sorted->values[destination] = input->values[i];
        }
    }
}
