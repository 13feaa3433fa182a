// The top layer of the harness: a sample's run from start to finish.
#include "sample.h"

#include <stdlib.h>

static uint32_t choose_size(const sample_context *sample) {
    const sample_desc *desc = sample->desc;
    if (sample->profile && desc->profile_size > 0) {
        return desc->profile_size;
    }
    if (sample->is_instrumented && desc->tool_size > 0) {
        return desc->tool_size;
    }
    return sample->bench && gpu_is_discrete(sample->gpu) ? desc->bench_size : desc->default_size;
}

void sample_open(sample_context *sample, gpu_desc device_desc) {
    const sample_desc *desc = sample->desc;
    if (desc->writes_numbers) {
        sample_require_number_format(sample, sample->output);
    }
    error_message error;
    sample->output_file = sample->output ? output_file_open(sample->output, &error) : nullptr;
    if (sample->output && !sample->output_file) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "%s", error.text);
    }
    const bool has_report = !desc->usage; // the report has times, and names the device
    device_desc.device = sample->device;
    device_desc.validate = sample->validate;
    device_desc.statistics = sample->bench;
    device_desc.quiet |= has_report;
    sample->gpu = gpu_open(&device_desc);
    sample->timing.timer = has_report ? gpu_make_timer(sample->gpu) : nullptr;
    sample_exit_if_gpu_failed(sample);

    if (!sample->size_given) {
        sample->size = sample->height = choose_size(sample);
    }
}

sample_context sample_start(const sample_desc *desc, int argc, char **argv) {
    sample_context sample = sample_parse(desc, argc, argv);
    sample_open(&sample, (gpu_desc){});
    return sample;
}

const sample_variant *sample_get_next_variant(sample_context *sample) {
    for (const sample_variant *variant;
         (variant = &sample->desc->variants[sample->next_variant])->name;) {
        const bool named = sample->named >> sample->next_variant++ & 1;
        if (named || (sample->run_all && !variant->needs_forward_progress) ||
            (sample->run_default && variant->id == sample->default_variant)) {
            return variant;
        }
        if (sample->run_all) {
            sample_skip_variant(sample, variant, "forward progress, so it runs only when named");
        }
    }
    sample->next_variant = 0;
    return nullptr;
}

int sample_finish(sample_context *sample) {
    free(sample->arguments);
    sample_end_report(sample);
    if (sample->gpu) {
        gpu_wait(sample->gpu);
        sample_exit_if_gpu_failed(sample);
        sample->status = gpu_close(sample->gpu) ? sample->status : SAMPLE_FAILURE;
        sample->gpu = nullptr;
    }
    error_message error;
    if (sample->status == SAMPLE_SUCCESS && !output_file_commit_all(&error)) {
        sample_exit(sample, SAMPLE_FAILURE, "%s", error.text);
    }
    return sample->status; // uncommitted files are removed at exit
}
