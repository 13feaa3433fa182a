// The analyzer's core, which calls no Vulkan function. instrument_shader() makes a shader log its
// memory accesses and barriers. sanitize_dispatch() and profile_dispatch() read the log of one
// dispatch. docs/sanitizer.md and docs/profiler.md describe the methods.
#ifndef ANALYZER_H
#define ANALYZER_H

#include "containers.h"

#include <vulkan/vulkan_core.h>

// ---- The instrumented shader ----

typedef enum site_kind : uint8_t {
    SITE_READ,
    SITE_WRITE,
    SITE_READ_MODIFY_WRITE,
    SITE_ACQUIRE, // follows a read-modify-write, whose own record precedes it
    SITE_FENCE,
    SITE_BARRIER,
    SITE_SUBGROUP_BARRIER,
    SITE_LOOP,  // logged only in its slot, when it is stopped; `low` is max_loop_iterations
    SITE_ENTRY, // `low` is the subgroup's index
    SITE_EXIT,  // `low` is the invocation's operation count, and `high` the dispatch's workgroup
                // count
    SITE_OPERATIONS, // `low` is the invocation's operation count on the site's line
} site_kind;

typedef enum memory_space : uint8_t {
    SPACE_NONE,
    SPACE_LOCAL,   // also uniforms and push constants: only an access out of bounds is logged
    SPACE_SHARED,  // `low` is the byte offset in shared memory
    SPACE_BINDING, // `low` is the byte offset, and `high` the index in an array of descriptors
    SPACE_ADDRESS, // `high` and `low` are a 48-bit device address
    SPACE_IMAGE,   // `low` is y << 16 | x, and `high` is z
} memory_space;

typedef struct source_location {
    const char *file;     // the shader's name if there is no line information
    uint32_t line;        // 0 if there is none
    uint32_t instruction; // its index in the module
} source_location;

// An instruction that writes to the log.
typedef struct log_site {
    site_kind kind;
    memory_space space;
    bool is_atomic, acquires, releases;
    bool is_workgroup_scope; // its release or acquire does not reach other workgroups' buffers
    bool is_volatile;        // the sanitizer takes it for a relaxed atomic
    bool has_value;          // a record's tag is a hash of the stored value
    bool is_initialized;     // the variable has an initializer, or the old value is not used
    uint32_t size;           // of the access, in bytes
    uint32_t set, binding;
    uint32_t array_offset, array_strides[2]; // to turn an offset back into indices
    const char *variable;
    const char *opcode_name;
    source_location location;
} log_site;

typedef struct source_file {
    const char *path;
    char *text; // nullptr unless the module embeds it
} source_file;

// Something that the instrumentation cannot follow.
typedef struct unchecked_instruction {
    source_location location;
    uint32_t opcode;
    const char *reason;
} unchecked_instruction;

typedef enum analysis_mode { MODE_SANITIZE, MODE_PROFILE } analysis_mode;

typedef struct instrument_desc {
    const uint32_t *code; // valid SPIR-V
    size_t code_size;     // in bytes
    const char *name;     // for reports; default: the file that holds the entry point
    const char *entry_point;
    const VkSpecializationInfo *constants; // those that the pipeline will have, or nullptr
    analysis_mode mode;
    bool has_robust_access;   // if not, an invalid index into a buffer is replaced by 0
    uint32_t set, binding;    // of the log_control buffer; the log is at `binding` + 1
    uint32_t record_capacity; // of the log

    // If not 0, an invocation leaves every loop once all its loops together have begun this many
    // iterations, and the sanitizer reports an ENDLESS_LOOP. It needs unoptimized code.
    uint32_t max_loop_iterations;
} instrument_desc;

typedef struct instrumented_shader {
    uint32_t *code;
    size_t code_size; // in bytes
    char name[128];
    uint32_t record_capacity;
    uint32_t workgroup_size;
    uint32_t shared_size; // in bytes, without padding
    bool has_vulkan_memory_model;
    ARRAY(log_site) sites; // site 0 is unused
    ARRAY(source_file) files;
    ARRAY(unchecked_instruction) unchecked;
    uint32_t *original_code; // holds the strings that the members above point to
} instrumented_shader;

// Returns nullptr if the module has no such compute entry point, or more than MAX_SITES sites.
instrumented_shader *instrument_shader(const instrument_desc *desc);
void free_instrumented_shader(instrumented_shader *shader);

// ---- The log ----

// The first buffer. Zero `record_count` before each dispatch.
typedef struct log_control {
    uint32_t record_count; // more than the capacity if the log is full
    uint32_t unused;
    uint64_t scratch_address; // of SCRATCH_SIZE bytes, to which an invalid pointer is redirected
} log_control;

