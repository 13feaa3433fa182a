// Life pattern files: every format, every error, the built-in patterns and the RLE writer.
#include "pattern.h"
#include "rle_writer.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define TEMPORARY_PATH "test_pattern.tmp"

// No reflection or rotation maps this onto itself, and it has an empty row.
#define HOOK ".OOO/OO../..../...O/"
#define HOOK_RLE "b3o$2o2$3bo!"

constexpr int SIDE = 160;

typedef struct grid {
    uint8_t cells[SIDE][SIDE];
} grid;

static grid draw_pattern(const pattern *loaded, uint32_t left, uint32_t top) {
    grid result = {};
    assert_true(left + loaded->header.width <= SIDE && top + loaded->header.height <= SIDE);
    for (size_t i = 0; i < loaded->run_count; i++) {
        pattern_run run = loaded->runs[i];
        assert_true(run.x + run.length <= loaded->header.width && run.y < loaded->header.height);
        memset(&result.cells[top + run.y][left + run.x], 1, run.length);
    }
    return result;
}

// Compares the pattern with `expected`, whose rows each end in '/', and frees it.
static void assert_cells_equal(pattern *loaded, const char *expected, const char *label) {
    grid drawn = draw_pattern(loaded, 0, 0);
    char actual[SIDE * (SIDE + 1) + 1] = "", *cursor = actual;
    for (uint32_t y = 0; y < loaded->header.height; y++) {
        for (uint32_t x = 0; x < loaded->header.width; x++) {
            *cursor++ = ".O"[drawn.cells[y][x]];
        }
        *cursor++ = '/';
    }
    pattern_free(loaded);
    if (strcmp(actual, expected) != 0) {
        fail_msg("%s\nreads as %s, not %s", label, actual, expected);
    }
}

static void assert_error_contains(const error_message *error, const char *substring) {
    if (!strstr(error->text, substring)) {
        fail_msg("\"%s\" lacks \"%s\"", error->text, substring);
    }
}

static pattern parse_valid_text(const char *text) {
    pattern loaded;
    error_message error;
    if (!pattern_parse(text, strlen(text), &loaded, &error)) {
        fail_msg("%s\nwas rejected: %s", text, error.text);
    }
    return loaded;
}

static pattern read_valid_file(const char *path) {
    pattern loaded;
    error_message error;
    if (!pattern_read(path, &loaded, &error)) {
        fail_msg("%s", error.text);
    }
    return loaded;
}

static void assert_read_fails(const char *path, const char *substring) {
    pattern loaded;
    error_message error;
    assert_false(pattern_read(path, &loaded, &error));
    assert_error_contains(&error, substring);
}

