// Buffers, and transfers of every size.
#include "fixture.h"

#include <string.h>

constexpr uint8_t GUARD = 0xA5;

// The helper's staging configuration, which determines the boundary cases.
constexpr size_t STAGING_SIZE = 4 << 20;
constexpr size_t STAGING_BUFFER_COUNT = 3;

static void assert_buffer_equals(gpu_buffer *buffer, size_t offset, const uint8_t *expected,
                                 size_t size) {
    uint8_t *bytes = test_malloc(size + 1);
    bytes[size] = GUARD;
    assert_true(gpu_read_at(buffer, offset, bytes, size));
    assert_true(memcmp(bytes, expected, size) == 0);
    assert_int_equal(bytes[size], GUARD);
    test_free(bytes);
}

static void test_round_trips_every_size(void **) {
    const size_t staging = STAGING_SIZE;
    const size_t sizes[] = {0,
                            1,
                            3,
                            4,
                            60,
                            64,
                            68,
                            staging - 1,
                            staging,
                            staging + 1,
                            (STAGING_BUFFER_COUNT + 2) * staging + 5};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        uint8_t *bytes = test_malloc(sizes[i] + 1);
        fill_random_bytes(bytes, sizes[i]);
        gpu_buffer *buffer = make_buffer("bytes", bytes, sizes[i]);
        assert_int_equal(gpu_buffer_size(buffer), sizes[i]);
        assert_buffer_equals(buffer, 0, bytes, sizes[i]);
        gpu_free_buffer(buffer);
        test_free(bytes);
    }
}

// Applies the same writes on the GPU and on the host. Most are small; some exceed the staging
// buffer.
static void test_writes_and_reads_at_random_offsets(void **) {
    constexpr size_t SIZE = 2 * STAGING_SIZE + 3;
    uint8_t *expected = test_calloc(SIZE, 1);
    gpu_buffer *buffer = make_buffer("bytes", nullptr, SIZE);
    for (int step = 1; step <= 1300; step++) {
        const size_t size = get_random_word() % (step % 50 ? 100 : SIZE);
        const size_t offset = get_random_word() % (SIZE - size + 1);
        if (step > 700 && get_random_word() % 8 == 0) {
            assert_buffer_equals(buffer, offset, expected + offset, size);
        } else {
            fill_random_bytes(expected + offset, size);
            gpu_write_at(buffer, offset, expected + offset, size);
        }
    }
    assert_buffer_equals(buffer, 0, expected, SIZE);
    test_free(expected);
}

static void test_write_copies_data_immediately(void **) {
    uint32_t word = 1;
    gpu_buffer *buffer = make_buffer("words", nullptr, 2 * sizeof word);
    gpu_write(buffer, &word, sizeof word);
    word = 2;
    gpu_write_at(buffer, sizeof word, &word, sizeof word);
    assert_int_equal(read_word(buffer, 0), 1);
    assert_int_equal(read_word(buffer, 1), 2);
}

static void test_zeroes_reused_memory(void **) {
    const uint8_t zeros[1001] = {};
    for (int i = 0; i < 4; i++) {
        gpu_buffer *buffer = make_buffer("bytes", nullptr, sizeof zeros);
        assert_buffer_equals(buffer, 0, zeros, sizeof zeros);
        gpu_fill(buffer, UINT32_MAX);
        gpu_free_buffer(buffer);
    }
}

static void test_fill_and_copy_include_last_byte(void **) {
    gpu_buffer *letters = make_buffer("letters", "abcdefg", 7);
    gpu_buffer *dots = make_buffer("dots", nullptr, 7);
    gpu_fill(dots, 0x01010101u * '.');
    gpu_copy(dots, letters, 5);
    gpu_copy(letters, dots, 0);
    gpu_copy(letters, letters, 7);
    assert_buffer_equals(dots, 0, (const uint8_t *)"abcde..", 7);
    assert_buffer_equals(letters, 0, (const uint8_t *)"abcdefg", 7);
}

static void test_rejects_out_of_range_transfers(void **) {
    uint8_t bytes[16] = {};
    gpu_write(make_buffer("ten", nullptr, 10), bytes, 11);
    assert_gpu_error(GPU_FAILED, "gpu_write: 11 bytes at offset 0 do not fit ten, which has 10.");
    assert_false(gpu_read_at(make_buffer("ten", nullptr, 10), 7, bytes, 4));
    assert_gpu_error(GPU_FAILED, "gpu_read: 4 bytes at offset 7 do not fit ten");
    gpu_write_at(make_buffer("ten", nullptr, 10), UINT64_MAX, bytes, 2);
    assert_gpu_error(GPU_FAILED, "at offset 18446744073709551615");
    gpu_copy(make_buffer("ten", nullptr, 10), make_buffer("more", nullptr, 11), 11);
    assert_gpu_error(GPU_FAILED, "gpu_copy: 11 bytes at offset 0 do not fit ten");
    gpu_copy(make_buffer("more", nullptr, 11), make_buffer("ten", nullptr, 10), 11);
    assert_gpu_error(GPU_FAILED, "gpu_copy: 11 bytes at offset 0 do not fit ten");
}

static void strict_rejects_oversized_buffer(void **) {
    reopen_strict_gpu("maxMemoryAllocationSize=0x80000000");
    assert_null(make_buffer("huge", nullptr, ((UINT64_C(1) << 30) + 1) * sizeof(uint32_t)));
    assert_gpu_error(GPU_UNSUPPORTED,
                     "huge needs 4294967300 bytes, and the device allows 2147483648");

    reopen_strict_gpu("heapSize=1000000");
    assert_null(make_buffer("large", nullptr, 1 << 20));
    assert_gpu_error(GPU_UNSUPPORTED,
                     "1048576 bytes are needed, and the device's memory holds 1000000");
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        GPU_TEST(test_round_trips_every_size),
        GPU_TEST(test_writes_and_reads_at_random_offsets),
        GPU_TEST(test_write_copies_data_immediately),
        GPU_TEST(test_zeroes_reused_memory),
        GPU_TEST(test_fill_and_copy_include_last_byte),
        GPU_TEST(test_rejects_out_of_range_transfers),
        GPU_TEST(strict_rejects_oversized_buffer),
    };
    return RUN_TESTS(tests, argc, argv);
}
