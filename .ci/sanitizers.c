// The sanitize preset links this into every program. The link command compiles it, in the
// compiler's default C standard.
#define _DEFAULT_SOURCE // on_exit()
#include <stdlib.h>

// Tests expect status 1 from a handled error, so a sanitizer report needs another status. Lavapipe
// allocates memory per workgroup, and a large quarantine makes that slow.
const char *__asan_default_options(void) {
    return "exitcode=99:quarantine_size_mb=4:allocator_may_return_null=1:print_suppressions=0";
}

const char *__ubsan_default_options(void) {
    return "exitcode=99:print_stacktrace=1";
}

// The validation layer leaks. It is written in C++, and this project's programs are not.
const char *__lsan_default_suppressions(void) {
    return "leak:libstdc++";
}

// A sample that exits on an error does not free its host memory. The strict device still checks
// that it destroys its Vulkan objects.
static int exit_status;

static void store_exit_status(int status, void *destination) {
    *(int *)destination = status;
}

__attribute__((constructor)) static void register_exit_handler(void) {
    on_exit(store_exit_status, &exit_status);
}

int __lsan_is_turned_off(void) {
    return exit_status != 0;
}

// Memory that a driver's globals point to would be reported as leaked if the driver were unloaded.
int dlclose(__attribute__((unused)) void *library) {
    return 0;
}
