#define _XOPEN_SOURCE 700

#include "output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int MAX_LINK_COUNT = 40;
constexpr int MAX_OUTPUT_COUNT = 64;

typedef struct output_file {
    FILE *file;
    char path[PATH_MAX];           // with symbolic links followed
    char temporary_path[PATH_MAX]; // empty if the file is written directly
} output_file;

// Global, because exit and signal handlers take no arguments.
static output_file outputs[MAX_OUTPUT_COUNT];
static volatile sig_atomic_t output_count;

static void remove_temporary_files(void) {
    for (; output_count > 0; output_count--) {
        unlink(outputs[output_count - 1].temporary_path);
    }
}

static void handle_fatal_signal(int signal_number) {
    remove_temporary_files();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void install_cleanup_handlers(void) {
    static const int signals[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE,
                                  SIGXFSZ, SIGABRT, SIGSEGV, SIGBUS,  SIGFPE};
    static bool is_registered;
    is_registered = is_registered || atexit(remove_temporary_files) == 0;
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        // A signal that is already ignored or handled, as under nohup, stays that way.
        struct sigaction action;
        if (sigaction(signals[i], nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
            action.sa_handler = handle_fatal_signal;
            sigaction(signals[i], &action, nullptr);
        }
    }
}

void output_file_reserve_standard_streams(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) { // open() returns the lowest free descriptor
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

// ---- Paths ----

bool path_has_extension(const char *path, const char *extension) {
    const size_t length = strlen(path), extension_length = strlen(extension);
    return length >= extension_length &&
           strcasecmp(path + length - extension_length, extension) == 0;
}

// The length of the directory part of `path`, with its last slash.
static int get_directory_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

static bool is_same_file(const char *path, const char *other_path) {
    struct stat status, other;
    return stat(path, &status) == 0 && stat(other_path, &other) == 0 &&
           status.st_dev == other.st_dev && status.st_ino == other.st_ino;
}

// Also true of two paths in one directory whose files do not exist yet.
static bool is_same_directory(const char *path, const char *other_path) {
    char directory[PATH_MAX], other[PATH_MAX];
    snprintf(directory, PATH_MAX, "%.*s.", get_directory_length(path), path);
    snprintf(other, PATH_MAX, "%.*s.", get_directory_length(other_path), other_path);
    return is_same_file(directory, other);
}

// Follows symbolic links, because renaming onto one would replace it. Unlike realpath(), this also
// follows a link to a file that does not exist yet. Stops at /dev/fd/N and returns N, or else -1.
static int resolve_path(char path[PATH_MAX]) {
    char link[PATH_MAX];
    for (int i = 0; i < MAX_LINK_COUNT; i++) {
        const char *name = path + get_directory_length(path);
        char *end;
        const long descriptor = strtol(name, &end, 10);
        if (end > name && !*end && descriptor <= INT_MAX && is_same_directory(path, "/dev/fd/")) {
            return (int)descriptor;
        }
        const ssize_t length = readlink(path, link, sizeof link);
        if (length <= 0) {
            break;
        }
        const size_t prefix_length = link[0] == '/' ? 0 : (size_t)(name - path);
        snprintf(path + prefix_length, PATH_MAX - prefix_length, "%.*s", (int)length, link);
    }
    return -1;
}

// ---- Opening: these return nullptr with errno set ----

// Writes at the descriptor's own offset. Reopening its file would truncate a log opened with >>.
static FILE *open_descriptor(int descriptor, const char *path) {
    const bool is_stdout = descriptor == STDOUT_FILENO || is_same_file(path, "/dev/fd/1");
    const bool is_stderr = is_same_file(path, "/dev/fd/2");
    const bool is_inherited = fcntl(descriptor, F_GETFD) == 0; // the program's own have FD_CLOEXEC
    const bool is_writable = (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
    errno = EBADF;
    if (!is_inherited || !is_writable) {
        return nullptr;
    }
    return is_stdout   ? stdout
           : is_stderr ? stderr
                       : fdopen(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), "wb");
}

static FILE *open_path(output_file *output) {
    struct stat old;
    const bool exists = stat(output->path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) { // a device or a pipe is not replaced; a directory fails
        return fopen(output->path, "wbe");
    }
    const bool is_stdout = is_same_file(output->path, "/dev/fd/1"); // --output log >>log
    if (is_stdout || is_same_file(output->path, "/dev/fd/2")) {
        return open_descriptor(is_stdout ? STDOUT_FILENO : STDERR_FILENO, output->path);
    }
    if (access(output->path, W_OK) != 0 && errno != ENOENT) { // rename() ignores permissions
        return nullptr;
    }
    // The temporary file is in the same directory, because rename() stays within a file system.
    install_cleanup_handlers();
    FILE *file;
    unsigned attempt = 0;
    do {
        snprintf(output->temporary_path, PATH_MAX, "%.*s.partial-%ld-%u",
                 get_directory_length(output->path), output->path, (long)getpid(), attempt++);
        file = fopen(output->temporary_path, "wbxe");
    } while (!file && errno == EEXIST);
    if (file && exists) {
        fchmod(fileno(file), old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    return file;
}

// Outputs that are written directly follow each other. A renamed file would discard the other.
static bool have_conflict(const output_file *first, const output_file *second) {
    const bool same_name = strcmp(first->path + get_directory_length(first->path),
                                  second->path + get_directory_length(second->path)) == 0;
    return (first->temporary_path[0] || second->temporary_path[0]) &&
           (is_same_file(first->path, second->path) ||
            (same_name && is_same_directory(first->path, second->path)));
}

// Discards every open output, and returns false.
static bool report_failure(const char *path, const char *cause, error_message *error) {
    remove_temporary_files();
    return error_message_set(error, "cannot write %.300s: %s",
                             strcmp(path, "/dev/fd/1") == 0 ? "standard output" : path, cause);
}

FILE *output_file_open(const char *path, error_message *error) {
    if (!path[0] || output_count == MAX_OUTPUT_COUNT) {
        report_failure(path, path[0] ? "the limit is 64 output files" : "the name is empty", error);
        return nullptr;
    }
    output_file *output = &outputs[output_count];
    *output = (output_file){};
    output_count++;
    snprintf(output->path, PATH_MAX, "%s", strcmp(path, "-") == 0 ? "/dev/fd/1" : path);
    const int descriptor = resolve_path(output->path);
    output->file = descriptor >= 0 ? open_descriptor(descriptor, output->path) : open_path(output);
    if (!output->file) {
        report_failure(output->path,
                       errno == ENOENT ? "its directory does not exist" : strerror(errno), error);
        return nullptr;
    }
    for (const output_file *other = outputs; other < output; other++) {
        if (have_conflict(other, output)) {
            report_failure(path, "another output goes to the same file", error);
            return nullptr;
        }
    }
    return output->file;
}

bool output_file_uses_stream(const FILE *stream) {
    for (int i = 0; i < output_count; i++) {
        if (outputs[i].file == stream) {
            return true;
        }
    }
    return false;
}

bool output_file_commit_all(error_message *error) {
    for (const output_file *output = outputs; output < outputs + output_count; output++) {
        FILE *file = output->file;
        const bool failed_earlier = ferror(file);
        if ((file == stdout || file == stderr ? fflush(file) : fclose(file)) != 0) {
            return report_failure(output->path, strerror(errno), error);
        }
        if (failed_earlier) {
            return report_failure(output->path, "a write failed; is the disk full?", error);
        }
    }
    for (; output_count > 0; output_count--) {
        const output_file *output = &outputs[output_count - 1];
        if (output->temporary_path[0] && rename(output->temporary_path, output->path) != 0) {
            return report_failure(output->path, strerror(errno), error);
        }
    }
    return true;
}
