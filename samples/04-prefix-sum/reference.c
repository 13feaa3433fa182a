#include "reference.h"

#include <float.h>
#include <math.h>
#include <string.h>

static constexpr size_t MIN_TILE_SIZE = 128; // no variant has smaller tiles
static constexpr uint32_t SIGN_BIT = 1u << 31;
static constexpr uint32_t MANTISSA_MASK = (1u << 23) - 1;
static constexpr double UNIT_ROUNDOFF = 0x1p-24; // the largest relative error of one rounding

static float bits_to_float(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static uint32_t float_to_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// ---- Generated input ----

// The running sum rises from 0 to 1 in multiples of 2^-24, so every partial sum is exactly a float.
static void generate_float_terms(uint64_t seed, uint32_t *values, size_t count) {
    uint64_t previous_sum = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t sum = (((uint64_t)i << 24) + (sample_get_random(seed, i) >> 40)) / count;
        values[i] = float_to_bits((float)(sum - previous_sum) * 0x1p-24f);
        previous_sum = sum;
    }
}

// Multiplying by 1 or -1 is exact. One factor per tile is larger, by as much as keeps the whole
// product finite: (1 + 80 / n)^n < e^80 < FLT_MAX.
static void generate_float_factors(uint64_t seed, uint32_t *values, size_t count) {
    const size_t max_tile_count = count / MIN_TILE_SIZE + 1;
    const double max_growth = 80 / (double)max_tile_count;
    for (size_t i = 0; i < count; i++) {
        const uint64_t random = sample_get_random(seed, i);
        const double growth = max_growth * (0.5 + (double)(random >> 32) * 0x1p-33);
        const float magnitude = i % MIN_TILE_SIZE == 0 ? (float)(1 + growth) : 1;
        values[i] = float_to_bits(magnitude) | ((uint32_t)random & SIGN_BIT);
    }
}

// A noisy ramp, which rises for a maximum and falls for a minimum.
static void generate_ramp(uint32_t op, uint64_t seed, uint32_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double noise = (uint32_t)sample_get_random(seed, i) * 0x1p-32;
        const double rising = 0.99 * (double)i / (double)count + 0.01 * noise;
        const double level = (op & OP_MASK) == OP_MIN ? 1 - rising : rising;
        switch (op & TYPE_MASK) {
        case TYPE_U32: values[i] = (uint32_t)(level * UINT32_MAX); break;
        case TYPE_I32: values[i] = (uint32_t)(level * UINT32_MAX) ^ SIGN_BIT; break;
        default: values[i] = float_to_bits((float)(level - 0.5));
        }
    }
}

// About 32 of the values differ from `background`, in one bit each.
static void generate_rare_bits(uint32_t background, uint64_t seed, uint32_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint64_t random = sample_get_random(seed, i);
        const bool differs = ((random >> 32) * count) >> 32 < 32;
        values[i] = background ^ (differs ? 1u << (random % 32) : 0);
    }
}

static void generate_words(uint32_t forced_bits, uint64_t seed, uint32_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        values[i] = (uint32_t)sample_get_random(seed, i) | forced_bits;
    }
}

void generate_values(uint32_t op, uint64_t seed, uint32_t *values, size_t count) {
    const uint32_t operation = op & OP_MASK;
    if (op == (OP_ADD | TYPE_F32)) {
        generate_float_terms(seed, values, count);
    } else if (op == (OP_MUL | TYPE_F32)) {
        generate_float_factors(seed, values, count);
    } else if (operation == OP_MIN || operation == OP_MAX) {
        generate_ramp(op, seed, values, count);
    } else if (operation == OP_AND || operation == OP_OR) {
        generate_rare_bits(operation == OP_AND ? UINT32_MAX : 0, seed, values, count);
    } else { // a product of odd integers never wraps around to 0
        generate_words(operation == OP_MUL ? 1 : 0, seed, values, count);
    }
}

// ---- The sequential scan ----

static bool is_less(uint32_t op, uint32_t left, uint32_t right) {
    switch (op & TYPE_MASK) {
    case TYPE_U32: return left < right;
    case TYPE_I32: return (int32_t)left < (int32_t)right;
    default:
        return bits_to_float(left) < bits_to_float(right) ||
               (left == float_to_bits(-0.0f) && right == float_to_bits(0.0f));
    }
}

static inline uint32_t combine_values(uint32_t op, uint32_t total, uint32_t value) {
    const bool is_float = (op & TYPE_MASK) == TYPE_F32;
    switch (op & OP_MASK) {
    case OP_ADD:
        return is_float ? float_to_bits(bits_to_float(total) + bits_to_float(value))
                        : total + value;
    case OP_MUL:
        return is_float ? float_to_bits(bits_to_float(total) * bits_to_float(value))
                        : total * value;
    case OP_MIN: return is_less(op, value, total) ? value : total;
    case OP_MAX: return is_less(op, total, value) ? value : total;
    case OP_AND: return total & value;
    case OP_OR: return total | value;
    default: return total ^ value;
    }
}

