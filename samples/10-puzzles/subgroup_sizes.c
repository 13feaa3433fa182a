#define _POSIX_C_SOURCE 200809L

#include "subgroup_sizes.h"

#include <errno.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

constexpr uint32_t MAX_LAVAPIPE_SUBGROUP_SIZE = 16; // it reports larger sizes, but runs this one

void open_device_with_subgroup_size(sample_context *sample, gpu_desc desc, uint32_t subgroup_size) {
    if (subgroup_size & (subgroup_size - 1)) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "--subgroup-size (%u) is not a power of two",
                    subgroup_size);
    }
    if (subgroup_size > 0 && subgroup_size <= MAX_LAVAPIPE_SUBGROUP_SIZE) {
        char bit_count[16];
        snprintf(bit_count, sizeof bit_count, "%u", 32 * subgroup_size);
        setenv("LP_NATIVE_VECTOR_WIDTH", bit_count, 1);
        setenv("MESA_SHADER_CACHE_DISABLE", "true", 1); // the cache's key omits the width
    }
    sample_open(sample, desc);
    const gpu_info *info = gpu_get_info(sample->gpu);
    if (subgroup_size > 0 &&
        (subgroup_size < info->min_subgroup_size || subgroup_size > info->max_subgroup_size)) {
        sample_exit(sample, SAMPLE_UNSUPPORTED, "%s cannot run subgroups of %u",
                    info->properties.deviceName, subgroup_size);
    }
}

static bool is_other_size(const gpu_info *info, uint32_t size) {
    if (info->min_subgroup_size < info->max_subgroup_size) { // the driver may have chosen any
        return size >= info->min_subgroup_size && size <= info->max_subgroup_size;
    }
    const bool is_lavapipe = strncmp(info->properties.deviceName, "llvmpipe", 8) == 0;
    return is_lavapipe && size <= MAX_LAVAPIPE_SUBGROUP_SIZE && size != info->min_subgroup_size;
}

// Returns the child's exit status, or -1 if a signal ended it.
static int run_child(sample_context *sample, const char *const arguments[], FILE *output) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    pid_t child;
    const int error =
        posix_spawnp(&child, arguments[0], &actions, nullptr, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error) {
        sample_exit(sample, SAMPLE_FAILURE, "cannot run %s: %s", arguments[0], strerror(error));
    }
    int status;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static bool check_subgroup_size(sample_context *sample, const char *program,
                                const char *puzzle_name, const char *path,
                                subgroup_failure *failure) {
    char size[16], seed[24];
    snprintf(size, sizeof size, "%u", failure->subgroup_size);
    snprintf(seed, sizeof seed, "%" PRIu64, sample->seed);
    const char *arguments[16] = {program, "--quiet", "--subgroup-size", size, "--seed", seed};
    size_t count = 6;
    if (sample->device) {
        arguments[count++] = "--device";
        arguments[count++] = sample->device;
    }
    if (sample->validate) {
        arguments[count++] = "--validate";
    }
    arguments[count++] = "--";
    arguments[count++] = puzzle_name;
    arguments[count] = path;

    FILE *output = tmpfile();
    if (!output) {
        sample_exit(sample, SAMPLE_FAILURE, "cannot make a temporary file: %s", strerror(errno));
    }
    const int status = run_child(sample, arguments, output);
    const size_t length = fseek(output, 0, SEEK_SET) == 0
                              ? fread(failure->diagnosis, 1, sizeof failure->diagnosis - 1, output)
                              : 0;
    failure->diagnosis[length] = '\0';
    fclose(output);
    if (status == SAMPLE_SUCCESS || status == SAMPLE_UNSUPPORTED) {
        return true;
    }
    if (status != SAMPLE_FAILURE || length == 0) {
        sample_exit(sample, SAMPLE_FAILURE, "cannot check %s with --subgroup-size %s", path, size);
    }
    return false;
}

bool check_other_subgroup_sizes(sample_context *sample, const char *program,
                                const char *puzzle_name, const char *path,
                                subgroup_failure *failure) {
    for (uint32_t size = MIN_SUBGROUP_SIZE; size <= MAX_SUBGROUP_SIZE; size *= 2) {
        failure->subgroup_size = size;
        if (is_other_size(gpu_get_info(sample->gpu), size) &&
            !check_subgroup_size(sample, program, puzzle_name, path, failure)) {
            return false;
        }
    }
    return true;
}
