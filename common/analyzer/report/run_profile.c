#define _POSIX_C_SOURCE 200809L

#include "run_profile.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

constexpr off_t MAX_SOURCE_SIZE = 1 << 22;
constexpr size_t MAX_NOTE_SIZE = 4096;

static const char *intern_string(run_profile *run, const char *text) {
    uint64_t hash = 0xCBF29CE484222325;
    for (const char *next = text; *next; next++) {
        hash = (hash ^ (uint8_t)*next) * 0x100000001B3;
    }
    map_value *copy = map_insert(&run->strings, hash);
    if (!copy->pointer) {
        copy->pointer = memcpy(allocate_zeroed(strlen(text) + 1, 1), text, strlen(text));
    }
    return copy->pointer;
}

void add_note(run_profile *run, const char *text) {
    const char *note = intern_string(run, text);
    for (size_t i = 0; i < run->notes.count; i++) {
        if (run->notes.items[i] == note) {
            return;
        }
    }
    APPEND(run->notes, note);
}

// ---- Source text ----

// For SPIR-V 1.0, glslang puts its options before the text that it embeds.
static const char *skip_preamble(const char *text) {
    const char *end = strstr(text, "\n#line 1\n");
    return end && strstr(text, "// OpModuleProcessed") == text ? end + strlen("\n#line 1\n") : text;
}

// Returns "" if `path` is not a readable file of moderate size.
static const char *read_source_file(run_profile *run, const char *path) {
    struct stat status;
    const bool is_suitable =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= MAX_SOURCE_SIZE;
    FILE *file = is_suitable ? fopen(path, "rbe") : nullptr;
    if (!file) {
        return "";
    }
    char *buffer = allocate_zeroed((size_t)status.st_size + 1, 1);
    buffer[fread(buffer, 1, (size_t)status.st_size, file)] = '\0';
    fclose(file);
    const char *text = intern_string(run, buffer);
    free(buffer);
    return text;
}

// After a byte that is not ASCII, glslang 12 overwrites the rest of a SPIR-V word with 0xFF, line
// breaks included. The file replaces the embedded text if that is their only difference.
static const char *repair_source_text(run_profile *run, const source_file *file) {
    const char *embedded = skip_preamble(file->text);
    const char *original = strchr(embedded, '\xFF') ? read_source_file(run, file->path) : "";
    size_t length = 0;
    while (original[length] &&
           (embedded[length] == original[length] || embedded[length] == '\xFF')) {
        length++;
    }
    return !original[length] && !embedded[length] ? original : intern_string(run, embedded);
}

// Returns the embedded text, or else the file's, or else nullptr.
static const char *get_source_text(run_profile *run, kernel_profile *kernel, const char *path) {
    map_value *text = map_insert(&kernel->source_texts, (uintptr_t)path);
    if (!text->pointer) {
        text->pointer = (void *)read_source_file(run, path);
    }
    return *(const char *)text->pointer ? text->pointer : nullptr;
}

// ---- Kernels and lines ----

static kernel_profile *get_kernel(run_profile *run, const dispatch_message *message) {
    map_value *entry = map_insert(&run->kernels_by_key, message->kernel_key);
    if (!entry->pointer) {
        entry->pointer = allocate_zeroed(1, sizeof(kernel_profile));
        APPEND(run->kernels, entry->pointer);
    }
    kernel_profile *kernel = entry->pointer;
    kernel->name = intern_string(run, message->kernel_name);
    kernel->workgroup_size = message->workgroup_size;
    for (size_t i = 0; i < message->files.count; i++) {
        const source_file *file = &message->files.items[i];
        if (file->text[0]) {
            map_insert(&kernel->source_texts, (uintptr_t)intern_string(run, file->path))->pointer =
                (void *)repair_source_text(run, file);
        }
    }
    for (size_t i = 0; i < message->unchecked.count; i++) {
        const unchecked_instruction *unchecked = &message->unchecked.items[i];
        char note[MAX_NOTE_SIZE];
        snprintf(note, sizeof note, "%s:%u: not profiled: an instruction (opcode %u): %s",
                 unchecked->location.file, unchecked->location.line, unchecked->opcode,
                 unchecked->reason);
        add_note(run, note);
    }
    return kernel;
}

