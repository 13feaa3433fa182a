#include "number_text.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr uint32_t SIGN_MASK = 0x80000000;
constexpr uint32_t EXPONENT_MASK = 0x7F800000;
constexpr uint32_t FRACTION_MASK = 0x007FFFFF;
constexpr uint32_t QUIET_NAN_FRACTION = 0x00400000; // of the NaN that is written as "nan"

typedef union float_bits {
    float value;
    uint32_t word;
} float_bits;

// ---- Parsing ----

const char *number_describe_status(number_status status, number_type type) {
    static const char *const range_errors[] = {
        [NUMBER_U32] = "does not fit u32, which holds 0 to 4294967295",
        [NUMBER_I32] = "does not fit i32, which holds -2147483648 to 2147483647",
        [NUMBER_F32] = "does not fit f32, which holds 0 and magnitudes from 1.4e-45 to 3.4e+38",
    };
    return status == NUMBER_MALFORMED     ? "is not a number"
           : status == NUMBER_NOT_INTEGER ? "is not a whole number, as u32 and i32 require"
                                          : range_errors[type];
}

number_status number_from_double(number_type type, double value, uint32_t *word) {
    if (type == NUMBER_F32) {
        const float rounded = (float)value;
        *word = (float_bits){.value = rounded}.word;
        const bool is_lost = (rounded == 0 || isinf(rounded)) && rounded != value;
        return is_lost ? NUMBER_OUT_OF_RANGE : NUMBER_OK;
    }
    if (value != floor(value)) {
        return NUMBER_NOT_INTEGER;
    }
    const double min = type == NUMBER_I32 ? INT32_MIN : 0;
    if (value < min || value > min + UINT32_MAX) {
        return NUMBER_OUT_OF_RANGE;
    }
    *word = (uint32_t)(int64_t)value;
    return NUMBER_OK;
}

const char *number_parse_digits(number_type type, const char *text, uint32_t *word) {
    constexpr int MAX_DIGIT_COUNT = 10;
    const bool is_negative = type == NUMBER_I32 && *text == '-';
    const char *start = text + is_negative, *end = start;
    uint64_t value = 0;
    for (; *end >= '0' && *end <= '9'; end++) {
        value = value * 10 + (uint64_t)(*end - '0');
    }
    *word = is_negative ? 0 - (uint32_t)value : (uint32_t)value;
    const uint32_t max = type == NUMBER_I32 ? INT32_MAX : UINT32_MAX;
    const bool is_valid = end > start && end - start <= MAX_DIGIT_COUNT && value <= max;
    return type != NUMBER_F32 && is_valid ? end : nullptr;
}

number_status number_from_text(number_type type, const char *text, size_t length, uint32_t *word) {
    if (number_parse_digits(type, text, word) == text + length) {
        return NUMBER_OK;
    }
    char *end;
    errno = 0;
    const double value = type == NUMBER_F32 ? strtof(text, &end) : strtod(text, &end);
    if (length == 0 || end != text + length) {
        return NUMBER_MALFORMED;
    }
    if (errno == ERANGE && (value == 0 || isinf(value))) {
        return type != NUMBER_F32 && value == 0 ? NUMBER_NOT_INTEGER : NUMBER_OUT_OF_RANGE;
    }
    if (type == NUMBER_F32 && isnan(value)) { // strtof() does not portably keep a NaN's payload
        const char *payload = memchr(text, '(', length);
        const uint32_t fraction =
            payload ? (uint32_t)strtoul(payload + 1, nullptr, 0) & FRACTION_MASK : 0;
        *word = (*text == '-' ? SIGN_MASK : 0) | EXPONENT_MASK |
                (fraction ? fraction : QUIET_NAN_FRACTION);
        return NUMBER_OK;
    }
    return number_from_double(type, value, word);
}

// ---- Formatting ----

// Two digits at a time, since this is most of the time that a large file takes to write.
static char *format_integer(char *text, uint32_t value) {
    static const char digit_pairs[] = "00010203040506070809101112131415161718192021222324"
                                      "25262728293031323334353637383940414243444546474849"
                                      "50515253545556575859606162636465666768697071727374"
                                      "75767778798081828384858687888990919293949596979899";
    char *end = text + 1;
    for (uint64_t bound = 10; bound <= UINT32_MAX; bound *= 10) { // with no branch to mispredict
        end += bound <= value;
    }
    char *next = end;
    for (; value >= 100; value /= 100) {
        memcpy(next -= 2, digit_pairs + (size_t)(value % 100) * 2, 2);
    }
    text[0] = digit_pairs[(size_t)value * 2];
    next[-1] = digit_pairs[(size_t)value * 2 + 1]; // a single digit overwrites its leading 0
    return end;
}

static char *format_float(char *text, uint32_t magnitude) {
    constexpr size_t CAPACITY = sizeof(number_text) - 1;
    const float value = (float_bits){.word = magnitude}.value;
    if (isnan(value) && (magnitude & FRACTION_MASK) != QUIET_NAN_FRACTION) {
        return text + snprintf(text, CAPACITY, "nan(0x%" PRIx32 ")", magnitude & FRACTION_MASK);
    }
    if (value < 1e9F && value == (float)(uint32_t)value) {
        return format_integer(text, (uint32_t)value);
    }
    for (int digit_count = FLT_DIG;; digit_count++) { // the fewest that parse back to `value`
        const int length = snprintf(text, CAPACITY, "%.*g", digit_count, value);
        if (digit_count == FLT_DECIMAL_DIG || strtof(text, nullptr) == value) {
            return text + length;
        }
    }
}

char *number_format(char *text, number_type type, uint32_t word) {
    const bool is_negative = type != NUMBER_U32 && (word & SIGN_MASK);
    *text = '-';
    text += is_negative;
    return type == NUMBER_F32 ? format_float(text, word & ~SIGN_MASK)
                              : format_integer(text, is_negative ? 0 - word : word);
}

number_text number_to_text(number_type type, uint32_t word) {
    number_text result = {};
    number_format(result.text, type, word);
    return result;
}
