#define _XOPEN_SOURCE 700

#include "output_file.h"

#include <dirent.h>
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

// Each test runs in a directory of its own, so that it can count what was left there.
static char directory_name[32];

static int enter_new_directory(void **) {
    snprintf(directory_name, sizeof directory_name, "output-XXXXXX");
    return mkdtemp(directory_name) ? chdir(directory_name) : -1;
}

static int count_files(bool should_remove) {
    DIR *listing = opendir(".");
    int count = 0;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            count += !should_remove || remove(entry->d_name) == 0;
        }
    }
    return listing && closedir(listing) == 0 ? count : -1;
}

static int remove_directory(void **) {
    count_files(true);
    return chdir("..") || rmdir(directory_name);
}

static FILE *open_with_text(const char *path, const char *text) {
    error_message error;
    FILE *file = output_file_open(path, &error);
    if (!file) {
        fail_msg("%s", error.text);
    }
    fputs(text, file);
    return file;
}

static void save_text(const char *path, const char *text) {
    error_message error;
    open_with_text(path, text);
    assert_true(output_file_commit_all(&error));
}

static void assert_file_equals(const char *path, const char *expected) {
    char text[16] = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(text, 1, sizeof text - 1, file), strlen(expected));
    fclose(file);
    assert_string_equal(text, expected);
}

static void assert_open_fails(const char *path, const char *cause) {
    error_message error;
    assert_null(output_file_open(path, &error));
    assert_non_null(strstr(error.text, path));
    assert_non_null(strstr(error.text, cause));
}

static mode_t get_mode(const char *path) {
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status.st_mode;
}

// Runs `terminate` in a child that is replacing a file, and returns its wait status.
static int terminate_while_writing(void (*terminate)(FILE *file, int argument), int argument) {
    save_text("out", "old");
    fflush(nullptr);
    pid_t child = fork();
    if (child == 0) {
        terminate(open_with_text("out", "new"), argument);
        _exit(99);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_file_equals("out", "old");
    assert_int_equal(count_files(false), 1);
    return status;
}

static void call_exit(FILE *file, int status) {
    fflush(file);
    exit(status);
}

static void raise_signal(FILE *file, int signal_number) {
    fflush(file);
    raise(signal_number);
}

// A limit on file size makes writes fail as a full disk does.
static void fill_disk(FILE *file, int bytes) {
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1, 1});
    fprintf(file, "%*s", bytes, "");
    error_message error;
    _exit(!output_file_commit_all(&error) && strstr(error.text, "cannot write out") ? 0 : 1);
}

static void test_replaces_file_on_commit(void **) {
    error_message error;
    save_text("out", "old and long");
    FILE *file = open_with_text("out", "new");
    fflush(file);
    assert_file_equals("out", "old and long");
    assert_true(output_file_commit_all(&error));
    assert_file_equals("out", "new");
    assert_int_equal(count_files(false), 1);
}

static void test_keeps_old_file_on_exit(void **) {
    assert_int_equal(WEXITSTATUS(terminate_while_writing(call_exit, 3)), 3);
}

static void test_keeps_old_file_on_signal(void **) {
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        signal(signals[i], SIG_DFL); // background jobs inherit some as ignored
        int status = terminate_while_writing(raise_signal, signals[i]);
        assert_true(WIFSIGNALED(status));
        assert_int_equal(WTERMSIG(status), signals[i]);
    }
}

static void test_keeps_ignored_signals(void **) {
    signal(SIGHUP, SIG_IGN);
    save_text("out", "new");
    assert_true(signal(SIGHUP, SIG_DFL) == SIG_IGN);
}

static void test_keeps_old_file_on_full_disk(void **) {
    assert_int_equal(terminate_while_writing(fill_disk, 10), 0); // fails on closing
    assert_int_equal(terminate_while_writing(fill_disk, 100000), 0);
}

static void test_respects_umask_and_permissions(void **) {
    mode_t old_mask = umask(027);
    save_text("out", "old");
    assert_int_equal(get_mode("out") & 0777, 0640);
    assert_int_equal(chmod("out", 0604), 0);
    save_text("out", "new");
    assert_int_equal(get_mode("out") & 0777, 0604);
    umask(old_mask);
}

static void test_follows_links(void **) {
    assert_int_equal(mkdir("inner", 0777), 0);
    assert_int_equal(symlink("inner/second", "first"), 0);
    assert_int_equal(symlink("../out", "inner/second"), 0);
    save_text("first", "created");
    assert_file_equals("out", "created");
    save_text("first", "replaced");
    assert_file_equals("out", "replaced");
    assert_true(S_ISLNK(get_mode("first")) && S_ISLNK(get_mode("inner/second")));
    assert_int_equal(remove("inner/second"), 0);
}

