#include "error_message.h"

#include <stdarg.h>
#include <stdio.h>

bool error_message_set(error_message *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return false;
}
