// The CPU reference.
#ifndef RADIX_SORT_REFERENCE_H
#define RADIX_SORT_REFERENCE_H

#include "number_file.h"
#include "radix_sort.h"

// Maps `key` to an unsigned integer whose ascending order is the order that `desc` requests.
uint32_t get_sort_key(const radix_sort_desc *desc, uint32_t key);

// Sorts `input` stably into `sorted`, and overwrites `temporary`. All three have the same count.
void sort_on_cpu(const radix_sort_desc *desc, const number_list *input,
                 const number_list *temporary, const number_list *sorted);

#endif
