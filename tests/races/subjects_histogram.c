#include "subjects.h"

#include "02-shared-memory/variants.h"

static byte_counter counter;

static void make_histogram(const race_run *run) {
    counter = make_byte_counter(run->gpu, (variant_id)run->subject->variant);
}

static void record_histogram(const race_run *run) {
    record_byte_count(&counter, run->round.inputs, 4 * run->round.count, run->round.results);
}

static const race_algorithm algorithm = {make_histogram, record_histogram};

const race_subject histogram_subjects[] = {
    {"histogram/global-atomics", &algorithm, VARIANT_GLOBAL_ATOMICS, JOB_HISTOGRAM, 19},
    {"histogram/shared-bins", &algorithm, VARIANT_SHARED_BINS, JOB_HISTOGRAM, 23},
    {"histogram/wide-loads", &algorithm, VARIANT_WIDE_LOADS, JOB_HISTOGRAM, 24},
    {"histogram/banked", &algorithm, VARIANT_BANKED, JOB_HISTOGRAM, 24},
    {},
};
