#include "subjects.h"

#include "04-prefix-sum/variants.h"

static variant_scan *scanner;

static void make_scan(const race_run *run) {
    const scan_desc desc = {.capacity = run->capacity, .tuning.withhold = run->subject->withhold};
    scanner = make_variant_scan(run->gpu, (variant_id)run->subject->variant, &desc);
}

static void record_scan(const race_run *run) {
    record_variant_scan(scanner, run->round.inputs, run->round.results, run->round.count);
}

static void free_scan() {
    free_variant_scan(scanner);
}

static const race_algorithm algorithm = {make_scan, record_scan, free_scan};

const race_subject scan_subjects[] = {
    {"scan/many-items", &algorithm, VARIANT_MANY_ITEMS, JOB_PATH_SUMS, 22},
    {"scan/look-back/small", &algorithm, VARIANT_LOOK_BACK, JOB_PATH_SUMS, 20,
     .needs_forward_progress = true},
    {"scan/look-back/large", &algorithm, VARIANT_LOOK_BACK, JOB_PATH_SUMS, 25,
     .needs_forward_progress = true},
    {"scan/fallback/small", &algorithm, VARIANT_FALLBACK, JOB_PATH_SUMS, 20},
    {"scan/fallback/large", &algorithm, VARIANT_FALLBACK, JOB_PATH_SUMS, 25},
    {"scan/withheld/small", &algorithm, VARIANT_FALLBACK, JOB_PATH_SUMS, 20, .withhold = 7},
    {"scan/withheld/large", &algorithm, VARIANT_FALLBACK, JOB_PATH_SUMS, 24, .withhold = 37},
    {},
};