typedef struct log_record {
    uint32_t header; // site << SITE_SHIFT | OUT_OF_BOUNDS | gl_LocalInvocationIndex
    uint32_t workgroup;
    uint32_t low;  // out of bounds: the index, or the address
    uint16_t high; // out of bounds: `high` and `tag` are the array's length
    uint16_t tag; // a hash: of the value when sanitizing, and of the loop iterations when profiling
} log_record;

enum : uint32_t { OUT_OF_BOUNDS = 1 << 12, SITE_SHIFT = 13, MAX_SITES = 1 << 16 };
enum : uint32_t { PAGE_SHIFT = 12, PAGE_COUNT = 1 << 21, SCRATCH_SIZE = 1 << 16 };

// The second buffer is an array of log_record, in three parts:
// - MAX_SITES slots, zeroed beforehand, for accesses out of bounds once the log is full;
// - `record_capacity` records, in the order in which they were appended;
// - only for a shader that uses device addresses, uint32_t[PAGE_COUNT]: the number of valid bytes
// in
//   each page, indexed by address >> PAGE_SHIFT modulo PAGE_COUNT.
static inline size_t get_page_table_offset(uint32_t record_capacity) {
    return (MAX_SITES + (size_t)record_capacity) * sizeof(log_record);
}

// A range of memory that a dispatch can reach. Ranges alias if their `location`s overlap.
typedef struct memory_range {
    uint32_t set, binding, element; // of a descriptor
    uint64_t address;               // of a buffer with a device address
    uint64_t size;
    uint64_t location; // below 2^62
} memory_range;

typedef struct dispatch_log {
    const instrumented_shader *shader;
    const log_record *buffer;        // the second buffer
    uint32_t record_count;           // from log_control
    const memory_range *descriptors; // a descriptor that is not listed aliases no other
    size_t descriptor_count;
    const memory_range *buffers;
    size_t buffer_count;
} dispatch_log;

// ---- The sanitizer ----

typedef enum finding_kind {
    DATA_RACE,
    OUT_OF_BOUNDS_ACCESS,
    UNINITIALIZED_READ,
    DIVERGENT_BARRIER,
    NOT_CHECKED,  // no defect was found, but a part of the dispatch was not analyzed
    ENDLESS_LOOP, // only with max_loop_iterations
} finding_kind;

typedef struct finding {
    finding_kind kind;
    source_location location;
    char text[1024]; // "FILE:LINE: KIND: details", without a line break
} finding;

// Calls `report` at most once for each site and kind.
void sanitize_dispatch(const dispatch_log *log, void (*report)(const finding *, void *user_data),
                       void *user_data);

// ---- The profiler ----

constexpr uint32_t WARP_SIZE = 32;
constexpr uint32_t SECTOR_SIZE = 32;
constexpr uint32_t BANK_COUNT = 32;
constexpr uint32_t ATOMIC_BLOCK_SIZE = 2048;

// A request is one instruction of one warp: WARP_SIZE consecutive invocations.
typedef struct access_counts {
    double global_requests, global_sectors;
    double global_bytes; // distinct bytes per request: sectors * SECTOR_SIZE if perfectly coalesced
    double shared_requests, shared_wavefronts;
    double bank_conflicts;   // wavefronts beyond the minimum for the accesses' width
    double atomics;          // per invocation
    double atomic_conflicts; // those that share their address with a lower lane of the request
    double barriers;         // per warp
    double active_lanes;     // summed over requests and barriers
} access_counts;

void add_access_counts(access_counts *sum, const access_counts *counts, double scale);

typedef struct site_profile {
    access_counts counts;
    double operations, dram_sectors, l2_sectors, partial_sectors; // its shares of the dispatch's
    // The request with the most sectors or wavefronts.
    uint32_t example_size; // in bytes per lane
    uint32_t example_cost, example_lanes, example_workgroup, example_first_invocation;
    uint64_t example_addresses[WARP_SIZE];
} site_profile;

typedef struct dispatch_profile {
    site_profile *sites; // indexed like the shader's; free() this
    access_counts total;
    double workgroup_count;
    double logged_workgroup_count; // if lower, the counts are scaled up from those; 0: no counts
    double operations;             // arithmetic, per invocation and vector component
    double warp_operations;        // the maximum of each warp, summed
    double dram_sectors;           // distinct sectors read, plus distinct sectors written
    double l2_sectors;             // reads that are distinct within a workgroup, and all writes
    double global_atomic_sectors;
    double max_sector_atomics;       // requests to the most contended sector of global memory
    double shared_atomic_wavefronts; // with lanes that share an address serialized
    double global_atomics;           // per invocation
    double max_block_atomics;        // transactions in the busiest ATOMIC_BLOCK_SIZE bytes
    double partial_sectors;          // sectors that a store to a buffer does not fill
    double image_requests;           // reads only
    double round_trips; // runs of global reads in a warp, with no other request between them
    double warp_count;
    bool is_empty; // it has no workgroups
} dispatch_profile;

dispatch_profile profile_dispatch(const dispatch_log *log);

#endif
