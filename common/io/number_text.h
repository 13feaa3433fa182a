// One 32-bit number to and from text.
#ifndef NUMBER_TEXT_H
#define NUMBER_TEXT_H

#include <stddef.h>
#include <stdint.h>

typedef enum number_type { NUMBER_U32, NUMBER_I32, NUMBER_F32 } number_type;

__extension__ typedef _Float16 number_f16;

// Text that parses back to the same bits.
typedef struct number_text {
    char text[24];
} number_text;
number_text number_to_text(number_type type, uint32_t word);

// The same without a terminator, into a `text` as large as a number_text. Returns the end.
char *number_format(char *text, number_type type, uint32_t word);

typedef enum number_status {
    NUMBER_OK,
    NUMBER_MALFORMED,
    NUMBER_NOT_INTEGER,
    NUMBER_OUT_OF_RANGE,
} number_status;

// Parses exactly the first `length` characters of the string `text`, and stores the bits in `word`.
number_status number_from_text(number_type type, const char *text, size_t length, uint32_t *word);

// Converts `value` exactly to an integer type, or to the nearest f32 that is neither 0 nor
// infinite.
number_status number_from_double(number_type type, double value, uint32_t *word);

// The cause of a `status` other than NUMBER_OK, to follow the number: "is not an integer".
const char *number_describe_status(number_status status, number_type type);

// The fast path for an integer in plain digits at the start of `text`. Returns its end, or nullptr
// for anything else, which number_from_text() may still accept.
const char *number_parse_digits(number_type type, const char *text, uint32_t *word);

#endif
