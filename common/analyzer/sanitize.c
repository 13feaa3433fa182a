// Replays a log against shadow memory, which holds the latest accesses to each location. The method
// follows FastTrack (Flanagan and Freund, 2009), with two readers in place of a vector clock.
#include "findings.h"
#include "ordering.h"

#include <stdlib.h>

// Each member is a record's index plus 1, or 0. Of each pair, the first is the newer.
typedef struct shadow_cell {
    uint32_t write;
    uint32_t reads[2], atomic_writes[2];
} shadow_cell;

enum : uint32_t { CELLS_PER_PAGE = 16, MAX_PAGES = 1 << 21 }; // 640 MiB

typedef struct shadow_page {
    shadow_cell cells[CELLS_PER_PAGE];
} shadow_page;

typedef struct sanitizer {
    const dispatch_log *log;
    finding_writer writer;
    ordering order;
    uint32_t cell_size;    // in bytes: that of the shader's narrowest access, up to 4
    hash_map page_indices; // each plus 1
    ARRAY(shadow_page) pages;
    bool is_shadow_full;
} sanitizer;

static shadow_cell *find_cell(sanitizer *state, uint64_t cell_index) {
    uint64_t page = map_get(&state->page_indices, cell_index / CELLS_PER_PAGE).number;
    if (!page && state->pages.count == MAX_PAGES) {
        state->is_shadow_full = true;
        return nullptr;
    }
    if (!page) {
        APPEND(state->pages, (shadow_page){});
        page = map_insert(&state->page_indices, cell_index / CELLS_PER_PAGE)->number =
            state->pages.count;
    }
    return &state->pages.items[page - 1].cells[cell_index % CELLS_PER_PAGE];
}

static bool is_synchronizing(const log_site *site) {
    return site->is_atomic || site->is_volatile;
}

// Two atomics do not conflict, and neither do two stores of the same value.
static void check_conflict(sanitizer *state, const log_record *record, uint32_t earlier_access) {
    if (!earlier_access) {
        return;
    }
    const log_record *earlier = get_record(state->log, earlier_access - 1);
    const log_site *site = get_site(state->log, record),
                   *earlier_site = get_site(state->log, earlier);
    if (!(is_synchronizing(site) && is_synchronizing(earlier_site)) &&
        !(site->has_value && earlier_site->has_value && record->tag == earlier->tag) &&
        !(state->writer.reported_kinds[get_site_index(record)] >> DATA_RACE & 1) &&
        !happens_before(&state->order, earlier_access - 1)) {
        report_race(&state->writer, record, earlier);
    }
}

// Keeps the newest access, and one that is as far from it as possible: by another invocation, and
// better still by another subgroup or workgroup.
static void insert_access(const sanitizer *state, uint32_t pair[2], const log_record *record) {
    uint32_t distances[2] = {};
    for (int i = 0; i < 2 && pair[i]; i++) {
        const log_record *other = get_record(state->log, pair[i] - 1);
        const bool is_concurrent =
            state->order.barrier_counts[pair[i] - 1] == state->order.current.barrier_count;
        distances[i] = other->workgroup != record->workgroup ? UINT32_MAX
                       : is_concurrent ? get_invocation(other) ^ get_invocation(record)
                                       : 0;
    }
    pair[1] = distances[0] >= distances[1] ? pair[0] : pair[1];
    pair[0] = state->order.record_index + 1;
}

static void check_cell(sanitizer *state, const log_record *record, shadow_cell *cell) {
    const log_site *site = get_site(state->log, record);
    if (site->space == SPACE_SHARED && site->kind != SITE_WRITE && !site->is_initialized &&
        !cell->write && !cell->atomic_writes[0]) {
        report_uninitialized_read(&state->writer, record);
    }
    check_conflict(state, record, cell->write);
    for (int i = 0; i < 2; i++) {
        check_conflict(state, record, cell->atomic_writes[i]);
        check_conflict(state, record, site->kind == SITE_READ ? 0 : cell->reads[i]);
    }
    if (site->kind == SITE_READ) {
        insert_access(state, cell->reads, record);
    } else if (is_synchronizing(site)) {
        insert_access(state, cell->atomic_writes, record);
    } else {
        *cell = (shadow_cell){state->order.record_index + 1};
    }
}

