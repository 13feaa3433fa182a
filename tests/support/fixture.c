#define _POSIX_C_SOURCE 200809L // setenv, fileno, dup

#include "fixture.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

gpu_context *gpu;

static FILE *trace;
static FILE *captured_stderr;
static int original_stderr;
static uint64_t random_state;

bool select_tests(const struct CMUnitTest *tests, size_t test_count, const char *pattern) {
    cmocka_set_test_filter(pattern);
    for (size_t i = 0; i < test_count; i++) {
        if (fnmatch(pattern, tests[i].name, 0) == 0) {
            return true;
        }
    }
    print_error("no test matches the pattern \"%s\"\n", pattern);
    return false;
}

int open_gpu(void **) {
    random_state = 1;
    reopen_gpu((gpu_desc){.trace = trace});
    return gpu_get_status(gpu) == GPU_OK ? 0 : -1;
}

int open_traced_gpu(void **state) {
    trace = tmpfile();
    return trace ? open_gpu(state) : -1;
}

const char *take_trace() {
    static char text[4096];
    const size_t length = (size_t)ftell(trace);
    assert_true(length < sizeof text);
    assert_int_equal(fseek(trace, 0, SEEK_SET), 0);
    text[fread(text, 1, length, trace)] = 0;
    assert_int_equal(fseek(trace, 0, SEEK_SET), 0);
    return text;
}

int close_gpu(void **) {
    const bool ok = gpu_close(gpu);
    gpu = nullptr;
    unsetenv("STRICT_OVERRIDES");
    if (trace) {
        fclose(trace);
        trace = nullptr;
    }
    return ok ? 0 : -1;
}

void reopen_gpu(gpu_desc desc) {
    gpu_close(gpu);
    desc.quiet = true;
    gpu = gpu_open(&desc);
}

bool has_substring(const char *text, const char *substring) {
    if (!strstr(text, substring)) {
        print_error("\"%s\" is not in \"%s\"\n", substring, text);
        return false;
    }
    return true;
}

void reopen_strict_gpu(const char *overrides) {
    if (!getenv("STRICT_DEVICE")) {
        skip();
    }
    gpu_close(gpu);
    gpu = nullptr;
    setenv("STRICT_OVERRIDES", overrides, true);
    reopen_gpu((gpu_desc){.trace = trace});
}

strict_control *get_strict_control() {
    const PFN_vkVoidFunction function =
        vkGetDeviceProcAddr(gpu_get_info(gpu)->device, STRICT_GET_CONTROL_NAME);
    assert_non_null(function);
    return ((strict_get_control_function)function)();
}

void begin_stderr_capture() {
    captured_stderr = tmpfile();
    assert_non_null(captured_stderr);
    original_stderr = dup(STDERR_FILENO);
    dup2(fileno(captured_stderr), STDERR_FILENO);
}

const char *end_stderr_capture() {
    static char text[1 << 16];
    dup2(original_stderr, STDERR_FILENO);
    close(original_stderr);
    assert_int_equal(fseek(captured_stderr, 0, SEEK_SET), 0);
    text[fread(text, 1, sizeof text - 1, captured_stderr)] = '\0';
    fclose(captured_stderr);
    return text;
}

const VkPhysicalDeviceLimits *get_device_limits() {
    return &gpu_get_info(gpu)->properties.limits;
}

bool is_lavapipe() {
    return strstr(gpu_get_info(gpu)->properties.deviceName, "llvmpipe") != nullptr;
}

void subgroups_have_the_expected_size(void **) {
    const char *expected = getenv("TEST_SUBGROUP_SIZE");
    const uint32_t size = gpu_subgroup_size(gpu);
    if (expected && is_lavapipe()) {
        assert_int_equal(size, strtoul(expected, nullptr, 10));
    }
    assert_true(size == 0 || (size >= 4 && size <= 128 && (size & (size - 1)) == 0));
}

gpu_buffer *make_buffer(const char *name, const void *data, uint64_t size) {
    return gpu_make_buffer(gpu, &(gpu_buffer_desc){.size = size, .data = data, .name = name});
}

uint32_t read_word(gpu_buffer *buffer, uint32_t index) {
    uint32_t word = 0;
    assert_true(gpu_read_at(buffer, index * sizeof word, &word, sizeof word));
    return word;
}

gpu_pipeline *make_pipeline(const gpu_shader *shader) {
    return gpu_make_pipeline(gpu, &(gpu_pipeline_desc){.shader = shader});
}

uint32_t get_random_word() {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(random_state >> 32);
}

void fill_random_bytes(uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(get_random_word() >> 24);
    }
}
