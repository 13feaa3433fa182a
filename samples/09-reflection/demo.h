// What the program does without arguments.
#ifndef DEMO_H
#define DEMO_H

#include "sample.h"

// Prints the interface of bounce.comp, runs it by name, and returns whether the result is correct.
bool run_demo(sample_context *sample);

#endif
