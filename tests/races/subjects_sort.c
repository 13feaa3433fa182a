#include "subjects.h"

#include "05-counting-sort/variants.h"
#include "radix_sort.h"

static teaching_counting_sort *teaching_sort;
static counting_sort *library_counting_sort;
static radix_sort *library_radix_sort;

// ---- Counting sorts ----

static counting_sort_desc get_counting_desc(const race_run *run) {
    return (counting_sort_desc){run->capacity, 1u << run->subject->key_bits, .pairs = true};
}

static counting_sort_args get_counting_args(const round_args *round) {
    return (counting_sort_args){round->inputs, round->results, round->values, round->result_values,
                                round->count};
}

static void make_teaching_sort(const race_run *run) {
    const counting_sort_desc desc = get_counting_desc(run);
    teaching_sort = teaching_counting_sort_make(
        run->gpu, (teaching_counting_sort_variant)run->subject->variant, &desc);
}

static void record_teaching_sort(const race_run *run) {
    const counting_sort_args args = get_counting_args(&run->round);
    teaching_counting_sort_record(teaching_sort, &args);
}

static void free_teaching_sort() {
    teaching_counting_sort_free(teaching_sort);
}

static void make_counting_sort(const race_run *run) {
    counting_sort_desc desc = get_counting_desc(run);
    desc.variant = (counting_sort_variant)run->subject->variant;
    library_counting_sort = counting_sort_make(run->gpu, &desc);
}

static void record_counting_sort(const race_run *run) {
    const counting_sort_args args = get_counting_args(&run->round);
    counting_sort_record(library_counting_sort, &args);
}

static void free_counting_sort() {
    counting_sort_free(library_counting_sort);
}

// ---- The radix sort ----

static void make_radix_sort(const race_run *run) {
    const radix_sort_desc desc = {.capacity = run->capacity,
                                  .pairs = run->round.job != JOB_SORT_KEYS,
                                  .variant = (radix_sort_variant)run->subject->variant,
                                  .withhold = run->subject->withhold};
    library_radix_sort = radix_sort_make(run->gpu, &desc);
}

static void record_radix_sort(const race_run *run) {
    const round_args *round = &run->round;
    const bool pairs = round->job != JOB_SORT_KEYS;
    const radix_sort_args args = {round->inputs, round->results, pairs ? round->values : nullptr,
                                  pairs ? round->result_values : nullptr, round->count};
    radix_sort_record(library_radix_sort, &args);
}

static void free_radix_sort() {
    radix_sort_free(library_radix_sort);
}

static const race_algorithm teaching = {make_teaching_sort, record_teaching_sort,
                                        free_teaching_sort};
static const race_algorithm counting = {make_counting_sort, record_counting_sort,
                                        free_counting_sort};
static const race_algorithm radix = {make_radix_sort, record_radix_sort, free_radix_sort};

const race_subject sort_subjects[] = {
    {"counting/global-atomics", &teaching, TEACHING_GLOBAL_ATOMICS, JOB_SORT_PAIRS, 20, 10},
    {"counting/reserved", &teaching, TEACHING_RESERVED, JOB_SORT_PAIRS, 23, 10},
    {"counting/staggered", &teaching, TEACHING_STAGGERED, JOB_SORT_PAIRS, 23, 10},
    {"counting/masked", &teaching, TEACHING_MASKED, JOB_SORT_PAIRS, 23, 10},
    {"counting/stable", &counting, COUNTING_SORT_STABLE, JOB_SORT_STABLY, 23, 10},
    {"counting/values-only", &counting, COUNTING_SORT_VALUES_ONLY, JOB_SORT_STABLY, 23, 8},
    {"counting/prefetched/8", &counting, COUNTING_SORT_PREFETCHED, JOB_SORT_STABLY, 20, 8},
    {"counting/prefetched/10", &counting, COUNTING_SORT_PREFETCHED, JOB_SORT_STABLY, 24, 10},
    {"radix/onesweep/small", &radix, RADIX_SORT_ONESWEEP, JOB_SORT_STABLY, 19},
    {"radix/onesweep/large", &radix, RADIX_SORT_ONESWEEP, JOB_SORT_STABLY, 24},
    {"radix/onesweep/keys", &radix, RADIX_SORT_ONESWEEP, JOB_SORT_KEYS, 24},
    {"radix/withheld", &radix, RADIX_SORT_ONESWEEP, JOB_SORT_STABLY, 23, .withhold = 37},
    {},
};
