// The harness that the samples share: command line, number files, timing, checking and the report.
// Unlike the helper's functions, these print a message and exit the program on an error.
#ifndef SAMPLE_H
#define SAMPLE_H

#include "gpu.h"
#include "number_file.h"
#include "output_file.h"

// Exit statuses.
enum { SAMPLE_SUCCESS = 0, SAMPLE_FAILURE = 1, SAMPLE_BAD_INPUT = 2, SAMPLE_UNSUPPORTED = 77 };
enum { SAMPLE_MAX_VARIANTS = 16, SAMPLE_MAX_OPTIONS = 12, SAMPLE_MAX_ROUNDS = 21 };

typedef struct sample_variant {
    int id; // the sample's own identifier
    const char *name, *idea;
    bool needs_forward_progress; // it waits for other workgroups, so it runs only when named
} sample_variant;

// Set one of number, choice, text and flag: the target keeps its value unless the option is given.
// An option with none of them may be repeated, and is appended to sample_context.arguments.
typedef struct sample_option {
    const char *name;
    const char *value; // the placeholder in the help, such as "N"; or the choices: "wrap|dead"
    const char *help;
    uint64_t min, max; // of a number
    uint64_t *number;
    int *choice; // receives an index into the choices
    const char **text;
    bool *flag;
} sample_option;

typedef struct sample_desc {
    const char *name, *summary;
    const char *items;                    // the unit of the throughput column: "values"
    const char *input_help, *output_help; // default: the help for number files
    bool reads_numbers;                   // --input is a number file; adds --column
    bool writes_numbers;                  // --output is a number file; its name is checked first
    bool two_dimensional;                 // the sizes below are then side lengths
    uint32_t default_size, bench_size, max_size; // bench_size is for discrete GPUs
    uint32_t tool_size;    // under the sanitizer or the profiler: a few tiles, the last one partial
    uint32_t profile_size; // for --profile: half of it fills a small GPU; default: tool_size
    sample_variant variants[SAMPLE_MAX_VARIANTS]; // simplest first; the last is the default
    sample_option options[SAMPLE_MAX_OPTIONS];

    // A program with its own command line sets both. It accepts positional arguments, and of the
    // common options only --device, --validate, --list-devices and --help.
    const char *usage;  // follows "usage: " in the help
    const char *epilog; // follows the options, and lists the exit statuses
} sample_desc;

// A positional argument, or one occurrence of a repeatable option.
typedef struct sample_argument {
    const char *option; // the option's name, or nullptr if positional
    const char *text;
} sample_argument;

// The counters of vkladder-profile that --profile reads. docs/profiler.md defines them.
typedef enum sample_counter : uint8_t {
    COUNTER_GLOBAL_REQUESTS,
    COUNTER_GLOBAL_SECTORS,
    COUNTER_GLOBAL_BYTES,
    COUNTER_SHARED_REQUESTS,
    COUNTER_SHARED_WAVEFRONTS,
    COUNTER_BANK_CONFLICTS,
    COUNTER_ATOMICS,
    COUNTER_GLOBAL_ATOMICS,
    COUNTER_ATOMIC_CONFLICTS,
    COUNTER_BARRIERS,
    COUNTER_ACTIVE_LANES,
    COUNTER_OPERATIONS,
    COUNTER_DRAM_SECTORS,
    COUNTER_DISPATCHES,
    COUNTER_SUBMISSIONS,
    COUNTER_DISPATCH_SECONDS, // the model GPU's fixed costs
    COUNTER_SUBMISSION_SECONDS,
    COUNTER_DRAM_SECONDS, // from here on, the time for which each of its units is busy
    COUNTER_L2_SECONDS,
    COUNTER_SHARED_SECONDS,
    COUNTER_ATOMIC_SECONDS,
    COUNTER_ISSUE_SECONDS,
    COUNTER_LATENCY_SECONDS,
    COUNTER_COUNT
} sample_counter;

typedef struct sample_profile {
    double counters[COUNTER_COUNT]; // of one run
    double slopes[COUNTER_COUNT];   // the increase of each counter if the run's size were doubled
} sample_profile;

