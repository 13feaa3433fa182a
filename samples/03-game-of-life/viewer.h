// Implements --window: the live simulation, with pause, single step, pan and zoom.
#ifndef VIEWER_H
#define VIEWER_H

#include "output.h"

// Exits unless the options and the system allow a window. Returns the descriptor for the GPU.
gpu_desc viewer_prepare(sample_context *sample, const output_options *image_options);

// Returns when the user closes the window. The simulation pauses at options->generation_count.
void viewer_run(sample_context *sample, const run_options *options);

#endif
