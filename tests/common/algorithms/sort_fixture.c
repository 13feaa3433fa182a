#include "sort_fixture.h"

#include <stdlib.h>

constexpr size_t GUARD_COUNT = 64;
constexpr uint32_t GUARD = 0x5A5A5A5B;

static number_list allocate_list(size_t size, bool pairs) {
    return (number_list){.pairs = pairs, .words = malloc(size), .values = malloc(size)};
}

sort_fixture sort_fixture_make(uint32_t capacity, bool pairs) {
    const size_t size = (capacity + GUARD_COUNT) * sizeof(uint32_t);
    return (sort_fixture){allocate_list(size, pairs),
                          allocate_list(size, pairs),
                          allocate_list(size, pairs),
                          make_buffer("keys", nullptr, size),
                          make_buffer("sorted_keys", nullptr, size),
                          pairs ? make_buffer("values", nullptr, size) : nullptr,
                          pairs ? make_buffer("sorted_values", nullptr, size) : nullptr};
}

void sort_fixture_free(sort_fixture *fixture) {
    number_list_free(&fixture->input);
    number_list_free(&fixture->expected);
    number_list_free(&fixture->result);
}

void sort_fixture_generate(sort_fixture *fixture, uint32_t count, key_pattern pattern,
                           uint64_t key_limit) {
    fixture->input.count = fixture->expected.count = fixture->result.count = count;
    generate_keys(pattern, get_random_word(), key_limit, &fixture->input);
}

void sort_fixture_upload(const sort_fixture *fixture) {
    const size_t size = fixture->input.count * sizeof(uint32_t);
    gpu_fill(fixture->keys, GUARD);
    gpu_fill(fixture->sorted_keys, GUARD);
    gpu_write(fixture->keys, fixture->input.words, size);
    if (fixture->input.pairs) {
        gpu_fill(fixture->values, GUARD);
        gpu_fill(fixture->sorted_values, GUARD);
        gpu_write(fixture->values, fixture->input.values, size);
    }
}

static void download_words(gpu_buffer *buffer, uint32_t *words, size_t count) {
    assert_true(gpu_read(buffer, words, (count + GUARD_COUNT) * sizeof(uint32_t)));
    for (size_t i = count; i < count + GUARD_COUNT; i++) {
        assert_int_equal(words[i], GUARD);
    }
}

void sort_fixture_download(const sort_fixture *fixture) {
    download_words(fixture->sorted_keys, fixture->result.words, fixture->result.count);
    if (fixture->result.pairs) {
        download_words(fixture->sorted_values, fixture->result.values, fixture->result.count);
    }
}

static void assert_words_equal(const char *name, const uint32_t *actual, const uint32_t *expected,
                               size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (actual[i] != expected[i]) {
            fail_msg("%s %zu of %zu: expected %#x, got %#x", name, i, count, expected[i],
                     actual[i]);
        }
    }
}

void sort_fixture_check(const sort_fixture *fixture, bool stable) {
    const number_list *result = &fixture->result, *expected = &fixture->expected;
    sort_fixture_download(fixture);
    assert_words_equal("key", result->words, expected->words, result->count);
    if (stable && result->pairs) {
        assert_words_equal("value", result->values, expected->values, result->count);
    }
    assert_int_equal(compute_unordered_checksum(result),
                     compute_unordered_checksum(&fixture->input));
}

bool get_boundary_count(size_t index, uint32_t capacity, uint32_t *count) {
    static const uint32_t boundaries[] = {1, 4, 32, 128, 512, 1408, 2560, 5120, 10240, 11264};
    if (index > (size_t)3 * COUNT_OF(boundaries)) {
        return false;
    }
    *count = index == 0 ? capacity : boundaries[(index - 1) / 3] - 1 + (uint32_t)(index - 1) % 3;
    return *count <= capacity;
}
