// What the layer prints, and what it tells the launcher.
#include "launcher.h"
#include "layer.h"
#include "profile_report.h"
#include "report/message.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static pthread_mutex_t report_mutex = PTHREAD_MUTEX_INITIALIZER;
static hash_map printed; // hashes of the findings so far
static bool has_dispatched;

analysis_mode get_analysis_mode() {
    const char *tool = getenv(TOOL_VARIABLE);
    return tool && strcmp(tool, "profile") == 0 ? MODE_PROFILE : MODE_SANITIZE;
}

// The file outlives a crash, and collects the events of child processes too.
static void notify_launcher(launcher_event event) {
    const char *path = getenv(EVENTS_VARIABLE);
    FILE *file = path ? fopen(path, "a") : nullptr;
    if (file) {
        fputc(event, file);
        fclose(file);
    }
}

// FNV-1a.
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3;
    }
    return hash;
}

// Prints one finding of each kind for a line, or without line information, for an instruction.
static void print_finding(const finding *result, void *) {
    const source_location *location = &result->location;
    const uint64_t position =
        location->line ? location->line : (uint64_t)location->instruction << 32;
    const char *identity = location->line || location->instruction ? location->file : result->text;
    map_value *count =
        map_insert(&printed, hash_bytes((position << 3 | result->kind) * 0x9E3779B97F4A7C15u,
                                        identity, strlen(identity)));
    if (count->number++ == 0) {
        fprintf(stderr, "%s\n", result->text);
        notify_launcher(result->kind == NOT_CHECKED ? EVENT_NOT_CHECKED : EVENT_FINDING);
    }
}

void analyze_dispatch(const dispatch_log *log) {
    pthread_mutex_lock(&report_mutex);
    if (!has_dispatched) {
        has_dispatched = true;
        notify_launcher(EVENT_DISPATCH);
    }
    if (get_analysis_mode() == MODE_SANITIZE) {
        sanitize_dispatch(log, print_finding, nullptr);
    } else {
        dispatch_profile profile = profile_dispatch(log);
        add_dispatch_profile(&profile);
        send_message(log->shader, &profile);
        free(profile.sites);
    }
    pthread_mutex_unlock(&report_mutex);
}

void report_unchecked(const char *reason) {
    finding result = {NOT_CHECKED};
    snprintf(result.text, sizeof result.text, "vkladder analyzer: not checked: %s", reason);
    pthread_mutex_lock(&report_mutex);
    print_finding(&result, nullptr);
    pthread_mutex_unlock(&report_mutex);
}

void report_submission() {
    pthread_mutex_lock(&report_mutex);
    add_submission();
    pthread_mutex_unlock(&report_mutex);
}
