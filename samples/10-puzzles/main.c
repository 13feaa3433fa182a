// Twenty small shaders to complete or to debug. This program checks them, and shows the next one.
#define _POSIX_C_SOURCE 200809L

#include "checker.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

constexpr int NO_PUZZLE = -1;

static const char *const status_names[] = {
    [PUZZLE_SOLVED] = "solved",
    [PUZZLE_SKIPPED] = "skipped",
    [PUZZLE_REJECTED] = "does not run",
    [PUZZLE_HAS_BUG] = "has a bug",
    [PUZZLE_WRONG_RESULTS] = "wrong results",
    [PUZZLE_EXCEEDS_LIMITS] = "violates a rule",
    [PUZZLE_ASSUMES_SUBGROUP_SIZE] = "assumes a subgroup size",
};

typedef struct puzzle_session {
    sample_context sample;
    puzzle_checker *checker;
    const char *answer_directory;
    const char *answer_file; // replaces the selected puzzle's file in answer_directory, if set
    int selected_index;      // into puzzles[], or NO_PUZZLE
    bool watch, show_hint, check_all, quiet;
    puzzle_status statuses[PUZZLE_COUNT];
} puzzle_session;

// ---- The command line ----

// "07-race", "07", "7" and "race" all select the same puzzle.
static int find_puzzle(sample_context *sample, const char *argument) {
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        const char *name = puzzles[i].name;
        char *end;
        if (strcmp(argument, name) == 0 || strcmp(argument, strchr(name, '-') + 1) == 0 ||
            (strtol(argument, &end, 10) == i + 1 && !*end)) {
            return i;
        }
    }
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        fprintf(stderr, "%s\n", puzzles[i].name);
    }
    sample_exit(sample, SAMPLE_BAD_INPUT, "\"%s\" is not one of these puzzles", argument);
}

static void parse_positional_arguments(puzzle_session *session) {
    sample_context *sample = &session->sample;
    const size_t count = sample->argument_count;
    session->selected_index =
        count > 0 ? find_puzzle(sample, sample->arguments[0].text) : NO_PUZZLE;
    session->answer_file = count > 1 ? sample->arguments[1].text : nullptr;
    if (count > 2) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "unexpected argument \"%s\" after PUZZLE and FILE",
                    sample->arguments[2].text);
    }
    if (session->check_all && (count > 0 || session->watch || session->show_hint)) {
        sample_exit(sample, SAMPLE_BAD_INPUT,
                    "--all cannot be combined with PUZZLE, --watch or --hint");
    }
    if (session->quiet && (count == 0 || session->watch || session->show_hint)) {
        sample_exit(sample, SAMPLE_BAD_INPUT,
                    "--quiet needs PUZZLE, and cannot be combined with --watch or --hint");
    }
}

// ---- The answer files ----

typedef struct file_path {
    char text[4096];
} file_path;

static file_path get_answer_path(const puzzle_session *session, int index) {
    file_path path;
    if (session->answer_file) {
        snprintf(path.text, sizeof path.text, "%s", session->answer_file);
    } else {
        snprintf(path.text, sizeof path.text, "%s/%s.comp", session->answer_directory,
                 puzzles[index].name);
    }
    return path;
}

// The task is the comment at the start of the file.
static void print_task(const char *path) {
    FILE *file = fopen(path, "r");
    for (char line[256]; file && fgets(line, sizeof line, file) && strncmp(line, "//", 2) == 0;) {
        printf(" %s", line + 2);
    }
    if (file) {
        fclose(file);
    }
}

// Detects a save even where the modification time is too coarse to change. Returns 0 for a missing
// or empty file, which an editor can briefly leave while it saves.
static uint64_t hash_file(const char *path) {
    uint64_t hash = 0;
    FILE *file = fopen(path, "rb");
    for (int byte; file && (byte = getc(file)) != EOF;) {
        hash = sample_get_random(hash, (uint64_t)byte);
    }
    if (file) {
        fclose(file);
    }
    return hash;
}

static void wait_for_save(const char *path, uint64_t checked_hash) {
    puts("Waiting for you to save it. Ctrl-C stops.");
    fflush(stdout);
    for (uint64_t hash = checked_hash; hash == checked_hash || hash == 0; hash = hash_file(path)) {
        nanosleep(&(struct timespec){.tv_nsec = 100L * 1000 * 1000}, nullptr);
    }
    fputs(isatty(STDOUT_FILENO) ? "\033[H\033[2J" : "\n", stdout); // clears a terminal
}

// ---- Checking ----

// Prints the puzzle's status line, unless it is unsolved and --all was not given. Returns whether
// the puzzle is solved or skipped.
static bool check_answer(puzzle_session *session, int index) {
    const puzzle_status status = check_puzzle(session->checker, &session->sample, &puzzles[index],
                                              get_answer_path(session, index).text);
    session->statuses[index] = status;
    const bool is_skipped = status == PUZZLE_SKIPPED;
    const bool is_done = status == PUZZLE_SOLVED || is_skipped;
    if ((is_done || session->check_all) && !session->quiet) {
        printf("%-18s %s%s%s\n", puzzles[index].name, status_names[status], is_skipped ? ". " : "",
               is_skipped ? session->checker->error.text : "");
        fflush(stdout);
    }
    return is_done;
}

