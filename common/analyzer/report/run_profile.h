// The profile of a whole run, by kernel, dispatch and source line, and the three reports on it. Its
// size grows with the number of distinct shaders, but not with the number of dispatches.
#ifndef RUN_PROFILE_H
#define RUN_PROFILE_H

#include "cost_model.h"
#include "message.h"

// Whatever adds up over sites and dispatches.
typedef struct profile_sums {
    access_counts counts;
    double operations, dram_sectors;
    double seconds; // modelled; the lines of a dispatch share its time
    double unit_seconds[BOTTLENECK_COUNT];
    bool is_sampled; // whether a part was scaled up from some of its workgroups
} profile_sums;

// The reads, writes or atomics of one line on one variable.
typedef struct access_profile {
    const char *variable;
    site_kind kind;
    bool is_shared;
    site_profile profile; // the summed counts, and the costliest example
} access_profile;

typedef struct line_profile {
    source_location location; // `instruction` is 0 if `line` is known
    const char *source_text;  // of the whole file, or nullptr
    profile_sums sums;
    ARRAY(access_profile) accesses;
} line_profile;

typedef struct line_table {
    ARRAY(line_profile) list;
    hash_map indices; // from a hash of a location to its index in `list`, plus 1
} line_table;

typedef struct dispatch_summary {
    uint64_t number; // in the run, from 1
    double workgroup_count, logged_workgroup_count;
    profile_sums sums;
} dispatch_summary;

constexpr size_t MAX_LISTED_DISPATCHES = 16;

typedef struct kernel_profile {
    const char *name;
    uint32_t workgroup_size;
    uint64_t dispatch_count, sampled_count;
    uint64_t unprofiled_count; // dispatches of which no whole workgroup fitted in the log
    profile_sums sums;
    size_t listed_count;
    dispatch_summary dispatches[MAX_LISTED_DISPATCHES]; // the costliest, in descending order
    line_table lines;
    hash_map source_texts; // by interned path
} kernel_profile;

typedef struct run_profile {
    uint64_t dispatch_count;
    profile_sums sums;
    ARRAY(kernel_profile *) kernels;
    line_table lines;          // of all kernels together
    ARRAY(const char *) notes; // what was sampled, or not profiled
    hash_map kernels_by_key;
    hash_map strings; // by hash: equal strings in the profile have equal pointers
} run_profile;

void add_dispatch(run_profile *run, const dispatch_message *message);

// Copies `text`, unless the run has that note already.
void add_note(run_profile *run, const char *text);

// Call this after the last dispatch. It sorts kernels and lines by descending time.
void finish_profile(run_profile *run);

// ---- diagnosis.c. A ratio whose denominator is 0 is not finite. ----

double get_coalescing(const profile_sums *sums);   // bytes accessed per byte of their sectors
double get_contention(const profile_sums *sums);   // the fraction of atomics that conflict
double get_active_lanes(const profile_sums *sums); // per request or barrier
double get_intensity(const profile_sums *sums);    // operations per byte of DRAM traffic

typedef struct diagnosis {
    const char *name;   // such as "bank conflicts"
    const char *advice; // one sentence
    const char *lesson; // a path in the project, with an anchor
} diagnosis;

// Names what keeps the busiest unit busy.
const diagnosis *diagnose_bottleneck(const profile_sums *sums);

// Returns the project's directory with a final slash, or "" if it no longer exists.
const char *get_lesson_directory();

// ---- The reports ----

void write_text_report(FILE *stream, const run_profile *run);
void write_json_report(FILE *stream, const run_profile *run);
void write_html_report(FILE *stream, const run_profile *run);

#endif
