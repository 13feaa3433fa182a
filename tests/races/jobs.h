// The result that a round must compute. This file is both C and GLSL.
#ifndef JOBS_H
#define JOBS_H

#define JOB_HISTOGRAM 0u  // the counts of the inputs' bytes
#define JOB_POPULATION 1u // the count of their bits, added to POPULATION_START in both words
#define JOB_PATH_SUMS 2u  // sums from the root of a heap; with a fan-out of 1, a prefix sum
#define JOB_SORT_KEYS 3u
#define JOB_SORT_PAIRS 4u
#define JOB_SORT_STABLY 5u

#define POPULATION_START 0xFFFF0000u // so that a large count must carry

#endif
