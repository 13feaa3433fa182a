// The mode with no window and no output file.
#ifndef CHECK_H
#define CHECK_H

#include "sample.h"
#include "toy.h"

// Times one frame of each built-in shader. Only the test card has a CPU reference to compare with.
void check_and_time(sample_context *sample, toy_state *toy);

#endif
