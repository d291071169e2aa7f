#include "common/say.h"

#include "base/text.h"

#include <stdio.h>

void say_list(const char *format, va_list arguments) {
    fflush(stdout);
    vfprintf(stderr, format, arguments);
    if (*format == '\r' || clv_name_ends(format, "\n")) fflush(stderr);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_list(format, arguments);
    va_end(arguments);
}
