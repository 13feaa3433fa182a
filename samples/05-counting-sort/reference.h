// The CPU reference.
#ifndef COUNTING_SORT_REFERENCE_H
#define COUNTING_SORT_REFERENCE_H

#include "number_file.h"

// Sorts `input` stably into `sorted`, a list of the same count. Every key must be less than
// COUNTING_SORT_MAX_BUCKETS.
void sort_on_cpu(const number_list *input, const number_list *sorted);

#endif
