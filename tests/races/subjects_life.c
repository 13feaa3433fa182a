#include "subjects.h"

#include "population.comp.h"

constexpr uint32_t ROW_WORDS = 4 * 160; // more spans per row than a workgroup has invocations

static gpu_pipeline *pipeline;

static void make_population(const race_run *run) {
    pipeline = gpu_make_pipeline(run->gpu, &(gpu_pipeline_desc){.shader = &population_shader});
}

static void record_population(const race_run *run) {
    const population_args args = {.grid = run->round.inputs,
                                  .total = run->round.results,
                                  .width = 32 * ROW_WORDS,
                                  .height = run->round.count / ROW_WORDS};
    population_dispatch(pipeline, gpu_workgroups(pipeline, args.height), &args);
}

static const race_algorithm algorithm = {make_population, record_population,
                                         .count_multiple = ROW_WORDS};

const race_subject life_subjects[] = {
    {"life/population", &algorithm, 0, JOB_POPULATION, 23},
    {},
};