static void print_progress(const puzzle_session *session, int checked_count) {
    int solved_count = 0;
    putchar('[');
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        const bool is_solved = i < checked_count && session->statuses[i] == PUZZLE_SOLVED;
        putchar(is_solved ? '#' : '.');
        solved_count += is_solved;
    }
    printf("] %d of %d solved\n", solved_count, PUZZLE_COUNT);
}

static void print_unsolved_puzzle(const puzzle_session *session, int index) {
    if (session->quiet) {
        print_diagnosis(session->checker, session->sample.seed);
        return;
    }
    const file_path path = get_answer_path(session, index);
    if (session->selected_index == NO_PUZZLE) {
        print_progress(session, index);
    }
    printf("\n%s%s\n\n", session->selected_index == NO_PUZZLE ? "Next: " : "", puzzles[index].name);
    print_task(path.text);
    putchar('\n');
    print_diagnosis(session->checker, session->sample.seed);
    if (session->show_hint) {
        printf("\nHint: %s\n", hints[index]);
    }
    printf("\nEdit %s\n", path.text);
    if (!session->watch) {
        puts("and run this again. --watch checks on each save, and --hint prints a hint.");
    }
}

// Checks the puzzle once, or with --watch until it is solved. Returns whether it is.
static bool run_puzzle(puzzle_session *session, int index) {
    const file_path path = get_answer_path(session, index);
    for (;;) {
        const uint64_t checked_hash = hash_file(path.text);
        if (access(path.text, R_OK) != 0) {
            sample_exit(&session->sample, SAMPLE_BAD_INPUT, "cannot read %s: %s", path.text,
                        strerror(errno));
        }
        if (check_answer(session, index)) {
            return true;
        }
        print_unsolved_puzzle(session, index);
        if (!session->watch) {
            return false;
        }
        wait_for_save(path.text, checked_hash);
    }
}

// Returns the exit status.
static int run_session(puzzle_session *session) {
    if (session->selected_index != NO_PUZZLE) {
        if (!run_puzzle(session, session->selected_index)) {
            return SAMPLE_FAILURE;
        }
        return session->statuses[session->selected_index] == PUZZLE_SKIPPED ? SAMPLE_UNSUPPORTED
                                                                            : SAMPLE_SUCCESS;
    }
    bool all_done = true;
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        if (session->check_all) {
            all_done = check_answer(session, i) && all_done;
        } else if (!run_puzzle(session, i)) {
            return SAMPLE_SUCCESS; // showing the next unsolved puzzle is not a failure
        }
    }
    print_progress(session, PUZZLE_COUNT);
    if (all_done) {
        puts("No puzzles remain. For a program of your own, start with ./run new");
    }
    return all_done ? SAMPLE_SUCCESS : SAMPLE_FAILURE;
}

int main(int argc, char **argv) {
    const compile_directory default_directory = compile_locate_directory(SHADER_DIRECTORY);
    char directory_help[sizeof default_directory.text + 64];
    snprintf(directory_help, sizeof directory_help, "the directory of your answers; default: %s",
             default_directory.text);
    puzzle_session session = {.answer_directory = default_directory.text};
    uint64_t seed = sample_get_random((uint64_t)getpid(), (uint64_t)time(nullptr)) % 10000;
    uint64_t subgroup_size = 0;
    const sample_desc desc = {
        .name = "10-puzzles",
        .summary = "small shaders for you to complete, with a checker",
        .usage = "10-puzzles [options]                 show your progress, and the next puzzle\n"
                 "       10-puzzles PUZZLE [FILE] [options]   check one, by its number or name",
        .options = {{"watch", .help = "check on each save, and advance when the puzzle is solved",
                     .flag = &session.watch},
                    {"hint", .help = "print a hint", .flag = &session.show_hint},
                    {"all", .help = "check every puzzle, and print one line for each",
                     .flag = &session.check_all},
                    {"folder", "DIR", directory_help, .text = &session.answer_directory},
                    {"seed", "N", "of the random inputs; default: a new one for each run",
                     .max = UINT32_MAX, .number = &seed},
                    {"subgroup-size", "N", "check at this size only; default: each of the device's",
                     .min = MIN_SUBGROUP_SIZE, .max = MAX_SUBGROUP_SIZE, .number = &subgroup_size},
                    {"quiet", .help = "print only why PUZZLE is unsolved", .flag = &session.quiet}},
        .epilog = "exit status: 0 success, 1 PUZZLE or one of --all is unsolved, 2 bad usage,\n"
                  "77 unsupported by the device",
    };

    session.sample = sample_parse(&desc, argc, argv);
    session.sample.seed = seed;
    parse_positional_arguments(&session);
    open_device_with_subgroup_size(&session.sample, (gpu_desc){.quiet = session.quiet},
                                   (uint32_t)subgroup_size);
    session.checker = sample_allocate(&session.sample, 1, sizeof *session.checker);
    session.checker->program = argv[0];
    session.checker->subgroup_size = (uint32_t)subgroup_size;
    session.sample.status = run_session(&session);
    free(session.checker);
    return sample_finish(&session.sample);
}
