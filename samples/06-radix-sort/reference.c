#include "reference.h"

#include <string.h>

constexpr uint32_t DIGIT_BITS = 16;
constexpr uint32_t RADIX = 1 << DIGIT_BITS;

uint32_t get_sort_key(const radix_sort_desc *desc, uint32_t key) {
    // Signed keys are biased, so that zero maps to the middle of the unsigned range. A float is a
    // sign and a magnitude, so the negative ones count down from there.
    constexpr uint32_t BIAS = 0x80000000u;
    uint32_t ascending = key;
    if (desc->type == TYPE_F32 && key >= BIAS) {
        ascending = BIAS - 1 - (key - BIAS);
    } else if (desc->type != TYPE_U32) {
        ascending = BIAS + key;
    }
    const uint32_t sort_key = (desc->descending ? ~ascending : ascending) >> desc->first_bit;
    return desc->bits && desc->bits < 32 ? sort_key & ((1u << desc->bits) - 1) : sort_key;
}

// A stable counting sort on the digit that starts at bit `shift` of each sort key.
static void sort_by_digit(const radix_sort_desc *desc, uint32_t shift, const number_list *input,
                          const number_list *sorted) {
    static uint32_t bucket_ends[RADIX];
    memset(bucket_ends, 0, sizeof bucket_ends);
    for (size_t i = 0; i < input->count; i++) {
        bucket_ends[(get_sort_key(desc, input->words[i]) >> shift) % RADIX]++;
    }
    for (size_t digit = 1; digit < RADIX; digit++) {
        bucket_ends[digit] += bucket_ends[digit - 1];
    }
    for (size_t i = input->count; i-- > 0;) {
        const uint32_t digit = (get_sort_key(desc, input->words[i]) >> shift) % RADIX;
        const uint32_t destination = --bucket_ends[digit];
        sorted->words[destination] = input->words[i];
        if (input->pairs) {
            sorted->values[destination] = input->values[i];
        }
    }
}

void sort_on_cpu(const radix_sort_desc *desc, const number_list *input,
                 const number_list *temporary, const number_list *sorted) {
    sort_by_digit(desc, 0, input, temporary);
    sort_by_digit(desc, DIGIT_BITS, temporary, sorted);
}
