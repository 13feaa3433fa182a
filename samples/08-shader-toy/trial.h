// A context's first error is permanent, and would close the window. So the live mode runs each
// newly compiled shader for one frame in a second context, which is reopened after an error.
#ifndef TRIAL_H
#define TRIAL_H

#include "toy.h"

// Zero-initialize it.
typedef struct shader_trial {
    gpu_context *gpu;
} shader_trial;

// Returns the helper's error, which is valid until the next call, or nullptr if the frame
// succeeded.
// - toy: supplies the device, the resolution and the push constants; it is not changed.
const char *shader_trial_run(shader_trial *trial, const toy_state *toy, const gpu_shader *shader);

void shader_trial_close(shader_trial *trial);

#endif