typedef struct sample_timing {
    gpu_timer *timer;
    bool is_timer_running;
    bool is_measuring;     // false during the warm-up
    double phase_start;    // host time at which the warm-up or the measurement began
    uint32_t repeat_count; // runs per round
    uint32_t remaining_count, round_count;
    double round_seconds[SAMPLE_MAX_ROUNDS];
    double seconds;                           // the result: the median time of one run
    gpu_statistics statistics;                // with --bench, of the largest pipeline in those runs
    sample_profile profile;                   // with --profile, of that run
    sample_profile running_profile, baseline; // of the current run, and of the warm-up
    double baseline_fraction; // the warm-up's size over the run's; 0 unless it is smaller
} sample_timing;

typedef struct sample_context {
    gpu_context *gpu;
    const char *input, *output, *column; // nullptr unless given
    FILE *output_file;                   // sample_finish() commits it
    uint32_t size, height;               // `size` is the width in two dimensions
    bool size_given;
    uint64_t seed;
    bool bench, json, profile;
    bool is_instrumented;       // by vkladder-sanitize or vkladder-profile, so runs should be short
    uint32_t named;             // a bit per variant that --variant names
    int default_variant;        // an id; the sample may change it for a device that cannot run it
    sample_argument *arguments; // in command-line order
    size_t argument_count;
    sample_timing timing;
    int status; // the exit status so far

    // The rest is internal to the harness.
    const sample_desc *desc;
    const char *device;
    bool validate, run_all, run_default, header_printed, code_columns, progress_shown;
    int next_variant;
    double copy_bytes_per_second;
    double reference_seconds, reference_fraction;
    bool is_reference_row_due;
    uint64_t printed_size; // with --profile, the result's size that the last heading names
    number_skipped_lines skipped_lines;
} sample_context;

// ---- Start and finish: sample.c ----

// Parses the command line, and opens the output file and the GPU. `desc` must outlive the context.
sample_context sample_start(const sample_desc *desc, int argc, char **argv);

// The same in two steps, for a sample whose options decide what it needs in `device_desc`.
sample_context sample_parse(const sample_desc *desc, int argc, char **argv);
void sample_open(sample_context *sample, gpu_desc device_desc);

// The next variant that the command line selects, or nullptr, after which it starts again.
const sample_variant *sample_get_next_variant(sample_context *sample);

// Closes the GPU, if it was opened, and on success commits the output files. Returns the exit
// status.
int sample_finish(sample_context *sample);

// ---- Errors and progress: status.c ----

[[noreturn, gnu::format(printf, 3, 4)]]
void sample_exit(sample_context *sample, int status, const char *format, ...);
void sample_exit_if_gpu_failed(sample_context *sample);

// Exits unless a shader can bind a buffer of `size` bytes. Call it before a large allocation.
void sample_require_binding(sample_context *sample, uint64_t size);

// Zeroed memory for `count` elements of `size` bytes. Release it with free().
[[nodiscard]] void *sample_allocate(sample_context *sample, size_t count, size_t size);

// Shows `label` and a percentage if standard error is a terminal. The next row replaces it.
void sample_show_progress(sample_context *sample, const char *label, double fraction);
void sample_end_progress(sample_context *sample);

// ---- Input and output: numbers.c ----

// The most 32-bit words that the device binds as one storage buffer.
size_t sample_get_binding_capacity(const sample_context *sample);

// The most 32-bit words per buffer if the device's memory must hold `buffer_count` equal buffers.
size_t sample_get_memory_capacity(const sample_context *sample, uint32_t buffer_count);

// Reads --input, with --column, and sets sample->size. Exits as soon as the count passes
// sample_desc.max_size (status 2) or `device_capacity` (status 77), which is usually one of the two
// capacities above. Release the result with number_list_free().
number_list sample_read_numbers(sample_context *sample, number_type type, bool pairs,
                                size_t device_capacity);

// The same for any file. The caller sets the types in `list`; desc.max_count is the sample's limit.
void sample_read_number_file(sample_context *sample, number_file_desc desc, size_t device_capacity,
                             number_list *list);