// `location.file` is interned.
static line_profile *get_line(line_table *lines, source_location location,
                              const char *source_text) {
    const uint64_t position = (uint64_t)location.instruction << 32 | location.line;
    map_value *index =
        map_insert(&lines->indices, (uintptr_t)location.file * 0x9E3779B97F4A7C15u + position);
    if (!index->number) {
        APPEND(lines->list, (line_profile){location, source_text});
        index->number = lines->list.count;
    }
    return &lines->list.items[index->number - 1];
}

static void add_sums(profile_sums *sums, const profile_sums *terms) {
    add_access_counts(&sums->counts, &terms->counts, 1);
    sums->operations += terms->operations;
    sums->dram_sectors += terms->dram_sectors;
    sums->seconds += terms->seconds;
    for (bottleneck unit = 0; unit < BOTTLENECK_COUNT; unit++) {
        sums->unit_seconds[unit] += terms->unit_seconds[unit];
    }
    sums->is_sampled |= terms->is_sampled;
}

static void add_access(line_profile *line, access_profile added) {
    for (size_t i = 0; i < line->accesses.count; i++) {
        access_profile *access = &line->accesses.items[i];
        if (access->variable == added.variable && access->kind == added.kind &&
            access->is_shared == added.is_shared) {
            add_access_counts(&added.profile.counts, &access->profile.counts, 1);
            access->profile.counts = added.profile.counts;
            *access = added.profile.example_cost > access->profile.example_cost ? added : *access;
            return;
        }
    }
    APPEND(line->accesses, added);
}

// The sites of a dispatch share the time of each unit, in proportion to what they would cost alone.
static dispatch_cost estimate_site_cost(const executed_site *executed) {
    const site_profile *site = &executed->profile;
    const bool is_read = executed->site.kind == SITE_READ;
    return estimate_cost(&(dispatch_profile){
        .total = site->counts,
        .warp_operations = site->operations / WARP_SIZE,
        .dram_sectors = site->dram_sectors,
        .l2_sectors = site->l2_sectors,
        .partial_sectors = site->partial_sectors,
        .max_block_atomics = site->counts.atomics > 0 ? site->counts.global_sectors : 0,
        .image_requests =
            is_read && executed->site.space == SPACE_IMAGE ? site->counts.global_requests : 0,
        .round_trips = is_read ? site->counts.global_requests : 0});
}

static void add_lines(run_profile *run, kernel_profile *kernel, const dispatch_message *message,
                      const profile_sums *dispatch) {
    dispatch_profile without_starts = message->profile; // no line causes a workgroup's start
    without_starts.workgroup_count = 0;
    const dispatch_cost shared_cost = estimate_cost(&without_starts);
    double total_loads[BOTTLENECK_COUNT] = {}, busy_seconds = 0;
    for (size_t i = 0; i < message->sites.count; i++) {
        const dispatch_cost load = estimate_site_cost(&message->sites.items[i]);
        for (bottleneck unit = 0; unit < BOTTLENECK_COUNT; unit++) {
            total_loads[unit] += load.unit_seconds[unit];
        }
    }
    for (bottleneck unit = 0; unit < BOTTLENECK_COUNT; unit++) {
        busy_seconds += total_loads[unit] > 0 ? shared_cost.unit_seconds[unit] : 0;
    }
    for (size_t i = 0; i < message->sites.count; i++) {
        const executed_site *executed = &message->sites.items[i];
        const log_site *site = &executed->site;
        const dispatch_cost load = estimate_site_cost(executed);
        profile_sums sums = {executed->profile.counts, executed->profile.operations,
                             executed->profile.dram_sectors, .is_sampled = dispatch->is_sampled};
        for (bottleneck unit = 0; unit < BOTTLENECK_COUNT; unit++) {
            if (total_loads[unit] > 0 && busy_seconds > 0) {
                sums.unit_seconds[unit] =
                    shared_cost.unit_seconds[unit] * load.unit_seconds[unit] / total_loads[unit];
                sums.seconds += dispatch->seconds * sums.unit_seconds[unit] / busy_seconds;
            }
        }
        const source_location location = {intern_string(run, site->location.file),
                                          site->location.line,
                                          site->location.line ? 0 : site->location.instruction};
        const char *text = location.line ? get_source_text(run, kernel, location.file) : nullptr;
        add_sums(&get_line(&run->lines, location, text)->sums, &sums);
        line_profile *line = get_line(&kernel->lines, location, text);
        add_sums(&line->sums, &sums);
        if (executed->profile.example_cost > 0) {
            add_access(line, (access_profile){intern_string(run, site->variable), site->kind,
                                              site->space == SPACE_SHARED, executed->profile});
        }
    }
}

