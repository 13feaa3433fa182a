// Copies numbers into and out of a job's memory, in the order of their offsets and without padding.
#ifndef VALUES_H
#define VALUES_H

#include "job.h"

// Each of these takes one command-line argument, and exits if it is invalid.
void values_set(shader_job *job, const char *setting);        // NAME=1,2,3
void values_read(shader_job *job, const char *setting);       // NAME=FILE
void values_set_length(shader_job *job, const char *setting); // NAME=N

// An --output. It is opened and resolved before the run, and written after it.
typedef struct output_target {
    member_view view;
    const char *path;
    FILE *file;
} output_target;

output_target values_open_output(sample_context *sample, const char *setting); // NAME=FILE
void values_resolve_output(shader_job *job, output_target *output);
void values_write(shader_job *job, const output_target *output);

// Prints the first elements of each member that the shader may have written.
void values_print_results(shader_job *job);

#endif