static void check_access(sanitizer *state, const log_record *record) {
    const log_site *site = get_site(state->log, record);
    const resolved_access access = record->header & OUT_OF_BOUNDS
                                       ? (resolved_access){}
                                       : resolve_access(state->log, record, state->writer.cache);
    if (!access.is_in_bounds) {
        if (site->kind != SITE_ACQUIRE) {
            report_out_of_bounds(&state->writer, record);
        }
        return;
    }
    for (uint32_t offset = 0; site->kind != SITE_ACQUIRE && offset < site->size;
         offset += state->cell_size) {
        shadow_cell *cell = find_cell(state, (access.location + offset) / state->cell_size);
        if (cell) {
            check_cell(state, record, cell);
        }
    }
    synchronize_record(&state->order, access.location);
}

// Every invocation of a workgroup must pass the same barriers in the same order before it exits.
// A barrier's tag distinguishes the calls of its function.
static void check_barrier_or_exit(sanitizer *state, const log_record *record) {
    workgroup_state *workgroup = state->order.workgroup;
    const uint32_t barrier_count = state->order.invocation->barrier_count;
    const bool is_exit = get_site(state->log, record)->kind == SITE_EXIT;
    if (barrier_count < workgroup->barrier_records.count) {
        const log_record *first =
            get_record(state->log, workgroup->barrier_records.items[barrier_count]);
        if (get_site_index(first) != get_site_index(record) || first->tag != record->tag) {
            report_divergent_barrier(&state->writer, first, record);
        }
    } else if (is_exit && !workgroup->exit_record) {
        workgroup->exit_record = record;
    } else if (!is_exit && workgroup->exit_record) {
        report_divergent_barrier(&state->writer, record, workgroup->exit_record);
    }
}

static void report_gaps(const sanitizer *state) {
    const instrumented_shader *shader = state->log->shader;
    const source_location whole_shader = {shader->name};
    for (size_t i = 0; i < shader->unchecked.count; i++) {
        const unchecked_instruction *gap = &shader->unchecked.items[i];
        report_not_checked(&state->writer, gap->location, "instruction %u, with opcode %u: %s",
                           gap->location.instruction, gap->opcode, gap->reason);
    }
    if (state->log->record_count > shader->record_capacity) {
        report_not_checked(&state->writer, whole_shader,
                           "a dispatch filled the log of %u records, and only the bounds of its "
                           "later accesses were checked. Use a smaller input",
                           shader->record_capacity);
    } else if (state->is_shadow_full || state->order.is_exhausted) {
        report_not_checked(&state->writer, whole_shader,
                           "a dispatch %s to be checked for races in full. Use a smaller input",
                           state->is_shadow_full ? "accessed too much memory"
                                                 : "had too many releases and acquires");
    }
}

void sanitize_dispatch(const dispatch_log *log, void (*report)(const finding *, void *user_data),
                       void *user_data) {
    const size_t site_count = log->shader->sites.count;
    sanitizer state = {log,
                       {log, report, user_data, allocate_zeroed(site_count, 1),
                        (const memory_range **)allocate_zeroed(site_count, sizeof(memory_range *))},
                       create_ordering(log),
                       .cell_size = 4};
    for (size_t i = 1; i < site_count; i++) {
        const log_site *site = &log->shader->sites.items[i];
        while (site->space != SPACE_LOCAL && site->space != SPACE_IMAGE &&
               site->size % state.cell_size != 0) {
            state.cell_size /= 2;
        }
    }
    for (uint32_t i = 0; i < get_record_count(log); i++) {
        const log_record *record = get_record(log, i);
        const log_site *site = get_site(log, record);
        begin_record(&state.order, i);
        if (site->kind == SITE_BARRIER || site->kind == SITE_EXIT) {
            check_barrier_or_exit(&state, record);
        }
        if (site->space == SPACE_NONE) {
            synchronize_record(&state.order, 0);
        } else {
            check_access(&state, record);
        }
    }
    for (size_t i = 1; i < site_count; i++) {
        if (log->buffer[i].header && log->shader->sites.items[i].kind == SITE_LOOP) {
            report_endless_loop(&state.writer, &log->buffer[i]);
        } else if (log->buffer[i].header && log->shader->sites.items[i].kind != SITE_ACQUIRE) {
            report_out_of_bounds(&state.writer, &log->buffer[i]);
        }
    }
    report_gaps(&state);
    free_ordering(&state.order);
    free(state.writer.reported_kinds);
    free((void *)state.writer.cache);
    free(state.page_indices.entries);
    free(state.pages.items);
}
