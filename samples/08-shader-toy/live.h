// The live mode: a window, with hot reload.
#ifndef LIVE_H
#define LIVE_H

#include "sample.h"
#include "shader_source.h"
#include "window.h"

// Returns when the user closes the window, or after an error in the context.
void live_run(sample_context *sample, toy_state *toy, shader_source *source);

#endif
