// vkladder-sanitize and vkladder-profile: run a program with the analyzer's layer enabled.
#define _GNU_SOURCE // vasprintf(), O_PATH

#include "launcher.h"
#include "report/collector.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROGRAM "vkladder-" TOOL

// The last three are a shell's.
enum {
    EXIT_USAGE = 2,
    EXIT_FINDING = 66,
    EXIT_NOT_EXECUTABLE = 126,
    EXIT_NOT_FOUND = 127,
    EXIT_SIGNAL = 128
};

static const char *const usage =
    IS_PROFILER ? "usage: " PROGRAM " [--json FILE] [--html FILE] PROGRAM [ARG...]\n\n"
                  "Runs a Vulkan program, and counts its compute shaders' memory requests on a "
                  "model GPU.\n\n"
                  "  --json FILE  write one JSON object per source line\n"
                  "  --html FILE  write a page with the annotated source and a roofline\n\n"
                  "exit status: that of PROGRAM\n"
                : "usage: " PROGRAM " PROGRAM [ARG...]\n\n"
                  "Runs a Vulkan program, and reports its compute shaders' data races, accesses "
                  "out of bounds,\n"
                  "reads of uninitialized shared memory and divergent barriers.\n\n"
                  "exit status: 66 after a finding, or else that of PROGRAM\n";

[[noreturn]] static void exit_with_errno(int status, const char *subject) {
    fprintf(stderr, PROGRAM ": %s: %s\n", subject, strerror(errno));
    exit(status);
}

// The result is for free().
[[gnu::format(printf, 1, 2)]] static char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        exit_with_errno(EXIT_FAILURE, "cannot allocate memory");
    }
    return text;
}

// Frees `value`.
static void set_variable(const char *name, char *value) {
    setenv(name, value, true);
    free(value);
}

static void prepend_to_variable(const char *name, const char *item) {
    const char *old_value = getenv(name);
    set_variable(name,
                 format_text("%s%s%s", item, old_value ? ":" : "", old_value ? old_value : ""));
}

// Returns a path by which other processes can open one of the launcher's file descriptors.
static char *get_descriptor_path(int descriptor) {
    return format_text("/proc/%d/fd/%d", getpid(), descriptor);
}

// The layer is in vkladder/ beside the launcher in a build tree, and in lib/ once installed.
static char *find_layer_directory() {
    char *directory = realpath("/proc/self/exe", nullptr);
    if (!directory) {
        exit_with_errno(EXIT_FAILURE, "/proc/self/exe");
    }
    *strrchr(directory, '/') = '\0';
    char *path = format_text("%s/vkladder/analyzer.json", directory);
    if (access(path, R_OK) != 0) {
        free(path);
        path = format_text("%s/../lib/vkladder/analyzer.json", directory);
    }
    free(directory);
    if (access(path, R_OK) != 0) {
        exit_with_errno(EXIT_FAILURE, path);
    }
    *strrchr(path, '/') = '\0';
    return path;
}

static void enable_layer() {
    char *directory = find_layer_directory();
    if (strchr(directory, ':')) { // the loader would split the path there
        const int descriptor = open(directory, O_PATH | O_CLOEXEC);
        free(directory);
        directory = get_descriptor_path(descriptor);
    }
    prepend_to_variable(getenv("VK_LAYER_PATH") ? "VK_LAYER_PATH" : "VK_ADD_LAYER_PATH", directory);
    prepend_to_variable("VK_INSTANCE_LAYERS", "VK_LAYER_VKLADDER_analyzer");
    setenv(TOOL_VARIABLE, TOOL, true);
    free(directory);
}

// Returns the program's arguments.
static char **parse_options(char **arguments, const char **json_path, const char **html_path) {
    for (; *arguments && (*arguments)[0] == '-'; arguments += 2) {
        const char **path = strcmp(*arguments, "--json") == 0   ? json_path
                            : strcmp(*arguments, "--html") == 0 ? html_path
                                                                : nullptr;
        if (strcmp(*arguments, "--") == 0) {
            return arguments + 1;
        }
        if (strcmp(*arguments, "--help") == 0) {
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        }
        if (!path || !IS_PROFILER || !arguments[1]) {
            fprintf(stderr, PROGRAM ": %s is not an option, or lacks its value\n%s", *arguments,
                    usage);
            exit(EXIT_USAGE);
        }
        *path = arguments[1];
    }
    return arguments;
}

// The launcher outlives the program, to print the summary. A terminal sends its signals to both,
// and a signal that another process sends to the launcher is forwarded.
static int run_program(char **arguments) {
    sigset_t signals, old_signals;
    sigemptyset(&signals);
    const int awaited[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    for (size_t i = 0; i < sizeof awaited / sizeof *awaited; i++) {
        sigaddset(&signals, awaited[i]);
    }
    signal(SIGCHLD, SIG_DFL); // if it were ignored, the exit status would be discarded
    sigprocmask(SIG_BLOCK, &signals, &old_signals);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &old_signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child;
    const int error = posix_spawnp(&child, arguments[0], nullptr, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    if (error) {
        errno = error;
        exit_with_errno(error == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_EXECUTABLE, arguments[0]);
    }
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        siginfo_t received;
        if (sigwaitinfo(&signals, &received) > 0 && received.si_code == SI_USER) {
            kill(child, received.si_signo);
        }
    }
    if (WIFSIGNALED(status)) {
        fprintf(stderr, PROGRAM ": %s ended by a signal: %s\n", arguments[0],
                strsignal(WTERMSIG(status)));
        return EXIT_SIGNAL + WTERMSIG(status);
    }
    return WEXITSTATUS(status);
}

int main(int, char **argv) {
    const char *json_path = nullptr, *html_path = nullptr;
    char **arguments = parse_options(argv + 1, &json_path, &html_path);
    if (!arguments[0]) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
#if IS_PROFILER
    if (!start_collector(json_path, html_path)) {
        return EXIT_USAGE;
    }
#endif
    // The file has no name, so nothing is left behind however the launcher ends.
    FILE *events = tmpfile();
    if (!events) {
        exit_with_errno(EXIT_FAILURE, "cannot create a temporary file");
    }
    fcntl(fileno(events), F_SETFD, FD_CLOEXEC);
    set_variable(EVENTS_VARIABLE, get_descriptor_path(fileno(events)));
    enable_layer();
    const int status = run_program(arguments);

    unsigned counts[256] = {};
    for (int event; (event = fgetc(events)) != EOF;) {
        counts[event]++;
    }
    fclose(events);
    const unsigned finding_count = counts[EVENT_FINDING], gap_count = counts[EVENT_NOT_CHECKED];
#if IS_PROFILER
    if (!finish_collector(gap_count > 0) && status == EXIT_SUCCESS) {
        return EXIT_FAILURE;
    }
#endif
    if (!counts[EVENT_DISPATCH] && !gap_count) {
        fprintf(stderr, PROGRAM ": not checked: %s ran no compute dispatch through the layer\n",
                arguments[0]);
    } else if (!IS_PROFILER) {
        fprintf(stderr, PROGRAM ": %u finding%s%s\n", finding_count, finding_count == 1 ? "" : "s",
                gap_count ? ", and parts that were not checked" : "");
    }
    return finding_count ? EXIT_FINDING : status;
}
