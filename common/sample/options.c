// The command line of every sample.
#include "sample.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

constexpr int MAX_OPTIONS = SAMPLE_MAX_OPTIONS + 16;
constexpr int POSITIONAL_CODE = 1; // results of getopt_long()
constexpr int FIRST_OPTION_CODE = 256;

typedef struct option_list {
    sample_option options[MAX_OPTIONS];
    int count;
} option_list;

// Parses "1000" or "2^20", and advances `text` past it.
static bool parse_number(const char **text, uint64_t *number) {
    const bool is_power = strncmp(*text, "2^", 2) == 0;
    const char *digits = *text + (is_power ? 2 : 0);
    char *end;
    errno = 0;
    const uint64_t value = strtoull(digits, &end, 10);
    *text = end;
    *number = is_power ? UINT64_C(1) << value % 64 : value;
    return isdigit((unsigned char)*digits) && errno == 0 && !(is_power && value >= 64);
}

static void set_number(sample_context *sample, const sample_option *option, const char *text) {
    const char *rest = text;
    if (!parse_number(&rest, option->number) || *rest || *option->number < option->min ||
        *option->number > option->max) {
        sample_exit(sample, SAMPLE_BAD_INPUT,
                    "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                    option->name, option->min, option->max, text);
    }
}

// Whether the first `length` characters of `text` are the string `expected`.
static bool is_token(const char *text, size_t length, const char *expected) {
    return length == strlen(expected) && strncmp(text, expected, length) == 0;
}

static void set_choice(sample_context *sample, const sample_option *option, const char *text) {
    *option->choice = 0;
    for (const char *choice = option->value; *choice; ++*option->choice) {
        const size_t length = strcspn(choice, "|");
        if (is_token(choice, length, text)) {
            return;
        }
        choice += length + (choice[length] == '|');
    }
    sample_exit(sample, SAMPLE_BAD_INPUT, "--%s takes %s, not \"%s\"", option->name, option->value,
                text);
}

static void set_size(sample_context *sample, const char *text) {
    const sample_desc *desc = sample->desc;
    const char *rest = text;
    uint64_t size = 0;
    bool is_valid = parse_number(&rest, &size);
    uint64_t height = size;
    if (desc->two_dimensional && tolower((unsigned char)*rest) == 'x') {
        rest++;
        is_valid = parse_number(&rest, &height) && is_valid;
    }
    const uint32_t min = desc->two_dimensional;
    if (!is_valid || *rest || size < min || height < min || size > desc->max_size ||
        height > desc->max_size) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "--size takes %s from %u to %u, not \"%s\"",
                    desc->two_dimensional ? "WxH or N, each" : "a whole number", min,
                    desc->max_size, text);
    }
    sample->size = (uint32_t)size;
    sample->height = (uint32_t)height;
    sample->size_given = true;
}

static void select_variants(sample_context *sample, const char *names) {
    const sample_variant *variants = sample->desc->variants;
    do {
        const size_t length = strcspn(names, ",");
        int index = 0;
        while (variants[index].name && !is_token(names, length, variants[index].name)) {
            index++;
        }
        if (variants[index].name) {
            sample->named |= 1u << index;
        } else if (is_token(names, length, "all")) {
            sample->run_all = true;
        } else {
            sample_exit(sample, SAMPLE_BAD_INPUT,
                        "there is no variant \"%.*s\". --list-variants names them", (int)length,
                        names);
        }
        names += length;
    } while (*names++);
}

static void print_help(const sample_desc *desc, const option_list *list) {
    constexpr int HELP_COLUMN = 24;
    printf("%s: %s\n\nusage: %s%s\n\n", desc->name, desc->summary,
           desc->usage ? desc->usage : desc->name, desc->usage ? "" : " [options]");
    for (const sample_option *option = list->options; option->name; option++) {
        const int width = printf("  --%s %s", option->name, option->value ? option->value : "");
        printf("%s%*s%s\n", width < HELP_COLUMN ? "" : "\n",
               width < HELP_COLUMN ? HELP_COLUMN - width : HELP_COLUMN, "", option->help);
    }
    if (desc->variants[0].name) {
        puts("\nvariants, simplest first; --input and --output use the last:");
    }
    for (const sample_variant *variant = desc->variants; variant->name; variant++) {
        printf("  %-22s%s\n", variant->name, variant->idea);
    }
    printf("\n%s\n", desc->epilog ? desc->epilog
                                  : "exit status: 0 success, 1 wrong result or failure, "
                                    "2 bad usage or input, 77 unsupported by the device");
}

static void add_argument(sample_context *sample, const char *option, const char *text) {
    if (!option && !sample->desc->usage) {
        sample_exit(sample, SAMPLE_BAD_INPUT, "\"%s\" is not an option. A file goes after --input",
                    text);
    }
    sample->arguments[sample->argument_count++] = (sample_argument){option, text};
}

