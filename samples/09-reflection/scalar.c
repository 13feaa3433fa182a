// Vulkan's hosts are little-endian, so a narrow number is the first bytes of a wide one.
#include "scalar.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

number_type scalar_get_number_type(const reflect_type *type) {
    return type->number == REFLECT_FLOAT ? NUMBER_F32
           : type->number == REFLECT_INT ? NUMBER_I32
                                         : NUMBER_U32;
}

// Rounds to the nearest half. Fails where that would turn a number into infinity or zero.
static bool round_to_half(double value, uint64_t *bits) {
    const number_f16 rounded = (number_f16)value;
    memcpy(bits, &rounded, sizeof rounded);
    return rounded == value || (rounded != 0 && !isinf((float)rounded));
}

scalar_text scalar_to_text(const reflect_type *type, const uint8_t *bytes) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, type->size);
    const uint64_t sign = UINT64_C(1) << (8 * type->size - 1);
    scalar_text result;
    if (type->number == REFLECT_BOOL) {
        snprintf(result.text, sizeof result.text, "%s", bits ? "true" : "false");
    } else if (type->number == REFLECT_UINT) {
        snprintf(result.text, sizeof result.text, "%" PRIu64, bits);
    } else if (type->number == REFLECT_INT) {
        snprintf(result.text, sizeof result.text, "%" PRId64, (int64_t)((bits ^ sign) - sign));
    } else if (type->size == 2) {
        number_f16 value;
        memcpy(&value, &bits, sizeof value);
        snprintf(result.text, sizeof result.text, "%.5g", (double)value);
    } else if (type->size == 4) {
        snprintf(result.text, sizeof result.text, "%s",
                 number_to_text(NUMBER_F32, (uint32_t)bits).text);
    } else {
        double value;
        memcpy(&value, &bits, sizeof value);
        snprintf(result.text, sizeof result.text, "%.17g", value);
    }
    return result;
}

static bool is_token(const char *text, size_t length, const char *expected) {
    return length == strlen(expected) && strncmp(text, expected, length) == 0;
}

// The widths that number files do not have.
static bool parse_other_width(const reflect_type *type, const char *text, size_t length,
                              uint64_t *bits) {
    const uint64_t max_value = UINT64_MAX >> (64 - 8 * type->size);
    char *end;
    bool fits = true;
    errno = 0;
    if (type->number == REFLECT_UINT) {
        *bits = strtoull(text, &end, 10);
        fits = isdigit((unsigned char)*text) && *bits <= max_value;
    } else if (type->number == REFLECT_INT) {
        const long long value = strtoll(text, &end, 10);
        *bits = (uint64_t)value;
        fits = (value < 0 ? ~*bits : *bits) <= max_value / 2;
    } else {
        const double value = strtod(text, &end);
        memcpy(bits, &value, sizeof value);
        fits = type->size == sizeof value || round_to_half(value, bits);
    }
    return fits && errno == 0 && length > 0 && end == text + length;
}

bool scalar_from_text(const reflect_type *type, const char *text, size_t length, uint8_t *bytes) {
    uint64_t bits = 0;
    bool is_valid;
    if (type->number == REFLECT_BOOL) {
        bits = is_token(text, length, "true") || is_token(text, length, "1");
        is_valid = bits || is_token(text, length, "false") || is_token(text, length, "0");
    } else if (type->size == sizeof(uint32_t)) {
        uint32_t word = 0;
        is_valid = number_from_text(scalar_get_number_type(type), text, length, &word) == NUMBER_OK;
        bits = word;
    } else {
        is_valid = parse_other_width(type, text, length, &bits);
    }
    memcpy(bytes, &bits, type->size);
    return is_valid;
}