static uint32_t get_identity(uint32_t op) {
    switch (op) {
    case OP_MUL | TYPE_U32:
    case OP_MUL | TYPE_I32: return 1;
    case OP_MUL | TYPE_F32: return float_to_bits(1);
    case OP_MIN | TYPE_U32:
    case OP_AND | TYPE_U32:
    case OP_AND | TYPE_I32: return UINT32_MAX;
    case OP_MIN | TYPE_I32: return INT32_MAX;
    case OP_MAX | TYPE_I32: return (uint32_t)INT32_MIN;
    case OP_MIN | TYPE_F32: return float_to_bits(INFINITY);
    case OP_MAX | TYPE_F32: return float_to_bits(-INFINITY);
    default: return 0;
    }
}

static inline void run_scan_loop(uint32_t op, scan_mode mode, const uint32_t *values, size_t count,
                                 uint32_t *results) {
    uint32_t total = get_identity(op);
    for (size_t i = 0; i < count; i++) {
        const uint32_t previous = total;
        total = combine_values(op, total, values[i]);
        if (mode != SCAN_REDUCE) {
            results[i] = mode == SCAN_INCLUSIVE ? total : previous;
        }
    }
    if (mode == SCAN_REDUCE) {
        results[0] = total;
    }
}

void scan_on_cpu(uint32_t op, scan_mode mode, const uint32_t *values, size_t count,
                 uint32_t *results) {
    if (op == OP_ADD && mode == SCAN_INCLUSIVE) { // the default compiles to a loop without branches
        run_scan_loop(OP_ADD, SCAN_INCLUSIVE, values, count, results);
    } else {
        run_scan_loop(op, mode, values, count, results);
    }
}

// ---- Exact operators ----

// The index of the result that combines the first `length` values, or SIZE_MAX if there is none.
static size_t get_result_index(scan_mode mode, size_t length, size_t count) {
    if (mode == SCAN_REDUCE) {
        return length == count ? 0 : SIZE_MAX;
    }
    const size_t index = mode == SCAN_INCLUSIVE ? length - 1 : length;
    return index < count ? index : SIZE_MAX;
}

static scan_comparison check_exact(uint32_t op, scan_mode mode, const uint32_t *values,
                                   size_t count, const uint32_t *results) {
    uint32_t total = get_identity(op);
    for (size_t length = 0; length <= count; length++) {
        total = length > 0 ? combine_values(op, total, values[length - 1]) : total;
        const size_t index = get_result_index(mode, length, count);
        if (index != SIZE_MAX && results[index] != total) {
            return (scan_comparison){SCAN_MISMATCH, index, total};
        }
    }
    return (scan_comparison){SCAN_MATCH, .coverage = CHECK_FULL};
}

// ---- Float sums and products ----

// Rounding errors accumulate along a long sum, but slowly. So two results that are WINDOW_SIZE
// apart have nearly the same error, and their difference is held to a tighter tolerance.
static constexpr size_t WINDOW_SIZE = 4096;
static constexpr double WINDOW_ROUNDINGS = 256;

// A prefix of the values, and what combining them in another order can change.
typedef struct float_prefix {
    bool is_sum;
    double total;            // in double precision
    float sequential_total;  // as a loop in single precision computes it
    double max_partial;      // no partial result has a larger magnitude
    double min_partial;      // no partial result that is not 0 has a smaller magnitude
    size_t rounded_factors;  // the factors that are not powers of two
    double tolerance;        // of the result
    double window_tolerance; // of the change in the result's error since WINDOW_SIZE values earlier
} float_prefix;

static double get_min(double left, double right) {
    return right < left ? right : left;
}

// Appends the value that makes the prefix `length` values long.
static void append_term(float_prefix *prefix, uint32_t bits, size_t length) {
    const float value = bits_to_float(bits);
    prefix->total += value;
    prefix->sequential_total += value;
    prefix->max_partial += fabsf(value);
    if (value != 0) { // every partial sum is a multiple of the lowest bit set in any term
        const float upper_bits = bits & MANTISSA_MASK ? bits_to_float(bits & (bits - 1)) : 0;
        prefix->min_partial = get_min(prefix->min_partial, fabsf(value - upper_bits));
    }

    const double rounding_error = UNIT_ROUNDOFF * prefix->max_partial;
    const bool is_exact = rounding_error <= prefix->min_partial;
    const double rounding_count =
        is_exact ? 0 : get_min((double)length, 128 + (double)length / 2048);
    // A GPU may flush subnormal numbers to zero.
    const double flush_error = prefix->min_partial < FLT_MIN ? 2 * (double)length * FLT_MIN : 0;
    prefix->tolerance = rounding_count * rounding_error + flush_error;
    prefix->window_tolerance =
        get_min(rounding_count, WINDOW_ROUNDINGS) * rounding_error + flush_error;
}