// ---- Dispatches ----

static void list_dispatch(kernel_profile *kernel, const dispatch_summary *summary) {
    size_t index = kernel->listed_count;
    kernel->listed_count += kernel->listed_count < MAX_LISTED_DISPATCHES;
    for (; index > 0 && kernel->dispatches[index - 1].sums.seconds < summary->sums.seconds;
         index--) {
        if (index < MAX_LISTED_DISPATCHES) {
            kernel->dispatches[index] = kernel->dispatches[index - 1];
        }
    }
    if (index < MAX_LISTED_DISPATCHES) {
        kernel->dispatches[index] = *summary;
    }
}

void add_dispatch(run_profile *run, const dispatch_message *message) {
    const dispatch_profile *profile = &message->profile;
    kernel_profile *kernel = get_kernel(run, message);
    run->dispatch_count++;
    kernel->dispatch_count++;
    if (profile->logged_workgroup_count == 0) {
        kernel->unprofiled_count += !profile->is_empty;
        return;
    }
    const dispatch_cost cost = estimate_cost(profile);
    dispatch_summary summary = {
        run->dispatch_count,
        profile->workgroup_count,
        profile->logged_workgroup_count,
        {profile->total, profile->operations, profile->dram_sectors, cost.seconds,
         .is_sampled = profile->logged_workgroup_count < profile->workgroup_count}};
    memcpy(summary.sums.unit_seconds, cost.unit_seconds, sizeof cost.unit_seconds);
    kernel->sampled_count += summary.sums.is_sampled;
    add_sums(&run->sums, &summary.sums);
    add_sums(&kernel->sums, &summary.sums);
    list_dispatch(kernel, &summary);
    add_lines(run, kernel, message, &summary.sums);
}

// ---- The end of the run ----

static int compare_times(const profile_sums *first, const profile_sums *second) {
    return (first->seconds < second->seconds) - (first->seconds > second->seconds);
}

static int compare_kernels(const void *first, const void *second) {
    return compare_times(&(*(kernel_profile *const *)first)->sums,
                         &(*(kernel_profile *const *)second)->sums);
}

static int compare_lines(const void *first, const void *second) {
    return compare_times(&((const line_profile *)first)->sums,
                         &((const line_profile *)second)->sums);
}

static void sort_lines(line_table *lines) {
    if (lines->list.count > 0) {
        qsort(lines->list.items, lines->list.count, sizeof *lines->list.items, compare_lines);
    }
}

void finish_profile(run_profile *run) {
    if (run->kernels.count > 0) {
        qsort((void *)run->kernels.items, run->kernels.count, sizeof(void *), compare_kernels);
    }
    sort_lines(&run->lines);
    for (size_t i = 0; i < run->kernels.count; i++) {
        kernel_profile *kernel = run->kernels.items[i];
        sort_lines(&kernel->lines);
        char note[MAX_NOTE_SIZE];
        if (kernel->sampled_count > 0) {
            snprintf(note, sizeof note,
                     "%s: sampled: %" PRIu64 " of %" PRIu64
                     " dispatches were scaled up from some of their workgroups",
                     kernel->name, kernel->sampled_count, kernel->dispatch_count);
            add_note(run, note);
        }
        if (kernel->unprofiled_count > 0) {
            snprintf(note, sizeof note,
                     "%s: not profiled: in %" PRIu64 " of %" PRIu64
                     " dispatches, no whole workgroup fitted in the log",
                     kernel->name, kernel->unprofiled_count, kernel->dispatch_count);
            add_note(run, note);
        }
    }
}
