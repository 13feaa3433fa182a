// The lowest layer of the harness: fatal errors, checked allocation and the progress line.
#define _DEFAULT_SOURCE // madvise()

#include "sample.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void sample_show_progress(sample_context *sample, const char *label, double fraction) {
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r%s %.0f%%\033[K", label, 100 * fraction);
        sample->progress_shown = true;
    }
}

void sample_end_progress(sample_context *sample) {
    if (sample->progress_shown) {
        fputs("\r\033[K", stderr);
        sample->progress_shown = false;
    }
}

void sample_exit(sample_context *sample, int status, const char *format, ...) {
    sample_end_progress(sample);
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", sample->desc->name);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
    va_end(arguments);
    gpu_close(sample->gpu);
    exit(status);
}

void sample_exit_if_gpu_failed(sample_context *sample) {
    static const int exit_statuses[] = {[GPU_FAILED] = SAMPLE_FAILURE,
                                        [GPU_NO_SUCH_DEVICE] = SAMPLE_BAD_INPUT,
                                        [GPU_UNSUPPORTED] = SAMPLE_UNSUPPORTED};
    const gpu_status status = gpu_get_status(sample->gpu);
    if (status != GPU_OK) { // the helper has printed the error
        gpu_close(sample->gpu);
        exit(exit_statuses[status]);
    }
}

void sample_require_binding(sample_context *sample, uint64_t size) {
    const uint32_t limit = gpu_get_info(sample->gpu)->properties.limits.maxStorageBufferRange;
    if (size > limit) {
        sample_exit(sample, SAMPLE_UNSUPPORTED,
                    "this size needs a buffer of %" PRIu64
                    " bytes, and the device binds at most %u",
                    size, limit);
    }
}

void *sample_allocate(sample_context *sample, size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        sample_exit(sample, SAMPLE_FAILURE, "cannot allocate %.0f bytes. Use less data",
                    (double)count * (double)size);
    }
#ifdef MADV_HUGEPAGE
    // A page fault per 4 KiB would take longer than filling and checking a large array.
    const size_t page_offset = (uintptr_t)memory % 4096;
    madvise((uint8_t *)memory - page_offset, page_offset + count * size, MADV_HUGEPAGE);
#endif
    return memory;
}
