// Properties of an answer's SPIR-V that neither its reflection nor its log shows.
#ifndef SHADER_SCAN_H
#define SHADER_SCAN_H

#include "analyzer.h"
#include "gpu.h"

// Whether it has a subgroup operation, barrier or built-in variable.
bool uses_subgroups(const gpu_shader *shader);

// In bytes, of its local and global variables. Shared variables and buffers are not included.
uint64_t get_max_variable_size(const gpu_shader *shader);

typedef enum atomic_role : uint8_t {
    ATOMIC_ACCUMULATES, // its result is unused
    ATOMIC_READS,       // its result is used, and it is a load, or its operand 0 changes nothing
    ATOMIC_COMPARES,    // a compare-and-swap
    ATOMIC_FETCHES,     // any other whose result is used
} atomic_role;

// `site` is an atomic instruction of `shader`.
atomic_role get_atomic_role(const gpu_shader *shader, const log_site *site);

#endif
