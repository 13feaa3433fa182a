#include "number_file.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

constexpr size_t LIMIT = 5000;
static const char TEXT[] = "test_number_file.txt", BINARY[] = "test_number_file.BIN",
                  NPY[] = "test_number_file.npy";

static const number_list U32 = {NUMBER_U32}, I32 = {NUMBER_I32}, F32 = {NUMBER_F32};
static const number_list U32_PAIRS = {NUMBER_U32, true}, F32_PAIRS = {NUMBER_F32, true};

typedef struct example {
    const number_list *types;
    const char *file;
    const char *expected; // the numbers as they are written back, or a part of the error message
    const char *column;
    const char *skipped_lines;
} example;

static const char *column;                 // the --column of the next read
static number_skipped_lines skipped_lines; // of the last read

static int remove_files(void **) {
    remove(TEXT);
    remove(BINARY);
    remove(NPY);
    return 0;
}

static number_file_status read_file(const char *path, size_t limit, number_list *list,
                                    error_message *error) {
    const number_file_desc desc = {path, column, limit, &skipped_lines};
    column = nullptr;
    return number_file_read(&desc, list, error);
}

static uint32_t get_random(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 32);
}

static void save_bytes(const char *path, const char *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static void save_list(const char *path, const number_list *list) {
    FILE *file = fopen(path, "wb");
    number_file_write(file, path, list);
    assert_int_equal(fclose(file), 0);
}

static number_list load_list(const char *path, const number_list *types) {
    number_list list = *types;
    error_message error;
    if (read_file(path, LIMIT, &list, &error) != NUMBER_FILE_OK) {
        fail_msg("%s", error.text);
    }
    return list;
}

static void assert_reads_as(const char *path, const number_list *types, const char *expected) {
    number_list list = load_list(path, types);
    save_list(TEXT, &list);
    number_list_free(&list);
    char text[200];
    FILE *file = fopen(TEXT, "rb");
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    assert_string_equal(text, expected);
}

static void assert_read_fails(const char *path, const number_list *types, size_t limit,
                              const char *cause) {
    number_list list = *types;
    error_message error = {"accepted"};
    const number_file_status expected =
        strstr(cause, "limit of") ? NUMBER_FILE_TOO_LARGE : NUMBER_FILE_INVALID;
    if (read_file(path, limit, &list, &error) != expected || !strstr(error.text, cause)) {
        fail_msg("expected \"%s\", got \"%s\"", cause, error.text);
    }
    assert_non_null(strstr(error.text, path));
    assert_null(list.words);
}

static void assert_all_read_as(const number_list *types, const char *const *files, size_t count,
                               const char *expected) {
    for (size_t i = 0; i < count; i++) {
        save_bytes(TEXT, files[i], strlen(files[i]));
        assert_reads_as(TEXT, types, expected);
    }
}

static void test_reads_number_spellings(void **) {
    const char *const files[] = {
        "1\n20\n",
        "1\n20",
        "1\r\n20\r\n",
        "1\r20\r",
        "\uFEFF1\n20\n",
        "\n\n1\n \t\n20\n\n",
        "  1\t\n\t20  \n",
        "value\n1\n20\n",
        "\uFEFF\"Size (m2)\"\r\n\"1\"\r\n\" 20 \"\r\n",
        "Column1,,\n1,,\n20,\n,,\n",
        "1;\n20;\n",
        "数值\n1\n20\n",
        "# made by hand\nx\n1\n#\n20\n",
        "+1\n020\n",
        "1.0\n2.000000000000000000e+01\n",
        "0x1\n0x14\n",
    };
    assert_all_read_as(&U32, files, COUNT(files), "1\n20\n");
    assert_all_read_as(&I32, files, COUNT(files), "1\n20\n");
    assert_all_read_as(&F32, files, COUNT(files), "1\n20\n");
}

static void test_reads_pair_spellings(void **) {
    const char *const files[] = {
        "-1.5,7\n2,300\n",
        "-1.5 7\n2\t300\n",
        "-1.5;7\r\n2 ; 300;\r\n",
        "key, value\n-1.5, 7\n2, 300\n",
        "\"key\",\"value\"\n\"-1.5\",\"7\"\n\"2\",\"300\"\n",
    };
    assert_all_read_as(&F32_PAIRS, files, COUNT(files), "-1.5,7\n2,300\n");
}

static void test_skips_titles_and_selects_columns(void **) {
    const example examples[] = {
        {&U32, "1\n", "1\n", .skipped_lines = ""},
        {&U32, "V1\n1\n", "1\n"},
        {&U32, "x1\n1\n", "1\n"},
        {&U32, "Q12\n1\n", "1\n"},
        {&U32, "I\n1\n", "1\n"},
        {&U32, "Sales 2024\n1\n", "1\n"},
        {&U32, "2024 sales\n1\n", "1\n"},
        {&U32, "% of total\n1\n", "1\n"},
        {&U32, ",value\n0,5\n1,6\n2,7\n", "5\n6\n7\n"},
        {&U32, ",0\n0,5\n1,6\n", "5\n6\n"},
        {&U32, "\"\",\"x\"\n\"1\",5\n", "5\n"},
        {&U32_PAIRS, ",key,value\n0,5,6\n", "5,6\n"},
        {&U32, "Sales, May\n\nvalue\n1\n", "1\n", .skipped_lines = "lines 1 to 3"},
        {&U32, "Sales\n\"\"\nvalue\n1\n", "1\n", .skipped_lines = "lines 1 to 3"},
        {&U32, "Sales,,\n,,\nvalue,,\n1,,\n", "1\n", .skipped_lines = "lines 1 to 3"},
        {&U32_PAIRS, "Sales 2024\nkey,value\n1,2\n", "1,2\n", .skipped_lines = "lines 1 to 2"},
        {&U32_PAIRS, "sep=;\nkey;value\n1;2\n", "1,2\n", .skipped_lines = "lines 1 to 2"},
        {&U32_PAIRS, "\"sep=|\"\n1|2\n", "1,2\n"},
        {&U32, "id,amount\n1,5\n2,6\n3,7\n", "5\n6\n7\n", "amount"},
        {&U32, "id,amount\n1,5\n2,6\n3,7\n", "1\n2\n3\n", "1"},
        {&U32, "alice,5\nbob,6\n", "5\n6\n", "2", ""},
        {&U32, "name amount\nalice 5\nbob 6\n", "5\n6\n", "2"},
        {&U32, "name;amount;x\n\"a;\"\"b\"\"\";5;1,5\nO\"Neil;6;\n", "5\n6\n", "amount"},
        {&U32, "first name\tage\n\t5\nb c\t6\n", "5\n6\n", "age"},
        {&U32, "Total amount\nid,amount\n1,5\n", "5\n", "amount", "lines 1 to 2"},
        {&U32, "Sales 2024\nid,amount\n1,5\n", "5\n", "2", "lines 1 to 2"},
        {&U32, "Sales 2024\n5\n", "5\n", "Sales 2024"},
        {&U32, "country,2023,2024\nPeru,5,6\n", "6\n", "2024"},
        {&U32_PAIRS, "value,x,key\n1,2,3\n", "3,1\n", "key,1"},
    };
    for (size_t i = 0; i < COUNT(examples); i++) {
        column = examples[i].column;
        assert_all_read_as(examples[i].types, &examples[i].file, 1, examples[i].expected);
        assert_string_equal(skipped_lines.text,
                            examples[i].skipped_lines ? examples[i].skipped_lines : "line 1");
    }
}

static void test_reads_empty_files(void **) {
    const char *const files[] = {"", "\r\n", "\uFEFF", "value\n"};
    assert_all_read_as(&U32, files, COUNT(files), "");
    save_bytes(BINARY, "", 0);
    assert_reads_as(BINARY, &U32_PAIRS, "");
}

static void test_writes_shortest_text(void **) {
    const example examples[] = {
        {&U32, "-0\n4294967295\n", "0\n4294967295\n"},
        {&I32, "-2147483648\n2147483647\n", "-2147483648\n2147483647\n"},
        {&F32, "0.100000001\n.5\n1.250\n-0.0\n", "0.1\n0.5\n1.25\n-0\n"},
        {&F32, "1e-4\n1e-5\n1e6\n134217728\n1E9\n", "0.0001\n1e-05\n1000000\n134217728\n1e+09\n"},
        {&F32, "3.4028235e38\n1e-45\n0e99\n", "3.4028235e+38\n1.4013e-45\n0\n"},
        {&F32, "NaN\n-nan\nnan(0x1)\nInfinity\n-inf\n", "nan\n-nan\nnan(0x1)\ninf\n-inf\n"},
        // Exactly half way between two floats, and then past it by less than a double can tell.
        {&F32, "16777217\n16777217.00000000001\n", "16777216\n16777218\n"},
    };
    for (size_t i = 0; i < COUNT(examples); i++) {
        assert_all_read_as(examples[i].types, &examples[i].file, 1, examples[i].expected);
    }
}

static void test_rejects_with_line_and_cause(void **) {
    const example examples[] = {
        {&F32, "1\r\n\r\n1,5\r\n", "line 3: '1,5' has a comma that could be a decimal mark"},
        {&U32, "1\r\"1,000\"\r", "line 2: '1,000' has a comma"},
        {&F32, ",5\n", "line 1: ',5' has a comma"},
        {&F32_PAIRS, "1,5;7\n", "line 1: '1,5' has a comma"},
        {&U32, "1.000\n", "line 1: '1.000' has a point"},
        {&U32, "1 000\n", "line 1: '1 000' is not one number"},
        {&U32, "4294967296\n", "line 1: '4294967296' does not fit u32"},
        {&U32, "18446744073709551617\n", "does not fit u32"},
        {&U32, "-1\n", "does not fit u32"},
        {&I32, "2147483648\n", "does not fit i32"},
        {&I32, "-2147483649\n", "does not fit i32"},
        {&F32, "1e39\n", "does not fit f32"},
        {&F32, "1e-50\n", "does not fit f32"},
        {&F32_PAIRS, "-1,-1\n", "does not fit u32"},
        {&I32, "1.5\n", "not a whole number"},
        {&I32, "1e-999\n", "not a whole number"},
        {&U32, "1\nvalue\n", "line 2: 'value' is not a number"},
        {&U32, "title\nvalue\n", "no line from 1 to 2 is a row of numbers"},
        {&U32, "1\n\"\"\n2\n", "line 2: a cell is empty"},
        {&U32, "value\n1\n\"\"\n", "line 3: a cell is empty"},
        {&U32, "1,\n2,\n,\n3,\n", "line 3: a cell is empty"},
        {&U32, "\"\"\n1\n", "line 1: a cell is empty"},
        {&U32, "value\nabout 12\n1\n", "line 2: 'about 12' is not one number"},
        {&U32, "id,n\n1,5\nTotal,5\n", "line 3: 'Total,5' is a total", "n"},
        {&U32, "value\nnull\n1\n", "line 2: 'null' is not a number"},
        {&F32_PAIRS, "depth;id\n1,5;\n", "line 2: '1,5' has a comma"},
        {&F32_PAIRS, "depth;id\n1,5\n", "line 2: '1,5' has a comma"},
        {&F32_PAIRS, "depth\tid\n1,5\t\n", "line 2: '1,5' has a comma"},
        {&F32_PAIRS, "1;2\n3;4\n1,5\n", "line 3: '1,5' has a comma"},
        {&U32, "id,amount\n1,5\n", "--column NAME or INDEX. The columns are 1 'id', 2 'amount'"},
        {&U32, "name,amount\nalice,5\n", "The columns are 1 'name', 2 'amount'"},
        {&U32_PAIRS, "a,b,c\n1,2,3\n", "--column KEY,VALUE. The columns are 1 'a', 2 'b', 3 'c'"},
        {&U32, "id,amount\n1,5\n", "no column is 'price'. The columns are 1 'id'", "price"},
        {&U32, "id,amount\n", "no column is 'price'", "price"},
        {&U32, "id,amount\n1,5\n", "no column is '0'", "0"},
        {&U32, "1,5\n", "no column is '5'. It has no header, and columns 1 to 2", "5"},
        {&U32, "x,x\n1,5\n", "more than one column is 'x'", "x"},
        {&U32, "id,amount\n1,5\n2,\n3,7\n", "line 3: a cell is empty", "amount"},
        {&U32, "id\tx\ty\n1\t\t5\n", "line 2: a cell is empty", "x"},
        {&U32, "name,amount\nalice,\nbob,5\n", "line 2: a cell is empty", "2"},
        {&U32, "name,amount\nalice,NA\nbob,5\n", "line 2: 'NA' is not a number", "2"},
        {&U32, "name,amount\nalice,many\nbob,5\n", "line 2: 'many' is not a number", "amount"},
        {&U32, "id,amount\n1,1,000\n", "line 2: '1,1,000' has a different number of", "amount"},
        {&U32, "a b c\n1 2 3\n1 3\n", "line 3: '1 3' has a different number of", "b"},
        {&U32, "id,2023\n1,5\n", "line 2: '1,5' has a number under a name", "2"},
        {&U32, "n,note\n1,\"a\n2,b\"\n", "line 2: a quoted cell continues", "n"},
        {&F32, "1\n1e\n", "line 2: '1e' is not a number"},
        {&F32, "\"1\n", "line 1: a quoted cell continues"},
        {&U32_PAIRS, "1,2\n3,\n", "line 2: '3,' needs both a key and a value"},
        {&U32_PAIRS, "1 2 3\n", "not one key and one value"},
        {&U32_PAIRS, "one,2\n3,4\n", "line 1: this has a name and a number"},
    };
    for (size_t i = 0; i < COUNT(examples); i++) {
        save_bytes(TEXT, examples[i].file, strlen(examples[i].file));
        column = examples[i].column;
        assert_read_fails(TEXT, examples[i].types, LIMIT, examples[i].expected);
    }
}

static void test_rejects_mistyped_first_number(void **) {
    const char *const lines[] = {"1O",   "O1",   "lO",   "12abc",   "--5",  "$5", "−5",
                                 "５",   "nan",  "inf",  "NA",      "#N/A", "-",  "na",
                                 "null", "None", "<NA>", "#DIV/0!", "12 kg"};
    for (size_t i = 0; i < COUNT(lines); i++) {
        save_bytes(TEXT, lines[i], strlen(lines[i]));
        assert_read_fails(TEXT, &I32, LIMIT, "line 1: ");
    }
}

static void test_rejects_non_text(void **) {
    save_bytes(TEXT, "\xFF\xFE\x31\0\n\0", 6);
    assert_read_fails(TEXT, &U32, LIMIT, "UTF-16");
    save_bytes(TEXT, "\7\0\0\0", 4);
    assert_read_fails(TEXT, &U32, LIMIT, ".bin");

    char zeros[32769];
    memset(zeros, '0', sizeof zeros);
    save_bytes(TEXT, zeros, sizeof zeros);
    assert_read_fails(TEXT, &U32, LIMIT, "line 1: longer than 32768");
    save_bytes(TEXT, zeros, sizeof zeros - 1);
    assert_reads_as(TEXT, &U32, "0\n");

    assert_read_fails("no-such-file", &U32, LIMIT, "cannot read");
    assert_read_fails(".", &U32, LIMIT, "cannot read");
}

static void test_reads_raw_words(void **) {
    const char bytes[] = "\1\2\0\0\xFF\xFF\xFF\xFF\3\0\0\0";
    save_bytes(BINARY, bytes, 12);
    assert_reads_as(BINARY, &I32, "513\n-1\n3\n");
    assert_read_fails(BINARY, &U32_PAIRS, LIMIT, "12 bytes, not a whole number of 8-byte pairs");
    save_bytes(BINARY, bytes, 8);
    assert_reads_as(BINARY, &U32_PAIRS, "513,4294967295\n");
    save_bytes(BINARY, bytes, 5);
    assert_read_fails(BINARY, &U32, LIMIT, "5 bytes, not a whole number of 4-byte words");
}

static void test_stops_at_limit(void **) {
    const char file[] = "1\n2\n3\nnever reached\n";
    save_bytes(TEXT, file, strlen(file));
    assert_read_fails(TEXT, &U32, 2, "limit of 2 numbers");
    save_bytes(BINARY, file, 16);
    assert_read_fails(BINARY, &U32_PAIRS, 1, "limit of 1 pairs");
}

static void test_reads_dash_from_stdin(void **) {
    save_bytes(TEXT, "7\n", 2);
    assert_non_null(freopen(TEXT, "rb", stdin));
    assert_reads_as("-", &U32, "7\n");
}

// Lines of every length, plain and not, so that each kind falls across the reader's blocks.
static void test_reads_lines_across_blocks(void **) {
    static const char *const endings[] = {"\n", "\r\n", "\r", " \r\n"};
    static uint32_t expected[LIMIT];
    FILE *file = fopen(TEXT, "wb");
    for (size_t i = 0; i < LIMIT; i++) {
        expected[i] = get_random() >> get_random() % 32;
        const int width = get_random() % 4 ? 1 : (int)(get_random() % 4096);
        fprintf(file, "%*u%s", width, expected[i], endings[get_random() % COUNT(endings)]);
    }
    assert_int_equal(fclose(file), 0);
    number_list list = load_list(TEXT, &U32);
    assert_int_equal(list.count, LIMIT);
    assert_memory_equal(list.words, expected, sizeof expected);
    number_list_free(&list);

    file = fopen(TEXT, "ab");
    fputs("4294967296\n", file);
    assert_int_equal(fclose(file), 0);
    assert_read_fails(TEXT, &U32, LIMIT + 1, "line 5001: '4294967296' does not fit");
}

static void test_rejects_key_in_second_column(void **) {
    static const char file[] = "Value,Key\n10,2\n";
    save_bytes(TEXT, file, strlen(file));
    assert_read_fails(TEXT, &U32_PAIRS, LIMIT, "line 1: the header names the key second");
}

static void test_round_trips_random_bits(void **) {
    static uint32_t words[LIMIT], values[LIMIT];
    for (size_t i = 0; i < LIMIT; i++) {
        words[i] = get_random();
        if ((words[i] >> 23 & 0xFF) == 0xFF) { // in a float64 array, a signaling NaN becomes quiet
            words[i] |= 1 << 22;
        }
        values[i] = get_random();
    }
    const char *const paths[] = {TEXT, BINARY, NPY};
    for (size_t i = 0; i < COUNT(paths); i++) {
        for (number_type type = NUMBER_U32; type <= NUMBER_F32; type++) {
            const number_list written = {type, true, words, values, LIMIT};
            save_list(paths[i], &written);
            number_list list = load_list(paths[i], &(number_list){type, true});
            assert_int_equal(list.count, LIMIT);
            assert_memory_equal(list.words, words, sizeof words);
            assert_memory_equal(list.values, values, sizeof values);
            number_list_free(&list);
        }
    }
}

static uint32_t parse_with_strtof(const char *text) {
    float value = strtof(text, nullptr);
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

static void test_rounds_floats_to_nearest(void **) {
    for (int i = 0; i < 5000; i++) {
        uint32_t word = 2 + get_random() % 0x7F000000;
        assert_int_equal(parse_with_strtof(number_to_text(NUMBER_F32, word).text), word);

        // The hardest text to read lies next to the midpoint of two floats.
        float value;
        memcpy(&value, &word, sizeof value);
        char text[32];
        snprintf(text, sizeof text, "%.*e", i % 19, ((double)value + nextafterf(value, 0)) / 2);
        assert_int_equal(number_from_text(NUMBER_F32, text, strlen(text), &word), NUMBER_OK);
        assert_int_equal(word, parse_with_strtof(text));
    }
}

// ---- .npy ----

typedef struct npy_example {
    const number_list *types;
    const char *dtype, *shape; // a shape that starts with F is in Fortran order
    const char *data;
    size_t data_size;
    const char *expected;
    const char *column;
} npy_example;

#define BYTES(literal) literal, sizeof(literal) - 1

static void save_npy(const char *path, int version, const npy_example *array) {
    char header[200];
    const bool is_fortran = array->shape[0] == 'F';
    const int length =
        snprintf(header, sizeof header, "{'descr': %s, 'fortran_order': %s, 'shape': %s, }  \n",
                 array->dtype, is_fortran ? "True" : "False", array->shape + is_fortran);
    FILE *file = fopen(path, "wb");
    fprintf(file, "\x93NUMPY%c%c", version, 0);
    fwrite(&length, version == 1 ? 2 : 4, 1, file);
    fputs(header, file);
    fwrite(array->data, 1, array->data_size, file);
    assert_int_equal(fclose(file), 0);
    column = array->column;
}

static void test_reads_npy_under_any_name(void **) {
    static const number_type field_types[] = {NUMBER_I32, NUMBER_F32};
    static const number_list structs = {.field_types = field_types, .field_count = 2};
    const npy_example examples[] = {
        {&U32, "'<u4'", "(2,)", BYTES("\1\2\0\0\xFF\xFF\xFF\xFF"), "513\n4294967295\n"},
        {&I32, "'>i4'", "(1, 1)", BYTES("\xFF\xFF\xFF\xFE"), "-2\n"},
        {&I32, "'<i8'", "()", BYTES("\xFE\xFF\xFF\xFF\xFF\xFF\xFF\xFF"), "-2\n"},
        {&F32, "'>i2'", "(1L,)", BYTES("\xFF\0"), "-256\n"},
        {&U32, "'|b1'", "(1, 2)", BYTES("\1\0"), "1\n0\n"},
        {&F32, "'<f2'", "(2,)", BYTES("\0\x3E\0\xFC"), "1.5\n-inf\n"},
        {&F32, "'<f4'", "(1,)", BYTES("\1\0\x80\x7F"), "nan(0x1)\n"},
        {&F32, "'>f8'", "(2,)", BYTES("\x3F\xF8\0\0\0\0\0\0\x7F\xF8\0\0\0\0\0\0"), "1.5\nnan\n"},
        {&U32, "'>f8'", "(1,)", BYTES("\x40\x08\0\0\0\0\0\0"), "3\n"},
        {&U32_PAIRS, "'<f8'", "(0,)", BYTES(""), ""},
        {&U32_PAIRS, "'|u1'", "(3, 2)", BYTES("\1\2\3\4\5\6"), "1,2\n3,4\n5,6\n"},
        {&U32_PAIRS, "'|u1'", "F(3, 2)", BYTES("\1\2\3\4\5\6"), "1,4\n2,5\n3,6\n"},
        {&U32, "'|i1'", "(2, 3)", BYTES("\xFF\2\3\4\5\6"), "3\n6\n", "3"},
        {&U32_PAIRS, "'|u1'", "F(2, 3)", BYTES("\1\2\3\4\5\6"), "5,1\n6,2\n", "3,1"},
        {&structs, "'|i1'", "(2, 2)", BYTES("\xFF\2\3\4"), "-1\n2\n3\n4\n"},
    };
    const char *const paths[] = {NPY, BINARY, TEXT};
    for (size_t i = 0; i < COUNT(examples); i++) {
        for (int version = 1; version <= 3; version++) {
            save_npy(paths[version - 1], version, &examples[i]);
            assert_reads_as(paths[version - 1], examples[i].types, examples[i].expected);
        }
    }
}

static void test_rejects_npy_with_cause(void **) {
    const npy_example examples[] = {
        {&U32, "'|i1'", "(2,)", BYTES("\1\xFF"), "index 1: -1 does not fit u32"},
        {&I32, "'>u8'", "(1,)", BYTES("\0\0\0\1\0\0\0\0"), "4294967296 does not fit i32"},
        {&I32, "'<f2'", "(1,)", BYTES("\0\x3E"), "1.5 is not a whole number"},
        {&F32, "'>u4'", "(1,)", BYTES("\1\0\0\1"), "16777217 is not exactly an f32"},
        {&F32, "'>f8'", "(1,)", BYTES("\x3F\xF8\0\0\0\0\0\1"), "astype('float32')"},
        {&F32, "'>f8'", "(1,)", BYTES("\x7E\0\0\0\0\0\0\0"), "does not fit f32"},
        {&F32, "'<c8'", "(0,)", BYTES(""), "the dtype is <c8,"},
        {&F32, "'<f16'", "(0,)", BYTES(""), "the dtype is <f16,"},
        {&F32, "'|O'", "(0,)", BYTES(""), "the dtype is |O,"},
        {&U32_PAIRS, "[('key', '<u4')]", "(0,)", BYTES(""), "the dtype is structured"},
        {&U32, "'|u1'", "(2, 2)", BYTES("\1\2\3\4"), "shape (2, 2): choose a --column"},
        {&U32, "'|u1'", "(2, 2)", BYTES("\1\2\3\4"), "--column takes an index", "3"},
        {&U32, "'|u1'", "(2, 2, 2)", BYTES("12345678"), "only two dimensions", "1"},
        {&U32_PAIRS, "'|u1'", "(2,)", BYTES("\1\2"), "pairs need the shape (N, 2)"},
        {&U32, "'|u1'", "(3,)", BYTES("\1\2"), "truncated"},
        {&U32, "'|u1'", "(1,)", BYTES("\1\2"), "has data after its array"},
        {&U32, "'|u1'", "(4294967296,)", BYTES(""), "limit of 5000 numbers"},
        {&U32, "'|u1'", "(4294967296, 4294967296)", BYTES(""), "lacks a valid"},
    };
    for (size_t i = 0; i < COUNT(examples); i++) {
        save_npy(NPY, 1, &examples[i]);
        assert_read_fails(NPY, examples[i].types, LIMIT, examples[i].expected);
    }
    save_npy(NPY, 4, &examples[0]);
    assert_read_fails(NPY, &U32, LIMIT, "version 1, 2 or 3");
    save_bytes(NPY, BYTES("\x93NUMPY\1\0\x76\0{"));
    assert_read_fails(NPY, &U32, LIMIT, "truncated");
    save_bytes(NPY, BYTES("1\n"));
    assert_read_fails(NPY, &U32, LIMIT, "lacks the signature");
}

static void test_writes_npy_as_numpy_does(void **) {
    save_list(NPY, &(number_list){NUMBER_I32, .words = (uint32_t[]){0x34333231}, .count = 1});
    char expected[133], actual[sizeof expected];
    snprintf(expected, sizeof expected, "\x93NUMPY\1%cv%c%-117s\n1234", 0, 0,
             "{'descr': '<i4', 'fortran_order': False, 'shape': (1,), }");
    FILE *file = fopen(NPY, "rb");
    assert_int_equal(fread(actual, 1, sizeof actual, file), sizeof expected - 1);
    fclose(file);
    assert_memory_equal(actual, expected, sizeof expected - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_reads_number_spellings),
        cmocka_unit_test(test_reads_pair_spellings),
        cmocka_unit_test(test_reads_empty_files),
        cmocka_unit_test(test_writes_shortest_text),
        cmocka_unit_test(test_rejects_with_line_and_cause),
        cmocka_unit_test(test_rejects_mistyped_first_number),
        cmocka_unit_test(test_rejects_non_text),
        cmocka_unit_test(test_reads_raw_words),
        cmocka_unit_test(test_stops_at_limit),
        cmocka_unit_test(test_reads_dash_from_stdin),
        cmocka_unit_test(test_reads_lines_across_blocks),
        cmocka_unit_test(test_rejects_key_in_second_column),
        cmocka_unit_test(test_round_trips_random_bits),
        cmocka_unit_test(test_rounds_floats_to_nearest),
        cmocka_unit_test(test_skips_titles_and_selects_columns),
        cmocka_unit_test(test_reads_npy_under_any_name),
        cmocka_unit_test(test_rejects_npy_with_cause),
        cmocka_unit_test(test_writes_npy_as_numpy_does),
    };
    return cmocka_run_group_tests(tests, nullptr, remove_files);
}
