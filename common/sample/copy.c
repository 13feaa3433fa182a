// The copy kernel that every benchmark is compared with.
#include "sample.h"

#include "copy.comp.h"

#include <stdlib.h>

constexpr size_t CHUNK_WORDS = 1 << 20;

// Memory compression makes zeros faster than real data, so the source is one random chunk,
// repeated. Returns the offset of its last complete copy.
static uint64_t fill_buffer(gpu_buffer *buffer, const uint32_t *chunk, size_t chunk_size) {
    const uint64_t last_offset = gpu_buffer_size(buffer) - chunk_size;
    for (uint64_t offset = 0; offset < last_offset; offset += chunk_size) {
        gpu_write_at(buffer, offset, chunk, chunk_size);
    }
    gpu_write_at(buffer, last_offset, chunk, chunk_size);
    return last_offset;
}

void sample_bench_copy(sample_context *sample, uint64_t size) {
    const uint64_t limit = sample_get_binding_capacity(sample) * sizeof(uint32_t);
    size = (size < limit ? size : limit) / sizeof(copy_from_element) * sizeof(copy_from_element);
    if (!sample->bench || size == 0) {
        return;
    }
    const size_t word_count = size / 4 < CHUNK_WORDS ? size / 4 : CHUNK_WORDS;
    uint32_t *chunk = sample_allocate(sample, 2 * word_count, sizeof *chunk);
    for (size_t i = 0; i < word_count; i++) {
        chunk[i] = (uint32_t)sample_get_random(sample->seed, i);
    }
    const copy_args args = {
        .from = gpu_make_buffer(sample->gpu, &(gpu_buffer_desc){.size = size, .name = "from"}),
        .to = gpu_make_buffer(sample->gpu, &(gpu_buffer_desc){.size = size, .name = "to"}),
        .count = (uint32_t)(size / sizeof(copy_from_element)),
    };
    const uint64_t last_offset = fill_buffer(args.from, chunk, word_count * sizeof *chunk);
    gpu_pipeline *copy = gpu_make_pipeline(
        sample->gpu,
        &(gpu_pipeline_desc){&copy_shader,
                             {copy_with_workgroup_size(gpu_fit_workgroup(sample->gpu, 256))}});

    while (sample_repeat(sample)) {
        copy_dispatch(copy, (gpu_extent){args.count}, &args);
    }
    gpu_read_at(args.to, last_offset, chunk + word_count, word_count * sizeof *chunk);
    const sample_check check =
        sample_compare(sample, NUMBER_U32, chunk, chunk + word_count, word_count);

    sample->copy_bytes_per_second = 2.0 * (double)size / sample->timing.seconds;
    sample_report(sample, &(sample_result){.variant = "copy",
                                           .note = "reads and writes as much, and nothing else",
                                           .check = check == CHECK_FULL ? CHECK_SAMPLED : check,
                                           .seconds = sample->timing.seconds,
                                           .size = size / 4,
                                           .items = (double)size / 4,
                                           .bytes = 2.0 * (double)size});
    gpu_free_pipeline(copy);
    gpu_free_buffer(args.from);
    gpu_free_buffer(args.to);
    free(chunk);
}
