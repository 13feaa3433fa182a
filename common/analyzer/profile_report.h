// The totals of a process, which it can read while it runs. The functions are thread-safe.
#ifndef PROFILE_REPORT_H
#define PROFILE_REPORT_H

#include "analyzer.h"

void add_dispatch_profile(const dispatch_profile *profile);
void add_submission();

// The run's total of a counter so far, such as "global_sectors", or NAN for an unknown name. A
// program gets this function from vkGetDeviceProcAddr(device, "vkGetProfileCounterVKLADDER").
double get_profile_counter(const char *name);

#endif
