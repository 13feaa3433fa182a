// The kernels whose workgroups communicate, behind one interface. A subject is one variant at one
// capacity.
#ifndef SUBJECTS_H
#define SUBJECTS_H

#include "jobs.h"
#include "round.comp.h"

constexpr uint32_t MAX_SIZE_BITS = 25;

typedef struct race_subject race_subject;

// One subject's run.
typedef struct race_run {
    gpu_context *gpu;
    const race_subject *subject;
    uint32_t capacity; // in words
    round_args round;  // the buffers, and the current round's parameters
} race_run;

// One subject runs at a time, so `make` stores its object in a static variable.
typedef struct race_algorithm {
    void (*make)(const race_run *run);
    void (*record)(const race_run *run); // from the round's inputs to its results
    void (*free)();                      // optional: the context frees pipelines
    uint32_t count_multiple;             // default: 1
    uint32_t max_fan_out;                // of a tree, from 2; default: a chain, with a fan-out of 1
} race_algorithm;

struct race_subject {
    const char *name;
    const race_algorithm *algorithm;
    int variant;
    uint32_t job;
    // On a discrete GPU, the capacity is 2 to this power. Small and large capacities get different
    // tile sizes, and a large one has more tiles than any GPU runs concurrently.
    uint32_t size_bits;
    uint32_t key_bits; // default: 32
    uint32_t withhold;
    bool needs_forward_progress;
};

// Each table ends with an entry that has no name.
extern const race_subject histogram_subjects[], life_subjects[], scan_subjects[], sort_subjects[],
    graph_subjects[];

#endif