static void write_temporary_file(const char *bytes, size_t size) {
    FILE *file = fopen(TEMPORARY_PATH, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static int remove_temporary_file(void **) {
    remove(TEMPORARY_PATH);
    return 0;
}

static void test_reads_every_notation_of_a_pattern(void **) {
    static const char *const texts[] = {
        // RLE
        "x = 4, y = 4, rule = B3/S23\n" HOOK_RLE "\n",
        "#N Hook\rx = 4, y = 4\r" HOOK_RLE "\r",
        "#N Hook\r\nx = 4, y = 4\r\n" HOOK_RLE,
        "\xef\xbb\xbfx = 4, y = 4\n" HOOK_RLE,
        "#O J\xfcrgen!\n#\n#C 3o$\n#P 5 5\n#R -2 -2\nx = 4, y = 4\n" HOOK_RLE,
        "\n\n\t X=4,Y=4,Rule=life \n" HOOK_RLE,
        "x = 40, y = 30\n3$3b3o5b$2b2o2$5bo4$!",
        "x = 1, y = 1\n" HOOK_RLE,
        "x = 4, y = 4\nb3o$2o2$3bo",
        "x = 4, y = 4\n" HOOK_RLE " by hand\nx = 1, y = 1\no!",
        "x = 4, y = 4\n1\n1b 3o $\n#C halfway\n10b2\no2$ 13bo\n!",
        "x = 4, y = 4\nbxyo$\nxo$$bbby!",
        "x = 4, y = 4\n.3A$2A2$3.A!",
        "x = 4, y = 4, rule = LifeHistory\nBACE$2A2D$4B$.BDC!",
        "x = 4, y = 4\nb3o$2o2$3bo$\n",
        "#C Rule: the usual one\n#C Rule: B2/S\nx = 4, y = 4, rule = B3/S23\n" HOOK_RLE,
        HOOK_RLE,
        // Plaintext
        "!Name: Hook\r\n!\r\n.OOO\r\nOO\r\n\r\n...O",
        ".***\n**..\n....\n...*\n\n",
        "\t.ooo\n\too \n\n\t...o\n",
        "# Hook\n.XXX\nXX\n\n...X\n",
        "#####\n# Hook\n#\n.OOO\nOO\n# the tip\n\n...O\n",
        ".###\n##\n\n...#\n",
        "!Name: Hook\n# Rules are explained elsewhere\n.###\n##..\n....\n...#\n",
        // Life 1.05
        "#Life 1.05\n#D Hook\n#N\n#P 1 1\n*\n\n#P -2 -2\n.***\n**\n",
        "#Life 1.05\n#P\n.***\n**\n.\n...*\n#P 1 0\n**\n",
        "#P 0 0\n.***\n**\n#P 3 3\n*\n",
        // Life 1.06
        "#Life 1.06\r\n1 1\r\n-1 -2\r\n0 -2\r\n1 -2\r\n-2 -1\r\n-1 -1\r\n1 1\r\n",
        "2000000001\t0\n2000000002 0\n2000000003 0\n2000000000,1\n+2000000001, 1\n2000000003 3",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        pattern loaded = parse_valid_text(texts[i]);
        assert_string_equal(pattern_format_rule(loaded.header.rule).text, "B3/S23");
        assert_int_equal(loaded.header.grid_width, 0);
        assert_cells_equal(&loaded, HOOK, texts[i]);
    }
}

static void test_reads_rows_that_start_with_a_hash(void **) {
    static const struct {
        const char *text, *expected;
    } cases[] = {
        {"##\n##\n", "OO/OO/"},
        {"!Blinker\n###", "OOO/"},
        {"# Boat\n##.\n#.#\n.#.\n", "OO./O.O/.O./"},
        {".#\n..#\n###\n", ".O./..O/OOO/"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pattern loaded = parse_valid_text(cases[i].text);
        assert_cells_equal(&loaded, cases[i].expected, cases[i].text);
    }
}

// The last row is shorter than the others, so that only its line break shows that it is complete.
static void test_rejects_truncated_rle(void **) {
    static const char text[] = "x = 12, y = 4, rule = B3/S23\n12o$2o2$obo\n";
    pattern loaded = parse_valid_text(text);
    assert_cells_equal(&loaded, "OOOOOOOOOOOO/OO........../............/O.O........./", text);

    const size_t header_size = strcspn(text, "\n");
    for (size_t size = 0; size < strlen(text); size++) {
        error_message error;
        assert_false(pattern_parse(text, size, &loaded, &error));
        assert_error_contains(&error, size >= header_size ? "truncated" : "");
    }
}

static void test_parses_every_notation_of_a_rule(void **) {
    static const struct {
        const char *text, *rule;
    } cases[] = {
        {"b63/s32", "B36/S23"},  {"23/36", "B36/S23"},
        {"S23/B36", "B36/S23"},  {"B36S23", "B36/S23"},
        {"B36_S23", "B36/S23"},  {" B36 / S23 ", "B36/S23"},
        {"highlife", "B36/S23"}, {"Conway's Life", "B3/S23"},
        {"Seeds", "B2/S"},       {"/2", "B2/S"},
        {"B234", "B234/S"},      {"012345678/012345678", "B012345678/S012345678"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pattern_rule rule;
        error_message error;
        assert_true(pattern_parse_rule(cases[i].text, &rule, &error));
        assert_string_equal(pattern_format_rule(rule).text, cases[i].rule);
    }
}

static void test_rejects_other_rule_families(void **) {
    static const struct {
        const char *text, *substring;
    } cases[] = {
        {"B3/S2-i34q", "non-totalistic"},
        {"345/2/4", "more than two states"},
        {"B2/S34H", "hexagonal"},
        {"B1/S1V", "von Neumann"},
        {"B39/S23", "more than 8"},
        {"B3/S23:T8,8", "names a grid"},
        {"WireWorld", "\"WireWorld\" is unknown"},
        {"Lifelike", "unknown"},
        {"23", "unknown"},
        {"", "unknown"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pattern_rule rule;
        error_message error;
        assert_false(pattern_parse_rule(cases[i].text, &rule, &error));
        assert_error_contains(&error, cases[i].substring);
    }
}

static void test_reads_the_rule_in_every_format(void **) {
    static const char *const texts[] = {
        "x = 1, y = 1, rule = 23/36\no!",
        "#r 23/36\nx = 1, y = 1\no!",
        "!Rule: B36/S23\nO",
        "#Life 1.05\n#R 23/36\n*",
        "#Life 1.06\n#R B36/S23\n0 0\n",
        "# Rule: B36/S23\nO",
        "! rules = HighLife\nO",
        "#Rule B36/S23 (HighLife)\nO",
        "O\n## RULE: 23/36",
        "# Rule: B36/S23\n.#",
        "#C Rule: B36/S23\nx = 1, y = 1\no!",
        "#Life 1.05\n#D Rule: 23/36\n*",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        pattern loaded = parse_valid_text(texts[i]);
        assert_string_equal(pattern_format_rule(loaded.header.rule).text, "B36/S23");
        assert_cells_equal(&loaded, "O/", texts[i]);
    }
}

static void test_positions_a_pattern(void **) {
    static const struct {
        const char *text;
        uint32_t width, height, left, top;
        pattern_topology topology;
    } cases[] = {
        {"x=4,y=4,rule=B3/S23:T20,11\n" HOOK_RLE, 20, 11, 8, 3, PATTERN_TORUS},
        {"x=4,y=4\n2$" HOOK_RLE, 0, 0, 0, 0, PATTERN_UNBOUNDED},
        {"#CXRLE Pos=7,9\nx=4,y=6\n2$" HOOK_RLE, 0, 0, 7, 11, PATTERN_UNBOUNDED},
        {"x=4,y=4,rule=Life:p4\n" HOOK_RLE, 4, 4, 0, 0, PATTERN_DEAD_EDGES},
        {"#CXRLE Pos=-10,2\nx=4,y=4,rule=B3/S23:P20,11\n" HOOK_RLE, 20, 11, 0, 7,
         PATTERN_DEAD_EDGES},
        {"#CXRLE Gen=7 Pos=0,-5\nx=6,y=5,rule=23/3:T20,11\n$3b3o$2b2o2$5bo!", 20, 11, 12, 1,
         PATTERN_TORUS},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pattern loaded = parse_valid_text(cases[i].text);
        assert_int_equal(loaded.header.grid_width, cases[i].width);
        assert_int_equal(loaded.header.grid_height, cases[i].height);
        assert_int_equal(loaded.header.left, cases[i].left);
        assert_int_equal(loaded.header.top, cases[i].top);
        assert_int_equal(loaded.header.topology, cases[i].topology);
        assert_cells_equal(&loaded, HOOK, cases[i].text);
    }
}

static void test_accepts_the_largest_pattern(void **) {
    pattern loaded = parse_valid_text("131072o131071$o!");
    assert_int_equal(loaded.header.width, PATTERN_MAX_SIDE);
    assert_int_equal(loaded.header.height, PATTERN_MAX_SIDE);
    pattern_free(&loaded);
}

static void test_rejects_invalid_text_with_the_cause(void **) {
    static const struct {
        const char *text, *substring;
    } cases[] = {
        {"", "no pattern"},
        {"#C nothing here\n\n", "no pattern"},
        {"\n<html><title>404</title>", "web page"},
        {"[M2] (golly 4.2)\n#R B3/S23\n", "macrocell"},
        {"#MCell 4.20\n#L 3A\n", "MCell"},
        {"PK\3\4", "zip archive"},
        {"Access denied", "line 1: expected RLE"},
        {"#C\r\nx = 1, y = 1, rule = B2a/S\r\no!", "line 2: the rule \"B2a/S\" is non-totalistic"},
        {"x=1,y=1,rule=Life:K8*,8\no!", "\":K8*,8\" is a Klein bottle"},
        {"x=1,y=1,rule=Life:C8,8\no!", "cross-surface"},
        {"x=1,y=1,rule=Life:S8\no!", "sphere"},
        {"x=1,y=1,rule=Life:T8+1,8\no!", "shifted"},
        {"x=1,y=1,rule=Life:T0,8\no!", "infinite"},
        {"x=1,y=1,rule=Life:T8,8*\no!", "unknown"},
        {"x=1,y=1,rule=Life:P8,131073\no!", "too large"},
        {"x=4,y=4,rule=Life:T3,9\n" HOOK_RLE, "does not fit its own grid of 3 x 9"},
        {"#CXRLE Pos=1,0\nx=4,y=4,rule=Life:T8,8\n" HOOK_RLE,
         "4 x 4 cells from column 5 and row 4"},
        {"#CXRLE Pos=0,-5\nx=4,y=4,rule=Life:T8,8\n" HOOK_RLE, "row -1"},
        {"#CXRLE Pos=left\no!", "line 1: expected \"Pos=x,y\""},
        {"x = 4, y = 4 " HOOK_RLE, "line 1: expected a header"},
        {"x = 2, y = 1\nAC!", "line 2: \"C\" is cell state 3"},
        {"x = 2, y = 1, rule = LifeHistory\nAF!", "state 6"},
        {"x = 2, y = 1\n\no\x1b[0mo!",
         "line 3: expected RLE (b, o, $, ! and counts) but found \"?["},
        {"x = 9, y = 9\no$12", "middle of a run"},
        {"x = 3, y = 3\nbo$2bo$\n", "truncated: it has 3 x 2 cells, its header says 3 x 3"},
        {"x = 4, y = 3\nbo$2bo$3o\n", "truncated: it has 3 x 3 cells"},
        {"x = 3, y = 3\nbo$2bo$ob\n", "truncated: its last row stops after 2 of 3 cells"},
        {"x = 1, y = 1\nbo$2bo$\n", "truncated"},
        {"# Rule: B2a/S\nO\n", "line 1: the rule \"B2a/S\" is non-totalistic"},
        {"# Rule B2/S34H\nO\n", "hexagonal"},
        {"!Rule: B3/S23\n!Rule: B2/S\nO\n", "lines 1 and 2 name different rules"},
        {"# Blinker\n###\n", "line 2: \"###\" could be live cells or part of the adjacent comment"},
        {".O\n##\n", "line 2: expected a row"},
        {"#.#\n.O\n", "line 1: expected a row"},
        {"##\n# #\n", "line 2: expected a row"},
        {"#Life 1.05\n#P 0 0\n.*\n##\n", "line 4: expected a row"},
        {"o$4294967297o!", "larger than 2147483647"},
        {"131073o!", "131073 x 1 cells"},
        {"o5000000$2147483647b2147483647b2bo!", "4294967297 x 5000001 cells"},
        {"..x\n.x.\n", "needs a header"},
        {".O\nO-O\n", "line 2: expected a row"},
        {"O\n O\n", "line 2: this row is indented"},
        {"#Life 1.05\n#P 1\n*\n", "line 2: expected \"x y\" after #P"},
        {"#Life 1.05\n#P 0 0\n3o!\n", "line 3: expected a row"},
        {"#Life 1.06\n0 0\n1 2 3\n", "line 3: expected \"x y\""},
        {"#Life 1.06\n0 99999999999999999999\n", "line 2: expected \"x y\""},
        {"#Life 1.06\n-2147483647 0\n2147483647 0\n", "4294967295 x 1 cells"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pattern loaded;
        error_message error = {"accepted"};
        bool ok = pattern_parse(cases[i].text, strlen(cases[i].text), &loaded, &error);
        assert_error_contains(&error, cases[i].substring);
        assert_false(ok);
    }
}

static void test_reads_files_and_names_them_in_errors(void **) {
    write_temporary_file(HOOK_RLE, strlen(HOOK_RLE));
    pattern loaded = read_valid_file(TEMPORARY_PATH);
    assert_cells_equal(&loaded, HOOK, "a file");

    assert_non_null(freopen(TEMPORARY_PATH, "rb", stdin));
    loaded = read_valid_file("-");
    assert_cells_equal(&loaded, HOOK, "standard input");

    write_temporary_file("\xff\xfeo\0!\0", 6);
    assert_read_fails(TEMPORARY_PATH, TEMPORARY_PATH ": this is not ASCII or UTF-8");
    assert_read_fails("no-such-pattern", "no-such-pattern: no such file");
    assert_read_fails("no-such-pattern", "glider, gosper-gun");
#ifdef __linux__
    assert_read_fails(".", "directory");
    assert_read_fails("/dev/zero", "more than 512 MiB");
#endif
}

static void test_decompresses_and_validates_gzip(void **) {
    // HOOK_RLE, gzipped.
    char compressed[] = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\x03\x4b\x32\xce\x57\x31\xca"
                        "\x37\x52\x31\x4e\xca\x57\x04\x00\xee\xfd\xe1\x31\x0c\x00\x00\x00";
    size_t size = sizeof compressed - 1;
    write_temporary_file(compressed, size);
#ifdef HAVE_ZLIB
    pattern loaded = read_valid_file(TEMPORARY_PATH);
    assert_cells_equal(&loaded, HOOK, "a gzipped file");

    for (size_t truncated_size = 4; truncated_size < size;
         truncated_size++) { // newer zlibs treat fewer bytes as plain text
        write_temporary_file(compressed, truncated_size);
        assert_read_fails(TEMPORARY_PATH, "truncated");
    }
    compressed[size - 8] ^= 1; // the checksum
    write_temporary_file(compressed, size);
    assert_read_fails(TEMPORARY_PATH, "corrupt");
#else
    assert_read_fails(TEMPORARY_PATH, "needs zlib");
#endif
}

// One generation of Conway's rule. The outermost cells stay dead.
static grid advance_grid(const grid *current) {
    grid next = {};
    for (int y = 1; y < SIDE - 1; y++) {
        for (int x = 1; x < SIDE - 1; x++) {
            int block = 0; // the cell and its neighbours
            for (int row = y - 1; row <= y + 1; row++) {
                block += current->cells[row][x - 1] + current->cells[row][x] +
                         current->cells[row][x + 1];
            }
            next.cells[y][x] = block == 3 || (block == 4 && current->cells[y][x]);
        }
    }
    return next;
}

static int count_population(const grid *current) {
    int count = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            count += current->cells[y][x];
        }
    }
    return count;
}

static void test_built_in_patterns_have_known_histories(void **) {
    static const struct {
        const char *name;
        int generations, population;
        bool is_periodic;
        uint32_t right, down;
    } cases[] = {
        {"glider", 4, 5, true, 1, 1}, {"lwss", 4, 9, true, 2, 0},
        {"pulsar", 3, 48, true},      {"pentadecathlon", 15, 12, true},
        {"gosper-gun", 60, 46},       {"diehard", 129, 2},
        {"diehard", 130, 0},          {"R-pentomino", 100, 121},
        {"acorn", 100, 76},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pattern loaded = read_valid_file(cases[i].name);
        grid current = draw_pattern(&loaded, SIDE / 2, SIDE / 2);
        grid moved = draw_pattern(&loaded, SIDE / 2 + cases[i].right, SIDE / 2 + cases[i].down);
        pattern_free(&loaded);
        for (int generation = 0; generation < cases[i].generations; generation++) {
            current = advance_grid(&current);
        }
        assert_int_equal(count_population(&current), cases[i].population);
        assert_int_equal(memcmp(&current, &moved, sizeof current) == 0, cases[i].is_periodic);
    }
}

// Writes the grid to the temporary file, and returns the file's text.
static const char *write_rle(const grid *source, uint32_t width, uint32_t height, pattern_rule rule,
                             pattern_topology topology) {
    FILE *file = fopen(TEMPORARY_PATH, "w+b");
    assert_non_null(file);
    const bool has_grid = topology != PATTERN_UNBOUNDED;
    const pattern_header header = {
        rule,           topology,        has_grid ? width : 0, has_grid ? height : 0,
        .width = width, .height = height};
    rle_writer writer = rle_writer_start(file, &header);
    for (uint32_t y = 0; y < height; y++) {
        rle_writer_add_row(&writer, source->cells[y]);
    }
    rle_writer_finish(&writer);

    static char text[2 * SIDE * SIDE];
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    return text;
}

static void test_writes_the_grid_and_the_position(void **) {
    grid drawn = {};
    assert_string_equal(write_rle(&drawn, 1, 1, PATTERN_DEFAULT_RULE, PATTERN_TORUS),
                        "#CXRLE Pos=0,0\nx = 1, y = 1, rule = B3/S23:T1,1\n!\n");

    pattern loaded = parse_valid_text(HOOK_RLE);
    drawn = draw_pattern(&loaded, 11, 2);
    pattern_free(&loaded);
    assert_string_equal(write_rle(&drawn, 20, 9, PATTERN_DEFAULT_RULE, PATTERN_DEAD_EDGES),
                        "#CXRLE Pos=-10,-4\nx = 20, y = 9, rule = B3/S23:P20,9\n"
                        "2$12b3o$11b2o2$14bo!\n");
    assert_string_equal(write_rle(&drawn, 15, 6, PATTERN_DEFAULT_RULE, PATTERN_UNBOUNDED),
                        "#CXRLE Pos=0,0\nx = 15, y = 6, rule = B3/S23\n2$12b3o$11b2o2$14bo!\n");
}

static uint32_t get_random_below(uint32_t limit) {
    static uint64_t seed = 1;
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(seed >> 33) % limit;
}

static void test_round_trips_random_grids(void **) {
    static const uint32_t live_per_thousand[] = {0, 2, 50, 500, 990, 1000};
    for (size_t iteration = 0; iteration < 300; iteration++) {
        uint32_t limit = iteration < 100 ? 4 : SIDE;
        uint32_t width = 1 + get_random_below(limit), height = 1 + get_random_below(limit);
        pattern_rule rule = {get_random_below(512), get_random_below(512)};
        pattern_topology topology = get_random_below(2) ? PATTERN_TORUS : PATTERN_DEAD_EDGES;
        grid written = {};
        for (uint32_t i = 0; i < width * height; i++) {
            written.cells[i / width][i % width] =
                get_random_below(1000) < live_per_thousand[iteration % COUNT_OF(live_per_thousand)];
        }

        const char *line = write_rle(&written, width, height, rule, topology);
        for (; *line; line += strcspn(line, "\n") + 1) {
            assert_in_range(strcspn(line, "\n"), 1, 70);
        }
        pattern loaded = read_valid_file(TEMPORARY_PATH);
        grid read =
            draw_pattern(&loaded, (uint32_t)loaded.header.left, (uint32_t)loaded.header.top);
        assert_memory_equal(&read, &written, sizeof read);
        assert_memory_equal(&loaded.header.rule, &rule, sizeof rule);
        assert_int_equal(loaded.header.grid_width, width);
        assert_int_equal(loaded.header.grid_height, height);
        assert_int_equal(loaded.header.topology, topology);
        pattern_free(&loaded);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_reads_every_notation_of_a_pattern),
        cmocka_unit_test(test_reads_rows_that_start_with_a_hash),
        cmocka_unit_test(test_rejects_truncated_rle),
        cmocka_unit_test(test_parses_every_notation_of_a_rule),
        cmocka_unit_test(test_rejects_other_rule_families),
        cmocka_unit_test(test_reads_the_rule_in_every_format),
        cmocka_unit_test(test_positions_a_pattern),
        cmocka_unit_test(test_accepts_the_largest_pattern),
        cmocka_unit_test(test_rejects_invalid_text_with_the_cause),
        cmocka_unit_test(test_reads_files_and_names_them_in_errors),
        cmocka_unit_test(test_decompresses_and_validates_gzip),
        cmocka_unit_test(test_built_in_patterns_have_known_histories),
        cmocka_unit_test(test_writes_the_grid_and_the_position),
        cmocka_unit_test(test_round_trips_random_grids),
    };
    return cmocka_run_group_tests(tests, nullptr, remove_temporary_file);
}
