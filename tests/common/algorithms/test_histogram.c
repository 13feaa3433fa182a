// The library's histogram against the CPU reference.
#include "fixture.h"
#include "histogram.h"
#include "reference.h"

#include <string.h>

constexpr uint32_t GUARD_SIZE = 64;

// The buffer holds `buffer_size` bytes, of which only the first `size` may be counted.
static void check_counts(const histogram *counter, const uint8_t *bytes, uint32_t size,
                         uint32_t buffer_size) {
    uint32_t expected[HISTOGRAM_BINS];
    uint32_t actual[HISTOGRAM_BINS];
    count_bytes_on_cpu(bytes, size, expected);
    gpu_buffer *data = make_buffer("data", bytes, buffer_size);
    gpu_buffer *counts = make_buffer("counts", nullptr, sizeof actual);
    gpu_fill(counts, 0xDEADBEEF);
    histogram_record(counter, data, size, counts);
    assert_true(gpu_read(counts, actual, sizeof actual));
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
        if (actual[bin] != expected[bin]) {
            fail_msg("%u of %u bytes, bin %d: expected %u, got %u", size, buffer_size, bin,
                     expected[bin], actual[bin]);
        }
    }
    gpu_free_buffer(data);
    gpu_free_buffer(counts);
}

static void check_generated(const histogram *counter, byte_distribution distribution,
                            uint32_t size) {
    uint8_t *bytes = test_malloc(size + GUARD_SIZE);
    generate_bytes(distribution, get_random_word(), bytes, size + GUARD_SIZE);
    check_counts(counter, bytes, size, size + GUARD_SIZE);
    test_free(bytes);
}

static void test_counts_boundary_sizes(void **) {
    const histogram counter = histogram_make(gpu, HISTOGRAM_BANKED);
    const uint32_t width = counter.workgroup_size;
    const uint32_t boundaries[] = {1,         4,          16,         32,           width,
                                   4 * width, 16 * width, 64 * width, width * width};
    for (size_t i = 0; i < COUNT_OF(boundaries); i++) {
        for (uint32_t size = boundaries[i] - 1; size <= boundaries[i] + 1; size++) {
            check_generated(&counter, BYTES_RANDOM, size);
        }
    }
}

static void test_counts_unpadded_buffers(void **) {
    uint8_t bytes[35];
    fill_random_bytes(bytes, sizeof bytes);
    const histogram counter = histogram_make(gpu, HISTOGRAM_BANKED);
    for (uint32_t size = 0; size <= sizeof bytes; size++) {
        check_counts(&counter, bytes, size, size);
    }
}

// Counts above 16 bits, in the bins that padding would affect.
static void test_counts_skewed_data(void **) {
    static uint8_t bytes[300007];
    const histogram counter = histogram_make(gpu, HISTOGRAM_BANKED);
    check_generated(&counter, BYTES_TEXT, sizeof bytes);
    for (int byte = 0; byte <= 0xFF; byte += 0xFF) {
        memset(bytes, byte, sizeof bytes);
        check_counts(&counter, bytes, sizeof bytes - 2, sizeof bytes);
    }
}

static void test_counts_large_inputs(void **) {
    const histogram counter = histogram_make(gpu, HISTOGRAM_BANKED);
    const uint32_t size = gpu_is_discrete(gpu) ? 300000007 : 10000019;
    check_generated(&counter, BYTES_RANDOM, size);
    check_generated(&counter, BYTES_EQUAL, size);
}

static void strict_small_counts_within_minimum_limits(void **) {
    reopen_strict_gpu("");
    const histogram counter = histogram_make(gpu, HISTOGRAM_BANKED);
    assert_int_equal(counter.workgroup_size, 128);
    check_generated(&counter, BYTES_RANDOM, 65535 * counter.workgroup_size + 1);
}

static void test_rejects_invalid_variant(void **) {
    const histogram counter = histogram_make(gpu, 4);
    assert_null(counter.pipeline);
    histogram_record(&counter, nullptr, 0, nullptr);
    histogram_record(nullptr, nullptr, 0, nullptr);
    assert_gpu_error(GPU_FAILED, "histogram_make: variant (4) is outside the range 0 to 0");
}

static void test_rejects_invalid_arguments(void **) {
    enum { NONE, DATA, COUNTS, TOO_SMALL };
    const struct {
        int data, counts;
        uint32_t size;
        const char *message;
    } cases[] = {
        {DATA, COUNTS, 2001, "data has 2000 bytes, but 2001 are required"},
        {DATA, COUNTS, HISTOGRAM_MAX_SIZE + 1, "size (1073741825) is outside"},
        {DATA, TOO_SMALL, 100, "counts has 1020 bytes, but 1024 are required"},
        {NONE, COUNTS, 0, "data is NULL"},
        {DATA, NONE, 0, "counts is NULL"},
        {DATA, DATA, 100, "data and counts must be different buffers"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gpu_buffer *buffers[] = {nullptr, make_buffer("data", nullptr, 2000),
                                 make_buffer("counts", nullptr, 1024),
                                 make_buffer("too_small", nullptr, 1020)};
        const histogram counter = histogram_make(gpu, HISTOGRAM_BANKED);
        histogram_record(&counter, buffers[cases[i].data], cases[i].size, buffers[cases[i].counts]);
        assert_gpu_error(GPU_FAILED, cases[i].message);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(test_counts_boundary_sizes),
        GPU_TEST(test_counts_unpadded_buffers),
        GPU_TEST(test_counts_skewed_data),
        GPU_TEST(test_counts_large_inputs),
        GPU_TEST(strict_small_counts_within_minimum_limits),
        GPU_TEST(test_rejects_invalid_variant),
        GPU_TEST(test_rejects_invalid_arguments),
    };
    return RUN_TESTS(tests, argc, argv);
}
