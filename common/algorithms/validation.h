// Argument checks that the algorithms share. Private to the library.
//
// Each check fails the context and returns false if its rule is violated. `function` names the
// public function, and `name` its parameter or member, in the error message.
#ifndef VALIDATION_H
#define VALIDATION_H

#include "gpu.h"

// Requires minimum <= value <= maximum.
[[nodiscard]] bool validation_check_range(gpu_context *gpu, const char *function, const char *name,
                                          int64_t value, int64_t minimum, int64_t maximum);

// Requires count <= capacity.
[[nodiscard]] bool validation_check_count(gpu_context *gpu, const char *function, const char *name,
                                          uint32_t count, uint32_t capacity);

[[nodiscard]] bool validation_check_not_null(gpu_context *gpu, const char *function,
                                             const char *name, const void *pointer);

[[nodiscard]] bool validation_check_enabled(gpu_context *gpu, const char *function,
                                            const char *name, bool is_enabled);

// Requires a buffer of at least `min_size` bytes.
[[nodiscard]] bool validation_check_buffer(gpu_context *gpu, const char *function, const char *name,
                                           const gpu_buffer *buffer, uint64_t min_size);

[[nodiscard]] bool validation_check_distinct(gpu_context *gpu, const char *function,
                                             const char *first_name, const gpu_buffer *first,
                                             const char *second_name, const gpu_buffer *second);

// `buffers` are keys, sorted_keys, values and sorted_values. The last two are required with `pairs`
// and must be null without. Each must hold `count` words, and all must be distinct, except that
// `allows_in_place` lets an output equal its input.
[[nodiscard]] bool validation_check_sort_buffers(gpu_context *gpu, const char *function,
                                                 gpu_buffer *const buffers[4], uint32_t count,
                                                 bool pairs, bool allows_in_place);

#endif
