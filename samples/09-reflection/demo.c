#include "demo.h"

#include "bounce.comp.h"
#include "describe.h"
#include "names.h"
#include "values.h"

#include <math.h>

// The same input in two forms: as command-line arguments, and as the generated structs.
static const char *const settings[] = {"gravity=0,-8,0", "bounciness=0.5", "seconds=0.25",
                                       "STEPS=6", "balls=0,20,0,1,0,0,0,5,1,0,0,0,-2,0"};
static const bounce_world_block world = {.bounciness = 0.5F, .gravity = {0, -8, 0}};
static const bounce_ball initial_balls[] = {{.position = {0, 20, 0}, .velocity = {1, 0, 0}},
                                            {.position = {5, 1, 0}, .velocity = {0, 0, -2}}};
constexpr float seconds = 0.25F;
constexpr int STEPS = 6;
constexpr int BALL_COUNT = sizeof initial_balls / sizeof *initial_balls;

static bounce_ball simulate_ball(bounce_ball ball) {
    for (int step = 0; step < STEPS; step++) {
        for (int axis = 0; axis < 3; axis++) {
            ball.velocity[axis] += world.gravity[axis] * seconds;
            ball.position[axis] += ball.velocity[axis] * seconds;
        }
        if (ball.position[1] < 0) {
            ball.position[1] = 0;
            ball.velocity[1] *= -world.bounciness;
            ball.bounces++;
        }
    }
    return ball;
}

static bool check_results(shader_job *job) {
    block_member *owner;
    const member_view balls = find_view(job, "balls", &owner);
    bool is_correct = balls.memory->size == sizeof initial_balls;
    for (int i = 0; is_correct && i < BALL_COUNT; i++) {
        const bounce_ball expected = simulate_ball(initial_balls[i]);
        bounce_ball actual;
        memcpy(&actual, balls.memory->bytes + (size_t)i * sizeof actual, sizeof actual);
        is_correct = actual.bounces == expected.bounces;
        for (int axis = 0; axis < 3; axis++) {
            is_correct = is_correct &&
                         fabsf(actual.position[axis] - expected.position[axis]) < 1e-4F &&
                         fabsf(actual.velocity[axis] - expected.velocity[axis]) < 1e-4F;
        }
    }
    return is_correct;
}

bool run_demo(sample_context *sample) {
    reflection shader;
    if (!reflect_code(bounce_shader.code, bounce_shader.code_size, &shader) ||
        !job_validate_shader(&shader)) {
        sample_exit(sample, SAMPLE_FAILURE, "bounce.comp: %s", shader.error);
    }
    shader.shader.name = shader.shader.family = "bounce.comp";
    describe_interface(&shader);

    shader_job job;
    job_init(&job, sample, &shader);
    printf("\n$ %s bounce.comp", sample->desc->name);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        printf("%s%s", i == 4 ? " \\\n      " : " ", settings[i]);
        values_set(&job, settings[i]);
    }
    putchar('\n');
    job_run(&job);
    values_print_results(&job);

    const bool is_correct = check_results(&job);
    printf("\nThe CPU %s. Try a shader of your own: %s --help\n",
           is_correct ? "agrees" : "DISAGREES", sample->desc->name);
    job_free(&job);
    reflect_free(&shader);
    return is_correct;
}
