// Offline rendering: one frame as a PNG, or many as a GIF.
#ifndef ANIMATION_H
#define ANIMATION_H

#include "sample.h"
#include "shader_source.h"

constexpr uint64_t ANIMATION_DEFAULT = UINT64_MAX; // the option was not given

typedef struct animation_options {
    uint64_t start;  // the index of the first frame to write
    uint64_t frames; // how many frames a GIF has
} animation_options;

// Renders `source` to sample->output, in the format that its extension names. Exits on an error.
void animation_write(sample_context *sample, toy_state *toy, shader_source *source,
                     animation_options options);

#endif
