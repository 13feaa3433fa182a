// Prints the interface of any compute shader, and runs it with no host code of its own.
#include "compile.h"
#include "demo.h"
#include "describe.h"
#include "values.h"

#include <stdlib.h>
#include <string.h>

static bool only_c;

static const sample_desc desc = {
    .name = "09-reflection",
    .summary = "prints a compute shader's interface, and runs it with no host code",
    .usage = "09-reflection                                    show an example, and check it\n"
             "       09-reflection SHADER [--c]                       print a .comp or .spv file's "
             "interface\n"
             "       09-reflection SHADER [NAME=1,2,3]... [options]   run it",
    .options = {{"c", nullptr, "print only the C structs, as a header", .flag = &only_c},
                {"input", "NAME=FILE", "fill a member from a number file; - is standard input"},
                {"output", "NAME=FILE", "save one after the run; default: print the results"},
                {"size", "N|WxH|WxHxD",
                 "invocations; default: the length of the first array filled"},
                {"length", "NAME=N", "of an unsized array; default: one element per invocation"}},
    .epilog =
        "NAME is a specialization constant, a member of a block or a part of one: gravity,\n"
        "world.gravity, balls[2].position. A member that is not set is 0.\n\n"
        "exit status: 0 success, 1 failure, 2 bad usage or input, 77 unsupported by the device",
};

static bool is_option(const sample_argument *argument, const char *name) {
    return argument->option && strcmp(argument->option, name) == 0;
}

// Removes the first positional argument and returns it. The arguments that remain are settings.
static const char *take_shader_path(sample_context *sample) {
    for (size_t i = 0; i < sample->argument_count; i++) {
        sample_argument *argument = &sample->arguments[i];
        if (!argument->option) {
            const char *path = argument->text;
            memmove(argument, argument + 1, (--sample->argument_count - i) * sizeof *argument);
            return path;
        }
    }
    return nullptr;
}

static void set_size(shader_job *job, const char *text) {
    const char *rest = text;
    job->size[1] = job->size[2] = 1;
    for (int axis = 0; axis < 3; axis++) {
        const size_t length = strcspn(rest, "xX");
        if (number_from_text(NUMBER_U32, rest, length, &job->size[axis]) != NUMBER_OK ||
            job->size[axis] == 0) {
            break;
        }
        if (!rest[length]) {
            return;
        }
        rest += length + 1;
    }
    sample_exit(job->sample, SAMPLE_BAD_INPUT,
                "--size takes N, WxH or WxHxD, each at least 1, not \"%s\"", text);
}

// A count that was not set is the usual reason for a run that seems to do nothing.
static void print_unset_members(const shader_job *job) {
    bool any = false;
    for (size_t i = 0; i < job->member_count; i++) {
        const block_member *member = &job->members[i];
        if (member->access == GPU_READ && !member->is_set) {
            fprintf(stderr, "%s%s", any ? ", " : "not set, so zero: ", member->view.name);
            any = true;
        }
    }
    fputs(any ? "\n" : "", stderr);
}

static void run_shader(sample_context *sample, reflection *shader) {
    if (!job_validate_shader(shader)) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "cannot run %s: %s", shader->shader.name,
                    shader->error);
    }
    // The outputs are opened first, so that a bad path fails early and messages avoid the data.
    output_target *outputs = sample_allocate(sample, sample->argument_count, sizeof *outputs);
    size_t output_count = 0;
    const sample_argument *end = sample->arguments + sample->argument_count;
    for (const sample_argument *argument = sample->arguments; argument < end; argument++) {
        if (is_option(argument, "output")) {
            outputs[output_count++] = values_open_output(sample, argument->text);
        }
    }
    const bool quiet = output_file_uses_stream(stderr);
    sample_open(sample, (gpu_desc){.quiet = quiet});

    shader_job job;
    job_init(&job, sample, shader);
    for (const sample_argument *argument = sample->arguments; argument < end; argument++) {
        if (!argument->option) {
            values_set(&job, argument->text);
        } else if (is_option(argument, "input")) {
            values_read(&job, argument->text);
        } else if (is_option(argument, "length")) {
            values_set_length(&job, argument->text);
        } else if (is_option(argument, "size")) {
            set_size(&job, argument->text);
        }
    }
    for (size_t i = 0; i < output_count; i++) {
        values_resolve_output(&job, &outputs[i]);
    }
    if (job.size[1] == 0) {
        sample_exit(sample, SAMPLE_BAD_INPUT,
                    "the number of invocations is unknown. Give --size, or fill an unsized array");
    }
    if (!quiet) {
        print_unset_members(&job);
    }
    job_run(&job);

    for (size_t i = 0; i < output_count; i++) {
        values_write(&job, &outputs[i]);
    }
    if (output_count == 0) {
        values_print_results(&job);
    }
    free(outputs);
    job_free(&job);
}

static void print_interface(sample_context *sample, reflection *shader) {
    if (!only_c) {
        describe_interface(shader);
        puts("\nin C:\n");
    }
    if (!describe_in_c(shader)) {
        sample_exit(sample, SAMPLE_FAILURE,
                    "the C is incomplete: too many structs, or two of one name");
    }
    if (!only_c && !job_validate_shader(shader)) {
        printf("This program cannot run it: %s.\n", shader->error);
    }
}

int main(int argc, char **argv) {
    sample_context sample = sample_parse(&desc, argc, argv);
    const char *path = take_shader_path(&sample);
    const bool has_settings = sample.argument_count > 0;
    if (!path && (has_settings || only_c)) {
        sample_exit(&sample, SAMPLE_BAD_INPUT,
                    "name a shader, then its settings. --help shows how");
    }
    if (only_c && has_settings) {
        sample_exit(&sample, SAMPLE_BAD_INPUT, "--c only prints: give it or settings");
    }

    if (path) {
        reflection shader = {};
        compile_messages messages;
        const bool is_valid = reflect_any(&(compile_desc){.path = path}, &shader, &messages);
        fputs(messages.text, stderr);
        if (!is_valid) {
            exit(SAMPLE_BAD_INPUT);
        }
        shader.shader.name = shader.shader.family = path;
        (has_settings ? run_shader : print_interface)(&sample, &shader);
        reflect_free(&shader);
    } else {
        sample_open(&sample, (gpu_desc){});
        sample.status = run_demo(&sample) ? SAMPLE_SUCCESS : SAMPLE_FAILURE;
    }
    if (fflush(stdout) != 0) {
        perror(desc.name);
        sample.status = SAMPLE_FAILURE;
    }
    return sample_finish(&sample);
}
