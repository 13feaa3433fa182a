// Runs the sanitizer on an answer's log, and explains one finding to a learner.
#include "log.h"
#include "log_checks.h"
#include "shader_scan.h"

#include <stdlib.h>
#include <string.h>

// A cause precedes its effects: without a barrier, a read is often uninitialized too.
static const struct {
    finding_kind kind;
    const char *explanation;
} explanations[] = {
    {ENDLESS_LOOP, "Check that the loop's condition can become false."},
    {OUT_OF_BOUNDS_ACCESS, "An index must be less than the array's length, in every invocation."},
    {DIVERGENT_BARRIER, "All invocations of a workgroup must reach the same barrier()."},
    {DATA_RACE,
     "Either access can come first. barrier() orders the accesses of one workgroup, and\n"
     "atomic functions let any invocations update the same word."},
    {UNINITIALIZED_READ,
     "Shared memory starts with arbitrary values. Write it before you read it."},
    {NOT_CHECKED, "Use only the features that the puzzles introduce."},
};

// The first finding of each kind. The text of the others is empty.
typedef struct first_findings {
    finding of_kind[ENDLESS_LOOP + 1];
} first_findings;

static void keep_first_finding(const finding *found, void *user_data) {
    finding *first = &((first_findings *)user_data)->of_kind[found->kind];
    if (!first->text[0]) {
        *first = *found;
    }
}

// ---- Before the sanitizer ----

static bool check_bindings(const dispatch_log *log, error_message *error) {
    for (uint32_t i = 0; i < get_record_count(log); i++) {
        const log_site *site = get_site(log, get_record(log, i));
        if (site->space == SPACE_BINDING && site->binding >= PUZZLE_BINDING_COUNT) {
            return REPORT_AT_SITE(
                error, site,
                "unknown buffer: a puzzle has only the buffers of puzzle.glsl, and not %.60s.",
                site->variable ? site->variable : "this one");
        }
    }
    return true;
}

static bool has_altered_execution(const dispatch_log *log) {
    bool is_altered = false;
    for (size_t i = 1; i < log->shader->sites.count; i++) {
        is_altered |= log->buffer[i].header != 0;
    }
    for (uint32_t i = 0; i < get_record_count(log); i++) {
        is_altered |= (get_record(log, i)->header & OUT_OF_BOUNDS) != 0;
    }
    return is_altered;
}

// The shader checks an index against its whole buffer, so that the table of results can show an
// overwritten guard word. This makes the record describe the array without the guard words.
static void exclude_guard_words(const access_log *log, log_record *record) {
    const log_site *site = get_site(&log->dispatch, record);
    if (site->space != SPACE_BINDING || site->binding >= PUZZLE_BINDING_COUNT ||
        site->array_strides[0] != sizeof(uint32_t)) {
        return;
    }
    const uint32_t length = (uint32_t)(log->arrays[site->binding].size / sizeof(uint32_t));
    const uint32_t index =
        record->header & OUT_OF_BOUNDS ? record->low : record->low / (uint32_t)sizeof(uint32_t);
    if (index >= length) {
        *record = (log_record){record->header | OUT_OF_BOUNDS, record->workgroup, index,
                               (uint16_t)length};
    }
}

// ---- Race conditions between atomics ----

static bool is_same_variable(const log_site *first, const log_site *second) {
    return first->space == second->space && first->binding == second->binding &&
           first->array_offset == second->array_offset && first->variable == second->variable;
}

// Atomics never form a data race, yet one that reads a total while others still add to it returns a
// partial sum. Allocation, where each uses its own result, is correct in any order, and so is a
// read that a compare-and-swap confirms.
static bool reads_total(const gpu_shader *answer, const instrumented_shader *shader,
                        const log_site *site) {
    bool has_role[ATOMIC_FETCHES + 1] = {};
    for (size_t i = 1; i < shader->sites.count; i++) {
        const log_site *other = &shader->sites.items[i];
        if (other->is_atomic && other->kind != SITE_WRITE && is_same_variable(site, other)) {
            has_role[get_atomic_role(answer, other)] = true;
        }
    }
    const atomic_role role = get_atomic_role(answer, site);
    return role != ATOMIC_ACCUMULATES &&
           (has_role[ATOMIC_ACCUMULATES] || (role == ATOMIC_READS && !has_role[ATOMIC_COMPARES]));
}

// Replays the log once more, with each atomic that reads a total as an ordinary read.
static bool check_atomic_order(const gpu_shader *answer, const dispatch_log *log,
                               error_message *error) {
    instrumented_shader shader = *log->shader;
    shader.sites.items = allocate_zeroed(shader.sites.count, sizeof(log_site));
    bool has_changed_site = false;
    for (size_t i = 1; i < shader.sites.count; i++) {
        log_site *site = &shader.sites.items[i];
        *site = log->shader->sites.items[i];
        if (site->is_atomic && site->kind != SITE_ACQUIRE &&
            reads_total(answer, log->shader, site)) {
            site->kind = SITE_READ;
            site->is_atomic = false;
            has_changed_site = true;
        }
    }
    first_findings findings = {};
    if (has_changed_site) {
        dispatch_log changed_log = *log;
        changed_log.shader = &shader;
        sanitize_dispatch(&changed_log, keep_first_finding, &findings);
    }
    free(shader.sites.items);
    const finding *race = &findings.of_kind[DATA_RACE];
    const char *details = strstr(race->text, "data race: ");
    return !details ||
           REPORT_AT_SITE(error, race,
                          "race condition: %.250s.\nBoth accesses are atomic, but either can come "
                          "first, so the value that is read may be incomplete.",
                          details + strlen("data race: "));
}

bool check_correctness(const gpu_shader *answer, access_log *log, bool *was_altered,
                       error_message *error) {
    const dispatch_log *dispatch = &log->dispatch;
    *was_altered = has_altered_execution(dispatch);
    if (!check_bindings(dispatch, error)) {
        return false;
    }
    for (uint32_t i = 0; i < get_record_count(dispatch); i++) {
        exclude_guard_words(log, &log->records[MAX_SITES + i]);
    }
    first_findings findings = {};
    sanitize_dispatch(dispatch, keep_first_finding, &findings);
    if (dispatch->record_count > LOG_CAPACITY && !findings.of_kind[ENDLESS_LOOP].text[0]) {
        return REPORT_AT_SITE(error, get_site(dispatch, get_record(dispatch, LOG_CAPACITY - 1)),
                              "log overflow: the shader made more than %u memory accesses.",
                              LOG_CAPACITY);
    }
    for (size_t i = 0; i < sizeof explanations / sizeof *explanations; i++) {
        const char *text = findings.of_kind[explanations[i].kind].text;
        if (text[0]) {
            return error_message_set(error, "%.350s.\n%s", text, explanations[i].explanation);
        }
    }
    return check_atomic_order(answer, dispatch, error);
}