// Exits if `path`, which may be nullptr, names a format that numbers are not written in.
void sample_require_number_format(sample_context *sample, const char *path);

// Writes `list` to --output, unless there is none or a check has failed.
void sample_write_numbers(sample_context *sample, const number_list *list);

// The same `index` and `seed` always give the same 64 random bits. The mixer is SplitMix64's.
static inline uint64_t sample_get_random(uint64_t seed, uint64_t index) {
    uint64_t bits = (index + 1) * 0x9E3779B97F4A7C15u + seed * 0xD1B54A32D192ED03u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

// ---- Timing: timing.c and copy.c ----

// `while (sample_repeat(sample)) record();` times what is recorded: once, or often for --bench.
bool sample_repeat(sample_context *sample);

// How many of `count` items that run should process. The first run is an untimed warm-up, which
// makes the driver finish compiling, and needs only a few. With --profile it processes half, and
// the difference between the runs tells the cost per item from the fixed cost.
uint32_t sample_get_run_size(sample_context *sample, uint32_t count);

// For a sample that times itself: `while (sample_add_measurement(sample, run())) {}`
bool sample_add_measurement(sample_context *sample, double seconds);

// The host's clock, in seconds.
double sample_get_time(void);

// With --bench, times a kernel that copies `size` bytes. Later rows are compared with it.
void sample_bench_copy(sample_context *sample, uint64_t size);

// ---- --profile: profile.c ----

// A sample that times itself calls these around the commands that it times. Without --profile they
// do nothing.
void sample_start_counting(sample_context *sample);
void sample_stop_counting(sample_context *sample);

void sample_add_profile(sample_profile *sum, const sample_profile *profile);

typedef struct sample_cost {
    double seconds;
    const char *bottleneck;
} sample_cost;

// The model GPU's time for a run with `scale` times as many items as the profiled one.
sample_cost sample_estimate_cost(const sample_profile *profile, double scale);

// These three are internal to the harness.
extern const char *const SAMPLE_COUNTER_NAMES[COUNTER_COUNT];
[[noreturn]] void sample_restart_under_profiler(sample_context *sample, int argc, char **argv);
void sample_finish_profile(sample_context *sample); // sets sample->timing.profile

// ---- The report: report.c ----

// How much of a result was compared with the reference.
typedef enum sample_check {
    CHECK_FULL,
    CHECK_SAMPLED,
    CHECK_NONE,
    CHECK_FAILED,
    CHECK_SKIPPED
} sample_check;

// Both print the first index that differs, with its two values, and then return CHECK_FAILED.
sample_check sample_report_mismatch(sample_context *sample, uint64_t index, const char *expected,
                                    const char *actual);
sample_check sample_compare(sample_context *sample, number_type type, const uint32_t *expected,
                            const uint32_t *actual, size_t count);

typedef struct sample_field {
    const char *name;
    double number;
    const char *text; // replaces `number`, if set
    bool in_table;    // otherwise it is in the JSON only
} sample_field;

typedef struct sample_result {
    const char *variant;
    const char *note; // the last column of the table
    sample_check check;
    double seconds; // of one run
    uint64_t size;
    double items; // processed in one run
    double bytes; // that any algorithm must read and write in one run
    sample_field fields[10];
    const sample_profile *profile; // default: that of the last measurement
    uint64_t model_size; // the `size` that the model extrapolates to; default: from bench_size
} sample_result;

// Gives the time of the plain CPU reference, for the results that follow. It gets a row before the
// next one. `fraction` is the part of a run's work that it did in `seconds`, and 0 if it did not
// run.
void sample_set_reference_time(sample_context *sample, double seconds, double fraction);

// Prints one row.
void sample_report(sample_context *sample, const sample_result *result);

// Prints a row for a variant that needs the `missing` feature. That is an error if it was named.
void sample_skip_variant(sample_context *sample, const sample_variant *variant,
                         const char *missing);

// Prints the lines under the table. sample_finish() calls it.
void sample_end_report(sample_context *sample);

// Prints a line in the report, unless the report is JSON.
[[gnu::format(printf, 2, 3)]]
void sample_print_note(sample_context *sample, const char *format, ...);

#endif