static void append_factor(float_prefix *prefix, uint32_t bits) {
    const float value = bits_to_float(bits);
    prefix->total *= value;
    prefix->sequential_total *= value;
    if (fabsf(value) > 1) {
        prefix->max_partial *= fabsf(value);
    } else if (value != 0) {
        prefix->min_partial *= fabsf(value);
    }
    prefix->rounded_factors += (bits & MANTISSA_MASK) != 0;

    const double magnitude = fabs(prefix->total);
    const double flush_error = prefix->min_partial < FLT_MIN && magnitude > 0 ? FLT_MIN : 0;
    prefix->tolerance = (double)prefix->rounded_factors * UNIT_ROUNDOFF * magnitude + flush_error;
    prefix->window_tolerance = prefix->tolerance;
}

static scan_comparison classify_mismatch(const float_prefix *prefix, size_t index, float actual) {
    scan_comparison mismatch = {SCAN_MISMATCH, index, float_to_bits((float)prefix->total)};
    if (!isfinite(actual) && prefix->max_partial > FLT_MAX / 2) { // 2 allows for rounding
        mismatch.status = SCAN_OVERFLOW;
    } else if (!prefix->is_sum && prefix->min_partial < FLT_MIN) {
        mismatch.status = SCAN_UNDERFLOW;
    }
    return mismatch;
}

// How much later results change if the values since the total was `start_total` are lost: an
// absolute change for a sum, a relative one for a product. INFINITY if they do not change at all.
static double get_loss_effect(const float_prefix *prefix, double start_total) {
    const double effect =
        fabs(prefix->is_sum ? prefix->total - start_total : start_total / prefix->total - 1);
    return effect > 0 ? effect : INFINITY;
}

// Whether the result for `prefix` reveals that effect, even if rounding errors partly cancel it.
static bool is_detectable(const float_prefix *prefix, double effect) {
    const double change = prefix->is_sum ? effect : effect * fabs(prefix->total);
    return prefix->window_tolerance == 0 || change > 2 * prefix->window_tolerance;
}

static scan_comparison check_rounded(bool is_sum, scan_mode mode, const uint32_t *values,
                                     size_t count, const uint32_t *results) {
    float_prefix prefix = is_sum ? (float_prefix){true, 0, 0, 0, .min_partial = INFINITY}
                                 : (float_prefix){false, 1, 1, 1, .min_partial = 1};
    double earlier_errors[WINDOW_SIZE] = {}; // a ring buffer
    double tile_start_total = prefix.total;
    double min_loss_effect = INFINITY; // among the tiles that ended since the previous result
    bool detects_every_tile = true, has_significant_result = false;

    for (size_t length = 0; length <= count; length++) {
        if (length > 0 && is_sum) {
            append_term(&prefix, values[length - 1], length);
        } else if (length > 0) {
            append_factor(&prefix, values[length - 1]);
        }

        const size_t index = get_result_index(mode, length, count);
        if (index != SIZE_MAX) {
            const float actual = bits_to_float(results[index]);
            const double error = actual - prefix.total;
            double *earlier_error = &earlier_errors[index % WINDOW_SIZE];
            if (isfinite(error) && fabs(error) <= prefix.tolerance &&
                fabs(error - *earlier_error) <= prefix.window_tolerance) {
                *earlier_error = is_sum ? error : 0;
                detects_every_tile &= is_detectable(&prefix, min_loss_effect);
                has_significant_result |= prefix.tolerance < fabs(prefix.total);
            } else if (actual == prefix.sequential_total ||
                       (isnan(actual) && isnan(prefix.sequential_total))) {
                detects_every_tile = false; // the sequential loop leaves the range of floats too
            } else {
                return classify_mismatch(&prefix, index, actual);
            }
            min_loss_effect = INFINITY;
        }

        if (length % MIN_TILE_SIZE == 0 || length == count) {
            min_loss_effect = get_min(min_loss_effect, get_loss_effect(&prefix, tile_start_total));
            tile_start_total = prefix.total;
        }
    }
    detects_every_tile &= is_detectable(&prefix, min_loss_effect);
    return (scan_comparison){SCAN_MATCH, .coverage = detects_every_tile       ? CHECK_FULL
                                                     : has_significant_result ? CHECK_SAMPLED
                                                                              : CHECK_NONE};
}

scan_comparison check_scan(uint32_t op, scan_mode mode, const uint32_t *values, size_t count,
                           const uint32_t *results) {
    return op == (OP_ADD | TYPE_F32) || op == (OP_MUL | TYPE_F32)
               ? check_rounded((op & OP_MASK) == OP_ADD, mode, values, count, results)
               : check_exact(op, mode, values, count, results);
}