static void test_writes_pipe_directly(void **) {
    assert_int_equal(mkfifo("pipe", 0666), 0);
    int read_end = open("pipe", O_RDONLY | O_NONBLOCK);
    save_text("pipe", "new");
    char text[8] = {0};
    assert_int_equal(read(read_end, text, sizeof text - 1), 3);
    assert_string_equal(text, "new");
    assert_true(S_ISFIFO(get_mode("pipe")));
    close(read_end);
}

static void test_writes_dash_to_stdout(void **) {
    error_message error;
    assert_ptr_equal(output_file_open("-", &error), stdout);
    assert_true(output_file_commit_all(&error));
    assert_int_not_equal(fcntl(STDOUT_FILENO, F_GETFD), -1);
    assert_int_equal(count_files(false), 0);
}

static void test_rejects_bad_paths(void **) {
    assert_int_equal(mkdir("inner", 0777), 0);
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_open_fails("inner", "directory");
    assert_open_fails("missing/out", "directory does not exist");
    assert_open_fails("missing/", "directory does not exist");
    assert_open_fails("loop", "link");
    assert_open_fails("", "empty");
    assert_int_equal(count_files(false), 2);
}

static void test_rejects_read_only_file(void **) {
    if (geteuid() == 0) {
        skip(); // nothing is read-only to root
    }
    save_text("out", "old");
    assert_int_equal(chmod("out", 0444), 0);
    assert_open_fails("out", "denied");
}

static void test_matches_extensions(void **) {
    assert_true(path_has_extension("life.GIF", ".gif"));
    assert_false(path_has_extension("life.gif.txt", ".gif"));
    assert_false(path_has_extension("gif", ".gif"));
}

// As after `3>>log`, whether the path is /dev/fd/3 or a link to it.
static void test_appends_to_inherited_descriptor(void **) {
    save_text("log", "a");
    const int descriptor = open("log", O_WRONLY | O_APPEND);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    assert_int_equal(symlink(path, "link"), 0);
    save_text(path, "b");
    save_text("link", "c");
    assert_file_equals("log", "abc");
    assert_int_equal(count_files(false), 2);

    open_with_text(path, "");
    assert_open_fails("log", "same file");
    assert_int_equal(close(descriptor), 0);
}

static void test_rejects_descriptor_that_is_not_inherited(void **) {
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(open_with_text("out", "new")));
    assert_open_fails(path, "Bad file descriptor");
    assert_open_fails("/dev/fd/999", "Bad file descriptor");
    assert_int_equal(count_files(false), 0);
}

static void test_rejects_two_outputs_to_one_file(void **) {
    assert_int_equal(symlink("out", "link"), 0);
    const char *const aliases[] = {"out", "./out", "link"};
    for (int file_count = 1; file_count <= 2; file_count++) { // before and after "out" exists
        for (size_t i = 0; i < sizeof aliases / sizeof *aliases; i++) {
            open_with_text("out", "new");
            assert_open_fails(aliases[i], "same file");
            assert_int_equal(count_files(false), file_count);
        }
        save_text("out", "old");
    }
}

static void test_commits_all_outputs_or_none(void **) {
    error_message error;
    open_with_text("first", "1");
    save_text("second", "2");
    assert_file_equals("first", "1");
    assert_file_equals("second", "2");

    open_with_text("first", "new");
    open_with_text("/dev/full", "new");
    open_with_text("second", "new");
    assert_false(output_file_commit_all(&error));
    assert_file_equals("first", "1");
    assert_file_equals("second", "2");
    assert_int_equal(count_files(false), 2);
}

#define IN_NEW_DIRECTORY(test) \
    cmocka_unit_test_setup_teardown(test, enter_new_directory, remove_directory)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_NEW_DIRECTORY(test_replaces_file_on_commit),
        IN_NEW_DIRECTORY(test_keeps_old_file_on_exit),
        IN_NEW_DIRECTORY(test_keeps_old_file_on_signal),
        IN_NEW_DIRECTORY(test_keeps_ignored_signals),
        IN_NEW_DIRECTORY(test_keeps_old_file_on_full_disk),
        IN_NEW_DIRECTORY(test_respects_umask_and_permissions),
        IN_NEW_DIRECTORY(test_follows_links),
        IN_NEW_DIRECTORY(test_writes_pipe_directly),
        IN_NEW_DIRECTORY(test_writes_dash_to_stdout),
        IN_NEW_DIRECTORY(test_rejects_bad_paths),
        IN_NEW_DIRECTORY(test_rejects_read_only_file),
        IN_NEW_DIRECTORY(test_appends_to_inherited_descriptor),
        IN_NEW_DIRECTORY(test_rejects_descriptor_that_is_not_inherited),
        IN_NEW_DIRECTORY(test_rejects_two_outputs_to_one_file),
        IN_NEW_DIRECTORY(test_commits_all_outputs_or_none),
        cmocka_unit_test(test_matches_extensions),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
