// The fixture for tests that need a device: a new context per test, and seeded random numbers.
#ifndef FIXTURE_H
#define FIXTURE_H

#include "gpu_volk.h"

#include "../strict/layer/control.h"
#include "gpu.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

// A test that has `gpu` open, and fails if it leaves an error there.
#define GPU_TEST(test) cmocka_unit_test_setup_teardown(test, open_gpu, close_gpu)

// Runs the tests whose names match the pattern in argv[1], or all of them. Returns the exit status,
// which is 1 if no name matches.
#define RUN_TESTS(tests, argc, argv)                                    \
    (select_tests(tests, COUNT_OF(tests), (argc) > 1 ? (argv)[1] : "*") \
         ? cmocka_run_group_tests(tests, nullptr, nullptr) != 0         \
         : 1)
bool select_tests(const struct CMUnitTest *tests, size_t test_count, const char *pattern);

extern gpu_context *gpu;

int open_gpu(void **state);
int close_gpu(void **state);

// Replaces `gpu`, whatever its status, with a context opened with `desc`.
void reopen_gpu(gpu_desc desc);

// Asserts that `gpu` has failed with `substring` in its message, and opens a new context.
#define assert_gpu_error(status, substring)             \
    do {                                                \
        assert_contains(gpu_get_error(gpu), substring); \
        assert_int_equal(gpu_get_status(gpu), status);  \
        reopen_gpu((gpu_desc){});                       \
    } while (0)

#define assert_contains(text, substring) assert_true(has_substring(text, substring))
bool has_substring(const char *text, const char *substring); // prints both on a mismatch

// A test that has `gpu` open with its trace captured for take_trace().
#define TRACE_TEST(test) cmocka_unit_test_setup_teardown(test, open_traced_gpu, close_gpu)
int open_traced_gpu(void **state);

// Returns the trace since the previous call. The text is valid until the next call.
const char *take_trace();

// Replaces `gpu` with a context on the strict device, whose profile is modified by `overrides`,
// such as "maxComputeWorkGroupCount[0]=2,maxStorageBufferRange=1023", or "" for none. They last
// until the test ends; tests/strict/layer/overrides.c lists the names. Register the test with
// add_strict_test(): on any other device it is skipped.
void reopen_strict_gpu(const char *overrides);

// Returns the strict layer's counters and settings. `gpu` must be on the strict device.
strict_control *get_strict_control();

// Redirects standard error until end_stderr_capture(), which returns what was written. The text is
// valid until the next call.
void begin_stderr_capture();
const char *end_stderr_capture();

const VkPhysicalDeviceLimits *get_device_limits();

bool is_lavapipe();

// A test. On lavapipe, the size must be the one that TEST_SUBGROUP_SIZE names, if it is set.
void subgroups_have_the_expected_size(void **state);

// `data` may be nullptr, for zeros.
gpu_buffer *make_buffer(const char *name, const void *data, uint64_t size);

// Asserts that the read succeeds.
uint32_t read_word(gpu_buffer *buffer, uint32_t index);

gpu_pipeline *make_pipeline(const gpu_shader *shader);

// The sequence restarts in each test.
uint32_t get_random_word();
void fill_random_bytes(uint8_t *bytes, size_t size);

#endif