static void parse_options(sample_context *sample, const option_list *list, int argc, char **argv) {
    struct option table[MAX_OPTIONS + 1] = {};
    for (int i = 0; i < list->count; i++) {
        table[i] = (struct option){list->options[i].name,
                                   list->options[i].flag ? no_argument : required_argument, nullptr,
                                   FIRST_OPTION_CODE + i};
    }
    sample->arguments = sample_allocate(sample, (size_t)argc, sizeof *sample->arguments);
    // With "-", positional arguments are returned in order among the options.
    for (int code; (code = getopt_long(argc, argv, "-", table, nullptr)) != -1;) {
        if (code == POSITIONAL_CODE) {
            add_argument(sample, nullptr, optarg);
            continue;
        }
        if (code < FIRST_OPTION_CODE) { // getopt_long() has printed the error
            sample_exit(sample, SAMPLE_BAD_INPUT, "--help lists the options");
        }
        const sample_option *option = &list->options[code - FIRST_OPTION_CODE];
        if (option->flag) {
            *option->flag = true;
        } else if (option->number) {
            set_number(sample, option, optarg);
        } else if (option->choice) {
            set_choice(sample, option, optarg);
        } else if (option->text) {
            *option->text = optarg;
        } else {
            add_argument(sample, option->name, optarg);
        }
    }
    for (; optind < argc; optind++) { // those after "--"
        add_argument(sample, nullptr, argv[optind]);
    }
}

// Appends `options`, which end at one without a name.
static void add_options(option_list *list, const sample_option *options) {
    for (int i = 0; i < SAMPLE_MAX_OPTIONS && options[i].name; i++) {
        list->options[list->count++] = options[i];
    }
}

sample_context sample_parse(const sample_desc *desc, int argc, char **argv) {
    output_file_reserve_standard_streams();
    sample_context sample = {.desc = desc, .seed = 1};
    const char *variants = nullptr, *size = nullptr;
    bool help = false, list_devices = false, list_variants = false;
    const sample_option variant_options[] = {
        {"seed", "N", "of the generated input", .max = UINT64_MAX, .number = &sample.seed},
        {"variant", "NAME", "run this variant; several with commas; or all", .text = &variants},
        {"bench", nullptr, "warm up, repeat, report the median beside a copy",
         .flag = &sample.bench},
        {"profile", nullptr, "count memory requests, and model the time on a large GPU",
         .flag = &sample.profile},
        {"list-variants", nullptr, "print their names", .flag = &list_variants},
        {},
    };
    const sample_option data_options[] = {
        {"input", "FILE",
         desc->input_help ? desc->input_help
                          : "a number file: text, CSV, .npy or .bin; - is standard input",
         .text = &sample.input},
        {"output", "FILE",
         desc->output_help ? desc->output_help
                           : "write the results as text, .npy or .bin; - is standard output",
         .text = &sample.output},
        {"size", desc->two_dimensional ? "WxH" : "N",
         desc->two_dimensional ? "width and height; N alone is a square"
                               : "of the generated input, such as 1000 or 2^24",
         .text = &size},
        {"json", nullptr, "report one JSON object per line", .flag = &sample.json},
        {desc->reads_numbers ? "column" : nullptr, "NAME|INDEX",
         "the column of --input to read, counted from 1; KEY,VALUE for pairs",
         .text = &sample.column},
        {},
    };
    const sample_option device_options[] = {
        {"device", "D", "an index, or part of a name", .text = &sample.device},
        {"validate", nullptr, "fail on any message of the validation layer",
         .flag = &sample.validate},
        {"list-devices", nullptr, "print their indices and names", .flag = &list_devices},
        {"help", nullptr, "print this", .flag = &help},
        {},
    };
    option_list list = {};
    add_options(&list, desc->options);
    if (desc->variants[0].name) {
        add_options(&list, variant_options);
    }
    if (!desc->usage) {
        add_options(&list, data_options);
    }
    add_options(&list, device_options);
    parse_options(&sample, &list, argc, argv);

    if (help) {
        print_help(desc, &list);
        exit(SAMPLE_SUCCESS);
    }
    if (list_devices) {
        exit(gpu_list_devices(stdout) ? SAMPLE_SUCCESS : SAMPLE_FAILURE);
    }
    for (const sample_variant *variant = desc->variants; variant->name; variant++) {
        sample.default_variant = variant->id;
        if (list_variants) {
            puts(variant->name);
        }
    }
    if (list_variants) {
        exit(SAMPLE_SUCCESS);
    }
    if (size && sample.input && !desc->two_dimensional) {
        sample_exit(&sample, SAMPLE_BAD_INPUT, "--size is for generated input: give it or --input");
    }
    if (sample.column && !sample.input) {
        sample_exit(&sample, SAMPLE_BAD_INPUT, "--column needs --input");
    }
    if (sample.profile && sample.bench) {
        sample_exit(&sample, SAMPLE_BAD_INPUT,
                    "--profile slows the shaders down: give it or --bench");
    }
    if (size) {
        set_size(&sample, size);
    }
    if (variants) {
        select_variants(&sample, variants);
    } else {
        sample.run_default = sample.input || sample.output;
        sample.run_all = !sample.run_default;
    }
    const char *tool = getenv("VKLADDER_TOOL"); // the launchers set it
    sample.is_instrumented = tool && tool[0];
    if (sample.profile && !sample.is_instrumented) {
        sample_restart_under_profiler(&sample, argc, argv);
    } else if (sample.profile && strcmp(tool, "profile") != 0) {
        sample_exit(&sample, SAMPLE_BAD_INPUT, "--profile cannot run under vkladder-%s", tool);
    }
    return sample;
}
