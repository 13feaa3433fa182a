// The teaching variants of 02-shared-memory against the CPU reference.
#include "fixture.h"
#include "reference.h"
#include "variants.h"

#include <string.h>

static constexpr uint32_t WORKGROUP_SIZE = 128;
static constexpr uint32_t GUARD_SIZE = 64;

// The buffer holds `buffer_size` bytes, of which only the first `size` may be counted.
static void check_counts(const byte_counter *counter, const uint8_t *bytes, uint32_t size,
                         uint32_t buffer_size) {
    uint32_t expected[HISTOGRAM_BINS], actual[HISTOGRAM_BINS];
    count_bytes_on_cpu(bytes, size, expected);
    gpu_buffer *data = make_buffer("data", bytes, buffer_size);
    gpu_buffer *counts = make_buffer("counts", nullptr, sizeof actual);
    gpu_fill(counts, 0xDEADBEEF);
    record_byte_count(counter, data, size, counts);
    assert_true(gpu_read(counts, actual, sizeof actual));
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
        if (actual[bin] != expected[bin]) {
            fail_msg("variant %u, %u of %u bytes: bin %d is %u, expected %u", counter->variant,
                     size, buffer_size, bin, actual[bin], expected[bin]);
        }
    }
    gpu_free_buffer(data);
    gpu_free_buffer(counts);
}

static void check_generated_bytes(const byte_counter *counter, byte_distribution distribution,
                                  uint32_t size) {
    uint8_t *bytes = test_malloc(size + GUARD_SIZE);
    generate_bytes(distribution, get_random_word(), bytes, size + GUARD_SIZE);
    check_counts(counter, bytes, size, size + GUARD_SIZE);
    test_free(bytes);
}

static void for_each_teaching_variant(void (*check_variant)(const byte_counter *)) {
    for (variant_id variant = VARIANT_GLOBAL_ATOMICS; variant < VARIANT_BANKED; variant++) {
        const byte_counter counter = make_byte_counter(gpu, variant);
        check_variant(&counter);
    }
}

static void check_boundary_sizes(const byte_counter *counter) {
    const uint32_t grid_size = gpu_get_info(gpu)->compute_units * 2048; // in invocations
    const uint32_t boundaries[] = {
        1, 4, 16, 32, WORKGROUP_SIZE, 4 * WORKGROUP_SIZE, 16 * WORKGROUP_SIZE, 16 * grid_size};
    for (size_t i = 0; i < COUNT_OF(boundaries); i++) {
        for (uint32_t size = boundaries[i] - 1; size <= boundaries[i] + 1; size++) {
            check_generated_bytes(counter, BYTES_RANDOM, size);
        }
    }
}

static void test_counts_sizes_around_boundaries(void **) {
    for_each_teaching_variant(check_boundary_sizes);
}

static void check_unpadded_buffers(const byte_counter *counter) {
    uint8_t bytes[35];
    fill_random_bytes(bytes, sizeof bytes);
    for (uint32_t size = 0; size <= sizeof bytes; size++) {
        check_counts(counter, bytes, size, size);
    }
}

static void test_counts_a_buffer_that_ends_with_the_data(void **) {
    for_each_teaching_variant(check_unpadded_buffers);
}

// Bins 0 and 255 are also where padding bytes would be counted.
static void check_skewed_input(const byte_counter *counter) {
    static uint8_t bytes[300007];
    check_generated_bytes(counter, BYTES_TEXT, sizeof bytes);
    for (int byte = 0; byte <= 0xFF; byte += 0xFF) {
        memset(bytes, byte, sizeof bytes);
        check_counts(counter, bytes, sizeof bytes - 2, sizeof bytes);
    }
}

static void test_counts_more_than_16_bits_in_one_bin(void **) {
    for_each_teaching_variant(check_skewed_input);
}

static void check_large_input(const byte_counter *counter) {
    const uint32_t size = gpu_is_discrete(gpu) ? 300000007 : 2000003;
    check_generated_bytes(counter, BYTES_RANDOM, size);
    check_generated_bytes(counter, BYTES_EQUAL, size);
}

static void test_counts_large_inputs(void **) {
    for_each_teaching_variant(check_large_input);
}

// At one byte per invocation, this takes more than 65,535 workgroups.
static void check_folded_dispatch(const byte_counter *counter) {
    check_generated_bytes(counter, BYTES_RANDOM, 65535 * WORKGROUP_SIZE + 1);
}

static void strict_counts_within_minimum_limits(void **) {
    reopen_strict_gpu("");
    for_each_teaching_variant(check_folded_dispatch);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(test_counts_sizes_around_boundaries),
        GPU_TEST(test_counts_a_buffer_that_ends_with_the_data),
        GPU_TEST(test_counts_more_than_16_bits_in_one_bin),
        GPU_TEST(test_counts_large_inputs),
        GPU_TEST(strict_counts_within_minimum_limits),
    };
    return RUN_TESTS(tests, argc, argv);
}
