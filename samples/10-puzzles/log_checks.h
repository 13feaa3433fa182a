// The checks on an answer's log. They find a race or a bank conflict on any device, including one
// on which the results happen to be correct. Each returns false, and sets `error`, at the first
// defect.
#ifndef LOG_CHECKS_H
#define LOG_CHECKS_H

#include "error_message.h"
#include "logged_run.h"

// ---- correctness.c ----

// Finds an endless loop, an access out of bounds, a divergent barrier, a race, a read of
// uninitialized shared memory, or the use of a foreign buffer. `answer` is the shader before its
// instrumentation with MODE_SANITIZE. *was_altered is set to whether a loop was stopped or an index
// replaced, which makes the results meaningless.
[[nodiscard]] bool check_correctness(const gpu_shader *answer, access_log *log, bool *was_altered,
                                     error_message *error);

// ---- access_limits.c ----

// The limits on the numbers of accesses and atomics. `log` must have passed check_correctness().
[[nodiscard]] bool check_access_counts(const dispatch_log *log, const access_limits *limits,
                                       error_message *error);

// The rules on coalescing and bank conflicts. `log` is that of a shader with MODE_PROFILE.
[[nodiscard]] bool check_access_patterns(const dispatch_log *log, const access_limits *limits,
                                         error_message *error);

// Takes a `const log_site *`. A message starts with "FILE:LINE: ", so that an editor can jump
// there.
#define REPORT_AT_SITE(error, site, format, ...)                          \
    error_message_set(error, "%.100s:%u: " format, (site)->location.file, \
                      (site)->location.line __VA_OPT__(, ) __VA_ARGS__)

#endif
