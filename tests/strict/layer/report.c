// The layer's output: violations, and the counters at exit.
#include "layer.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

constexpr int VIOLATION_EXIT_STATUS = 70;

report_counters counters;

void report_violation(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("strict: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    _Exit(VIOLATION_EXIT_STATUS);
}

void check_limit(uint64_t used, uint64_t limit, const char *description) {
    if (used > limit) {
        report_violation("%" PRIu64 " %s, and the limit is %" PRIu64, used, description, limit);
    }
}

// The layer is linked to stay loaded, so this runs at exit. A program that has created several
// instances may keep one, as the helper does to keep its drivers loaded.
[[gnu::destructor]] static void report_at_exit() {
    const object *leaked = get_newest_object();
    if (leaked &&
        (leaked->older || strcmp(leaked->kind, "Instance") != 0 || counters.instance_count == 1)) {
        fflush(stdout);
        report_violation("a Vk%s was never destroyed", leaked->kind);
    }
    struct rusage usage;
    if (getenv("STRICT_REPORT") && getrusage(RUSAGE_SELF, &usage) == 0) {
        fprintf(stderr,
                "strict: calls %" PRIu64 " objects %" PRIu64 " allocated %" PRIu64
                " resident %ld uncached %" PRIu64 "\n",
                control.call_count, counters.peak_object_count, counters.peak_allocated_size / 1024,
                usage.ru_maxrss, counters.uncached_map_count);
    }
}
