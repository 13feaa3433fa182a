#include "validation.h"

#include <inttypes.h>

bool validation_check_range(gpu_context *gpu, const char *function, const char *name, int64_t value,
                            int64_t minimum, int64_t maximum) {
    return (value >= minimum && value <= maximum) ||
           gpu_fail(gpu, GPU_FAILED,
                    "%s: %s (%" PRId64 ") is outside the range %" PRId64 " to %" PRId64 ".",
                    function, name, value, minimum, maximum);
}

bool validation_check_count(gpu_context *gpu, const char *function, const char *name,
                            uint32_t count, uint32_t capacity) {
    return count <= capacity || gpu_fail(gpu, GPU_FAILED, "%s: %s (%u) exceeds desc.capacity (%u).",
                                         function, name, count, capacity);
}

bool validation_check_not_null(gpu_context *gpu, const char *function, const char *name,
                               const void *pointer) {
    return pointer || gpu_fail(gpu, GPU_FAILED, "%s: %s is NULL.", function, name);
}

bool validation_check_enabled(gpu_context *gpu, const char *function, const char *name,
                              bool is_enabled) {
    return is_enabled || gpu_fail(gpu, GPU_FAILED, "%s: %s is false.", function, name);
}

bool validation_check_buffer(gpu_context *gpu, const char *function, const char *name,
                             const gpu_buffer *buffer, uint64_t min_size) {
    return validation_check_not_null(gpu, function, name, buffer) &&
           (gpu_buffer_size(buffer) >= min_size ||
            gpu_fail(gpu, GPU_FAILED, "%s: %s has %" PRIu64 " bytes, but %" PRIu64 " are required.",
                     function, name, gpu_buffer_size(buffer), min_size));
}

bool validation_check_distinct(gpu_context *gpu, const char *function, const char *first_name,
                               const gpu_buffer *first, const char *second_name,
                               const gpu_buffer *second) {
    return first != second || gpu_fail(gpu, GPU_FAILED, "%s: %s and %s must be different buffers.",
                                       function, first_name, second_name);
}

bool validation_check_sort_buffers(gpu_context *gpu, const char *function,
                                   gpu_buffer *const buffers[4], uint32_t count, bool pairs,
                                   bool allows_in_place) {
    static const char *const names[] = {"args.keys", "args.sorted_keys", "args.values",
                                        "args.sorted_values"};
    const int buffer_count = pairs ? 4 : 2;
    for (int i = buffer_count; i < 4; i++) {
        if (buffers[i]) {
            return gpu_fail(gpu, GPU_FAILED, "%s: %s is set, but desc.pairs is false.", function,
                            names[i]);
        }
    }
    for (int i = 0; i < buffer_count; i++) {
        if (!validation_check_buffer(gpu, function, names[i], buffers[i],
                                     count * sizeof(uint32_t))) {
            return false;
        }
        for (int earlier = 0; earlier < (allows_in_place ? i - i % 2 : i); earlier++) {
            if (!validation_check_distinct(gpu, function, names[earlier], buffers[earlier],
                                           names[i], buffers[i])) {
                return false;
            }
        }
    }
    return true;
}
