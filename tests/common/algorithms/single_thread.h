// With one thread, lavapipe runs the tiles in order, so only a withheld tile causes a timeout.
// Define _POSIX_C_SOURCE, for setenv(), before including this.
#ifndef SINGLE_THREAD_H
#define SINGLE_THREAD_H

#include "fixture.h"

#include <stdlib.h>

#define SINGLE_THREADED_GPU_TEST(test) \
    cmocka_unit_test_setup_teardown(test, open_single_threaded_gpu, close_gpu)

static inline int open_single_threaded_gpu(void **state) {
    setenv("LP_NUM_THREADS", "1", true);
    const int result = open_gpu(state);
    unsetenv("LP_NUM_THREADS");
    return result;
}

#endif
