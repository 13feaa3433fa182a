#define _GNU_SOURCE // pipe2()

#include "collector.h"

#include "output_file.h"
#include "run_profile.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static run_profile run;
static FILE *json_file, *html_file, *messages;
static int write_descriptor; // keeps the pipe from ending between two messages
static pthread_t thread;

static void *receive_messages(void *) {
    for (int next; (next = fgetc(messages)) != EOF;) {
        ungetc(next, messages);
        dispatch_message message;
        if (receive_message(messages, &message)) {
            add_dispatch(&run, &message);
        } else {
            add_note(&run, "not profiled: the dispatches after a process ended within a message");
            while (fgetc(messages) != EOF) { // other processes would block on a full pipe
            }
        }
        free_message(&message);
    }
    return nullptr;
}

// Returns an error number. The thread blocks every signal, because the launcher waits for them.
static int start_thread() {
    sigset_t signals, old_signals;
    sigfillset(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, &old_signals);
    const int error_number = pthread_create(&thread, nullptr, receive_messages, nullptr);
    pthread_sigmask(SIG_SETMASK, &old_signals, nullptr);
    return error_number;
}

static bool report_failure(const char *text) {
    fprintf(stderr, "vkladder-profile: %s\n", text);
    return false;
}

bool start_collector(const char *json_path, const char *html_path) {
    output_file_reserve_standard_streams();
    error_message error;
    json_file = json_path ? output_file_open(json_path, &error) : nullptr;
    if (json_path && !json_file) {
        return report_failure(error.text);
    }
    html_file = html_path ? output_file_open(html_path, &error) : nullptr;
    if (html_path && !html_file) {
        return report_failure(error.text);
    }
    int descriptors[2];
    messages = pipe2(descriptors, O_CLOEXEC) == 0 ? fdopen(descriptors[0], "rb") : nullptr;
    const int error_number = messages ? start_thread() : errno;
    if (!messages || error_number) {
        error_message_set(&error, "cannot receive the profile: %s", strerror(error_number));
        return report_failure(error.text);
    }
    write_descriptor = descriptors[1];
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", getpid(), write_descriptor);
    setenv(PIPE_VARIABLE, path, true);
    return true;
}

bool finish_collector(bool has_unprofiled_parts) {
    close(write_descriptor);
    pthread_join(thread, nullptr);
    if (has_unprofiled_parts) {
        add_note(
            &run,
            "not profiled: the parts that the layer reported as not checked, on standard error");
    }
    finish_profile(&run);
    if (json_file) {
        write_json_report(json_file, &run);
    }
    if (html_file) {
        write_html_report(html_file, &run);
    }
    error_message error;
    const bool is_written = output_file_commit_all(&error);
    if (run.dispatch_count > 0 && !getenv("VKLADDER_PROFILE_QUIET")) {
        write_text_report(stderr, &run);
    }
    return is_written || report_failure(error.text);
}
